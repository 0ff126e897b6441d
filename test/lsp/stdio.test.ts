import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { COMMANDS, STATUS } from "../../server/src/lsp/protocol";
import { JUDGE_IS_MISSING } from "../../server/src/spelling/loading/judge-folder";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import { eventually, isAlive } from "../runtime/waiting";
import { type Files, makeFolder } from "../support/folder";
import { Client } from "./client";

const ROOT = join(__dirname, "../..");
const MODELS = join(ROOT, "models");
const LETTERS = "We ⟦recieve⟧ many letters every week.";

const preload = (name: string) => ({ NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, name))}` });
const HOSTS = [
  ["Node", {}],
  ["Electron", preload("as-electron.cjs")],
] as const;

/** The tests also pass in a build that could not fetch the judge. */
const faultsOf = (client: Client) => client.messages().filter((message) => !message.includes(JUDGE_IS_MISSING));

/** The built server with the shipped models, and an empty home folder. */
function launch({ flags = [], files, env }: { flags?: string[]; files?: Files; env?: NodeJS.ProcessEnv } = {}) {
  const home = makeFolder();
  const folders = { HOME: home, XDG_CONFIG_HOME: join(home, "config"), XDG_CACHE_HOME: join(home, "cache") };
  const server = spawn(process.execPath, [join(ROOT, "dist/misprint.js"), "--stdio", ...flags], {
    env: { ...process.env, ...folders, ORT_DISABLE_TELEMETRY: undefined, ...env },
  });
  const exited = once(server, "exit");
  const output: Buffer[] = [];
  server.stdout.on("data", (chunk) => output.push(chunk));
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  onTestFinished(async () => {
    connection.dispose();
    server.kill("SIGKILL");
    await exited;
  });
  const children = () =>
    readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);
  return { client: new Client(connection, makeFolder(files)), server, exited, output, home, children };
}

describe.each(HOSTS)("on %s", (_host, env) => {
  test.each([
    ["a.md", (word: string) => `*${word}*`],
    ["a.tex", (word: string) => `\\emph{${word}}`],
  ])("the first quick fix mends each kind of error in %s", async (name, emphasis) => {
    const { client } = launch({ env });
    await client.initialize();
    let marked = [
      `We ⟦recieve⟧ ${emphasis("many")} letters every week.`,
      "The new engine is much faster ⟦then⟧\nthe old one.",
      "Most ⟦ofthe⟧ pages are still empty.",
      `We repeated the ⟦exper iment⟧ ${emphasis("three")} times.\n`,
    ].join("\n\n");
    const tab = await client.opened(name, marked);
    expect(tab.diagnostics.map(({ code }) => code)).toEqual(["nonword", "context", "whitespace", "whitespace"]);
    const fixes = [
      ["recieve", "receive"],
      ["then", "than"],
      ["ofthe", "of the"],
      ["exper iment", "experiment"],
    ];
    for (const [wrong, right] of fixes) {
      await tab.choose(wrong);
      marked = marked.replace(`⟦${wrong}⟧`, right);
      await tab.shows(marked);
    }
  });

  test("standard output holds only the protocol, and shutdown and exit end with status 0", async () => {
    const { client, exited, output } = launch({ env, flags: [`--clientProcessId=${process.pid}`] });
    await client.initialize();
    await client.opened("a.md", LETTERS);
    await client.connection.sendRequest("shutdown");
    void client.connection.sendNotification("exit");
    expect(await exited).toEqual([0, null]);
    const [before, ...bodies] = String(Buffer.concat(output)).split(/Content-Length: \d+\r\n\r\n/);
    expect([before, ...new Set(bodies.map((body) => JSON.parse(body).jsonrpc))]).toEqual(["", "2.0"]);
  });
});

describe("a model folder in the editor's settings", () => {
  function damagedCopy(): string {
    const folder = makeFolder();
    cpSync(MODELS, folder, { recursive: true, filter: (path) => !path.includes("training") });
    const graph = resolveModels([folder]).roles.detector.graph.cpu;
    writeFileSync(graph, readFileSync(graph).fill(0, 100, 200));
    return folder;
  }

  test.each([
    ["missing", () => join(makeFolder(), "none"), /manifest\.json is missing$/],
    ["in a newer format", () => makeFolder({ "manifest.json": '{"format": 99}' }), /newer format/],
    ["damaged", damagedCopy, /\.onnx is damaged/],
  ])("that is %s gets one message, and checking recovers without it", async (_, folder, message) => {
    const { client } = launch();
    const models = [folder()];
    client.settings = () => ({ models });
    await client.initialize();
    const tab = client.open("a.md", LETTERS);
    await eventually(() => expect(faultsOf(client)).toEqual([expect.stringMatching(message)]));
    client.settings = () => null;
    client.notify("workspace/didChangeConfiguration", { settings: null });
    await tab.shows(LETTERS);
    expect(faultsOf(client)).toHaveLength(1);
  });
});

describe.runIf(process.platform === "linux")("processes", () => {
  const flags = ["--device", "cpu"];

  test("device gpu without a GPU is a problem in the status", async () => {
    const { client } = launch({
      flags: ["--device", "gpu"],
      env: { VK_DRIVER_FILES: "none", CUDA_VISIBLE_DEVICES: "" },
    });
    await client.initialize({ initializationOptions: { statusNotifications: true } });
    client.open("a.md", LETTERS);
    const status = { checking: false, problem: expect.stringMatching(/^No usable GPU was found(?!.*(?:\.cc|::))/) };
    await eventually(() => expect(client.sent(STATUS).at(-1)).toMatchObject(status));
  });

  test.each(HOSTS)("results recover on %s when the model process is killed during a check", async (_host, env) => {
    const { client, children } = launch({ flags, env });
    await client.initialize();
    const tab = await client.opened("a.md", LETTERS);
    const [models] = children();
    process.kill(models, "SIGSTOP");
    tab.replace("letters", "parcels and letters");
    await client.roundTrip();
    process.kill(models, "SIGKILL");
    await tab.shows("We ⟦recieve⟧ many parcels and letters every week.");
    expect(faultsOf(client)).toEqual([]);
  });

  const fates = ["the editor dies", "the server is killed"].flatMap((fate) =>
    HOSTS.map((host) => [fate, ...host] as const),
  );
  test.each(fates)("none is left when %s on %s", async (fate, _host, env) => {
    const { client, server, exited, children } = launch({ flags, env });
    await client.initialize();
    await client.opened("a.md", LETTERS);
    const left = children();
    expect(left).toHaveLength(1);
    if (fate === "the editor dies") server.stdin.destroy();
    else server.kill("SIGKILL");
    await exited;
    await eventually(() => expect(left.filter(isAlive)).toEqual([]));
  });

  test("a full editing session opens no network connection, and stores no telemetry", async () => {
    const log = join(makeFolder(), "log");
    const env = { NETWORK_LOG: log, ...preload("network-spy.cjs") };
    const { client, server, home, children } = launch({ env, files: { "b.tex": "See \\url{https://example.org}." } });
    // Native code goes round Node, so the kernel's tables are watched too.
    const seen = new Set<string>();
    const sampler = setInterval(() => {
      for (const socket of [server.pid as number, ...children()].flatMap(internetSockets)) seen.add(socket);
    }, 20);
    onTestFinished(() => clearInterval(sampler));

    await client.initialize();
    const tab = await client.opened("a.md", `${LETTERS}\n\nMost ⟦ofthe⟧ pages are [empty](https://example.org).`);
    await tab.choose("ofthe", "Repair");
    await tab.choose("recieve", "project's word list");
    await client.execute(COMMANDS.fixAll, { uri: tab.uri });
    await client.execute(COMMANDS.checkWorkspace);
    const cache = join(home, "cache/misprint");
    const hasTriedGpus = () => existsSync(cache) && readdirSync(cache).some((name) => name.startsWith("device-"));
    await eventually(() => expect(hasTriedGpus()).toBe(true));
    clearInterval(sampler);

    const notes = readFileSync(log, "utf8").trim().split("\n");
    expect(notes.length).toBeGreaterThanOrEqual(2);
    expect([...new Set(notes), ...seen]).toEqual(["process"]);
    expect(readdirSync(home, { recursive: true }).filter((name) => /microsoft|onnx/i.test(String(name)))).toEqual([]);
  });
});

function internetSockets(pid: number): string[] {
  const inodes = ["tcp", "tcp6", "udp", "udp6"].flatMap((table) => {
    const rows = existsSync(`/proc/net/${table}`) ? readFileSync(`/proc/net/${table}`, "utf8").split("\n") : [];
    return rows.map((row) => `socket:[${row.trim().split(/\s+/)[9]}]`);
  });
  try {
    const open = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
    return open.filter((target) => inodes.includes(target));
  } catch {
    // The process ended, or closed a file, in the meantime.
    return [];
  }
}
