import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { withFakeModels } from "./misprint";

const shell = withFakeModels();

const FILES = {
  "a.md": `We recieve it.\n\n${"The rest is fine.\n\n".repeat(2000)}`,
  ".misprint-ignore": "a.md: some [word] here\n".repeat(2000),
  ".misprint-words": "# ours\n".repeat(5000),
};

test.skipIf(process.platform === "win32").each(["fix", "check --write-baseline", "fix --interactive"])(
  "under ulimit -f, %s changes no file and exits with 2",
  async (command) => {
    const user = shell(FILES);
    user.launcher = ["sh", "-c", 'ulimit -f 16 && exec "$@"', "sh"];
    const { status, stderr } = await user.run(command, "a\nq\n");
    expect([status, stderr]).toEqual([2, expect.stringContaining("larger than the system allows")]);
    expect(Object.fromEntries(readdirSync(user.folder).map((name) => [name, user.read(name)]))).toEqual(FILES);
  },
);
