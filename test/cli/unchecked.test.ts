import { existsSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();
const GERMAN = "Das ist nicht der Hund und das ist nicht der Baum.";

describe("prose", () => {
  test("prints each paragraph with its line, and asks no model", async () => {
    const text = `# The *title*\n\n\`\`\`\ncode\n\`\`\`\n\nIt is in \`x\` and\nwe [go](a.md) to it.\n\n${GERMAN}\n`;
    const user = shell({ "a.md": `${text}\nIt is the end of the text, and we go to the town in it.\n` });
    expect(await user.run("prose a.md")).toEqual({
      status: 0,
      stdout:
        "a.md:1: The title\na.md:7: It is in \uFFFC and we go to it.\n" +
        "a.md:12: It is the end of the text, and we go to the town in it.\n",
      stderr: "Read 1 file: 3 paragraphs.\n",
    });
    expect(user.asked("detect")).toEqual([]);
  });

  test("marks what is only guessed to be prose", async () => {
    const user = shell({ "a.md": "It is ours.\n\nCopyright 2020 the authors.\n", "b.rest": "It is a request.\n" });
    const { stdout, stderr } = await user.run("prose a.md b.rest");
    expect(stdout).toBe("a.md:1: It is ours.\na.md:3: ⟦Copyright 2020 the authors.⟧\nb.rest:1: ⟦It is a request.⟧\n");
    expect(stderr).toContain("only guessed to be prose");
  });

  test("reads standard input, and fails for a file that is not there", async () => {
    const user = shell();
    expect((await user.run("prose --stdin-filename a.tex", "It is \\emph{so}.")).stdout).toBe("a.tex:1: It is so.\n");
    expect(await user.run("prose b.md")).toMatchObject({ status: 2, stdout: "" });
  });
});

test.each(["check", "check --format json", "check --format sarif", "check --format github", "fix", "prose"])(
  "%s names a document that was mostly passed over, which is no error",
  async (command) => {
    const { status, stderr } = await shell({ "de.md": GERMAN, "en.md": "It is the end of it." }).run(command);
    expect(status).toBe(0);
    expect(stderr.match(/^misprint: .*/gm)).toEqual([expect.stringMatching(/de\.md: none of it .*another language/)]);
  },
);

test("many projects in one check print no warning of Node's", async () => {
  const names = Array.from({ length: 14 }, (_, at) => `p${at}`);
  const files = names.flatMap((name) => [`${name}/.misprint.json`, `${name}/a.md`]);
  const user = shell(Object.fromEntries(files.map((name) => [name, "{}"])));
  user.git("init");
  expect((await user.run("check")).stderr).toBe("Checked 14 files: 0 findings.\n");
});

test.skipIf(process.platform === "win32").each([
  ["SIGINT", "fix"],
  ["SIGTERM", "fix"],
  ["SIGHUP", "fix"],
  ["SIGINT", "check --write-baseline"],
])("%s during a write of %s ends the process after it, and leaves no draft", async (signal, command) => {
  const interrupt = `const fs = require("fs"), { fsyncSync } = fs;
    fs.fsyncSync = (file) => { process.kill(process.pid, "${signal}"); fsyncSync(file); };`;
  const user = shell({ "a.md": "It is teh end", "interrupt.preload": interrupt });
  user.env = { NODE_OPTIONS: `--require ${user.path("interrupt.preload")}` };
  const { child, ended } = user.start(command);
  await ended;
  expect(child.signalCode).toBe(signal);
  expect(readdirSync(user.folder).filter((name) => /\.(?:tmp|lock)$/.test(name))).toEqual([]);
  if (command === "fix") expect(user.read("a.md")).toBe("It is the end");
  else expect(existsSync(user.path(".misprint-ignore"))).toBe(true);
});
