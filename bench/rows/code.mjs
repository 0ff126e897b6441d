import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { makeFolder } from "../folders.mjs";
import { inTurns, time } from "../measure.mjs";
import { misprint } from "../programs.mjs";

/** The models' time on documents would drown the difference that `code` makes. */
const LEFT_OUT = /^\.git$|^node_modules$|\.(?:md|markdown|mdx|rst|tex|adoc|typ|ipynb|[rq]md)$/i;

/** A folder with some copies of a tree of source files. */
function copiesOf(tree, count) {
  const folder = makeFolder();
  const filter = (path) => !LEFT_OUT.test(basename(path));
  for (let copy = 0; copy < count; copy++) cpSync(tree, join(folder, `copy-${copy}`), { recursive: true, filter });
  return folder;
}

function codespell(cwd) {
  return time(async () => {
    const { error } = spawnSync("codespell", { cwd, stdio: "ignore" });
    if (error) throw new Error("the row `code` needs codespell on the PATH: pip install codespell");
  });
}

export async function* code({ tree, scaled }) {
  const cwd = copiesOf(tree, 1);
  const [withCode, without, theirs] = await inTurns(
    scaled(3),
    () => misprint("check --code", { cwd }),
    () => misprint("check", { cwd }),
    () => codespell(cwd),
  );
  const work = `What \`--code\` adds on ${basename(tree)}`;
  yield { work, value: withCode - without, beside: "codespell", base: theirs, limit: 1 };
  const value = await misprint("check --code", { cwd: copiesOf(tree, 10) });
  yield { work: "`check --code` on ten copies of it", value, beside: "one copy", base: withCode, limit: 11 };
}
