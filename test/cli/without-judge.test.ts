import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveModels } from "../../server/src/spelling/loading/model-set";
import { makeFolder } from "../support/folder";
import { models } from "../support/shipped";
import { ROOT, Shell } from "./misprint";

/** An installation as it is when the hub could not be reached, with a user of it. */
function installation() {
  const folder = makeFolder();
  cpSync(join(ROOT, "dist"), join(folder, "dist"), { recursive: true });
  symlinkSync(join(ROOT, "bin"), join(folder, "bin"), "junction");
  const filter = (path: string) => !["judge", "training"].some((name) => path === join(ROOT, "models", name));
  cpSync(join(ROOT, "models"), join(folder, "models"), { recursive: true, filter });
  const shell = new Shell(join(folder, "dist/misprint.js"), { "a.md": "We recieve many letters every week.\n" });
  return { shipped: join(folder, "models"), shell };
}

test("without the judge, a check goes on and names the command that gets it", async () => {
  const { shipped, shell } = installation();
  const advice = /The judge is missing.*"misprint get-judge".*--from/;
  expect(await shell.run("check --device cpu a.md")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("receive"),
    stderr: expect.stringMatching(advice),
  });
  expect((await shell.run("info --device cpu")).stdout).toMatch(advice);
  if (!models.hasJudge) return;

  // What was cached without the judge must not be shown with it.
  expect(resolveModels([shipped]).fingerprint).not.toBe(models.fingerprint);
  expect(await shell.run(["get-judge", "--from", join(ROOT, "models/judge")])).toMatchObject({ status: 0 });
  expect(resolveModels([shipped]).fingerprint).toBe(models.fingerprint);
  expect((await shell.run("check --device cpu a.md")).stderr).not.toMatch(advice);
});
