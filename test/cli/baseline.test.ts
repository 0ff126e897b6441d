import { join } from "node:path";
import { expect, test } from "vitest";
import type { Files } from "../support/folder";
import { ROOT, withFakeModels } from "./misprint";

const shell = withFakeModels();

function project(files: Files) {
  const user = shell(files);
  // The bundle around the fake models has no grammars beside it.
  user.env = { NODE_PATH: join(ROOT, "node_modules") };
  return user;
}

test("a source file that only the baseline takes is no error if it cannot be read", async () => {
  const user = project({ "a.md": "We recieve it.\n", "old.py": Buffer.from("# caf\u00e9\n", "latin1") });
  const { status, stderr } = await user.run("check --write-baseline");
  expect(status).toBe(0);
  expect(stderr).toMatch(/also takes 1 source file.*old\.py: /s);
  expect((await user.run("check --write-baseline old.py")).status).toBe(2);
});

test("a baseline holds the comments of source files, so that a hook which names them passes", async () => {
  const comment = "# We recieve it in the morning.\n";
  const settings = '{"ignorePaths": ["ignored.py"]}';
  const user = project({ "a.py": comment, ".tools/b.yml": comment, "ignored.py": comment, ".misprint.json": settings });
  expect(await user.found("a.py .tools/b.yml")).toHaveLength(2);
  expect((await user.run("check --write-baseline")).status).toBe(0);
  await user.run("prune");
  expect(await user.found("a.py .tools/b.yml")).toEqual([]);
  expect(user.read(".misprint-ignore")).not.toContain("ignored.py");
});
