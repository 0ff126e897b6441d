import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { type Files, makeFolder } from "../support/folder";

export const ROOT = join(import.meta.dirname, "../..");

/** The real command line and model process, around the fake models. Call it at the top of a test file. */
export function withFakeModels() {
  const outdir = mkdtempSync(join(tmpdir(), "misprint-cli-"));
  beforeAll(async () => {
    await build({
      entryPoints: { misprint: join(ROOT, "server/src/main.ts"), child: join(ROOT, "server/src/runtime/child.ts") },
      outdir,
      bundle: true,
      platform: "node",
      external: ["onnxruntime-node"],
      alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
      plugins: [
        {
          name: "fake-models",
          setup: (bundler) =>
            bundler.onResolve({ filter: /spelling\/(loading\/model-set|lexicon\/lexicon|create-speller)$/ }, () => ({
              path: join(import.meta.dirname, "fake-models.ts"),
            })),
        },
      ],
    });
  });
  afterAll(() => rmSync(outdir, { recursive: true }));
  return (files: Files = {}) => new Shell(join(outdir, "misprint.js"), files);
}

/** A user in a folder of their own, with their own cache and configuration. */
export class Shell {
  readonly folder: string;
  /** Where the next command runs, and what it has in its environment besides the usual. */
  cwd: string;
  env: NodeJS.ProcessEnv = {};
  /** A program, with its arguments, that starts Node. */
  launcher: string[] = [];
  readonly home = makeFolder({ calls: "" });

  constructor(
    private readonly program: string,
    files: Files,
  ) {
    this.folder = makeFolder(files);
    this.cwd = this.folder;
  }

  /** Arguments are a list, or one string that is split at its spaces. */
  invocation(args: string | string[]) {
    const { home } = this;
    const env = { ...process.env, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, MODEL_CALLS: join(home, "calls") };
    const list = typeof args === "string" ? args.split(" ") : args;
    const [command, ...rest] = [...this.launcher, process.execPath, "--max-old-space-size=1024", this.program];
    return { command, list: [...rest, ...list], env: { ...env, ...this.env } };
  }

  start(args: string | string[]) {
    const { command, list, env } = this.invocation(args);
    const child = spawn(command, list, { cwd: this.cwd, env });
    onTestFinished(() => void child.kill());
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
    }
    // A command that fails early does not read its input.
    child.stdin.on("error", () => {});
    return { child, output, ended: once(child, "close").then(([status]) => ({ status, ...output })) };
  }

  run(args: string | string[], input: string | Buffer = "") {
    const { child, ended } = this.start(args);
    child.stdin.end(input);
    return ended;
  }

  /** Runs `check`, and gives each finding as "file:line text". */
  async found(args = "", input?: string): Promise<string[]> {
    const { stdout } = await this.run(`check --format json ${args}`.trim(), input);
    const findings: { file: string; range: { start: { line: number } }; text: string }[] = JSON.parse(stdout);
    return findings.map(({ file, range, text }) => `${file}:${range.start.line + 1} ${text}`);
  }

  /** The paragraphs that a model has been given so far. */
  asked(model: string): string[] {
    const lines = readFileSync(join(this.home, "calls"), "utf8").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line)).flatMap((call) => (call.model === model ? call.paragraph : []));
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  git(args: string, input?: string): void {
    const user = ["-c", "user.name=Writer", "-c", "user.email=writer@example.com"];
    // Inside a hook, the variables would point git at the repository that the tests are in.
    const env = { PATH: process.env.PATH, HOME: this.home };
    execFileSync("git", [...user, ...args.split(" ")], { cwd: this.folder, env, input, stdio: "pipe" });
  }
}
