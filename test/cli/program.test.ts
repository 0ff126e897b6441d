import { expect, test, vi } from "vitest";
import { version } from "../../package.json";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

test.each([
  ["check missing.md", "missing.md: no such file"],
  ["fix missing.md", "missing.md: no such file"],
  ["fix ", "a path is empty"],
  ["check --fromat json", "unknown option '--fromat' (Did you mean --format?)"],
  ["check --format xml", "text, json, sarif, github"],
  ["check --fail-on always", "low, normal, high, never"],
  ["check --changed", "argument missing"],
  ["check a.md --stdin-filename b.md", '--stdin-filename needs "-"'],
  ["check - --write-baseline", "--write-baseline needs --stdin-filename"],
  ["check --models nowhere", "nowhere"],
  ["check a.md", "The detector is damaged"],
  ["detect --sensitivity extreme", "low, normal, high"],
  ["detect --device tpu", "auto, gpu, cpu"],
  ["detect a.md", "too many arguments"],
  ["correct --beam 0", "a whole number from 1"],
  ["correct --beam 2.5", "a whole number from 1"],
  ["chekc", "unknown command 'chekc'"],
  ["--verbose", "unknown option '--verbose'"],
  ["--device cpu", "no command was given"],
  ["check --stdio", "--stdio runs the language server"],
])("misprint %s gets one line and status 2", async (args, message) => {
  const { status, stdout, stderr } = await shell({ "a.md": "damaged" }).run(args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^misprint: .*\n$/)]);
  expect(stderr).toContain(message);
});

test("--version and --help succeed", async () => {
  expect(await shell().run("--version")).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  expect(await shell().run("fix --help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/--diff.*--models/s),
  });
});

test("info tells where each setting came from", async () => {
  const user = shell({ ".misprint.json": '{ "dialect": "gb", "sensitivity": "high" }', "one/x": "", "two/x": "" });
  const { status, stdout } = await user.run("--models one info --models two --sensitivity low");
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual(
    expect.arrayContaining([
      expect.stringContaining(`misprint ${version}`),
      "device: cpu",
      `  detector: fake (${user.path("two")})`,
      "  sensitivity: low (command line)",
      `  dialect: gb (${user.path(".misprint.json")})`,
      "  severity: information (default)",
    ]),
  );
});

test.each(["--stdio", `--stdio --clientProcessId=${process.pid}`, `--clientProcessId ${process.pid} --stdio`])(
  "misprint %s speaks the protocol",
  async (args) => {
    const { child, output } = shell().start(args);
    const params = { processId: null, rootUri: null, capabilities: {} };
    const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
    child.stdin.write(`Content-Length: ${request.length}\r\n\r\n${request}`);
    await vi.waitFor(() => expect(output.stdout).toMatch(/^Content-Length: .*"capabilities"/s), 60_000);
  },
);
