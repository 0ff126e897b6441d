import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, withFakeModels } from "./misprint";

const shell = withFakeModels();

test("a baseline holds the comments of source files, so that a hook which names them passes", async () => {
  const comment = "# We recieve it in the morning.\n";
  const settings = '{"ignorePaths": ["ignored.py"]}';
  const user = shell({ "a.py": comment, ".tools/b.yml": comment, "ignored.py": comment, ".misprint.json": settings });
  // The bundle around the fake models has no grammars beside it.
  user.env = { NODE_PATH: join(ROOT, "node_modules") };
  expect(await user.found("a.py .tools/b.yml")).toHaveLength(2);
  expect((await user.run("check --write-baseline")).status).toBe(0);
  await user.run("prune");
  expect(await user.found("a.py .tools/b.yml")).toEqual([]);
  expect(user.read(".misprint-ignore")).not.toContain("ignored.py");
});
