// Follows the recipes of docs/ci.md as they are written there. `.ci/recipes` installs the tools and runs this.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { parse } from "yaml";
import { root } from "../../scripts/files.mjs";
import { actionAsWorkflow, runAction } from "./action.mjs";

const scratch = mkdtempSync(join(tmpdir(), "misprint-recipes-"));
after(() => rmSync(scratch, { recursive: true }));
const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: root, encoding: "utf8" }).trim();
const env = {
  ...process.env,
  PATH: `${join(scratch, "global/bin")}:${process.env.PATH}`,
  PRE_COMMIT_HOME: join(scratch, "pre-commit"),
  XDG_CONFIG_HOME: join(scratch, "config"),
};

const page = readFileSync(join(root, "docs/ci.md"), "utf8");
const blocks = Array.from(page.matchAll(/^```\w+\n(.*?)^```$/gms), ([, block]) => block);

/** The block of the page that holds some text. */
function recipe(text) {
  const block = blocks.find((one) => one.includes(text));
  assert.ok(block, `docs/ci.md has no recipe with ${text}`);
  return block.replaceAll("MISPRINT_URL", `file://${root}`).replaceAll("COMMIT", commit);
}

const OLD_FILES = {
  "old.md": "We recieve many letters every week.\n",
  "old.py": "# The first run is slow becuase the cache is empty.\ncount = 0\n",
};
const SURE_ERROR = "The letters were seperated by size and by weight.\n";
/** Its finding is shown at the usual sensitivity, but is not a sure one. */
const UNSURE_ERROR = "We sort the letters , and then we sort the parcels.\n";

/** A new repository, whose branch "origin/main" holds the old files. */
function newProject() {
  const folder = mkdtempSync(join(scratch, "project-"));
  const project = {
    folder,
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      }
    },
    /** Gives the script's output, and fails unless it ends with this status. */
    run(script, status = 0, variables = {}) {
      const options = { cwd: folder, env: { ...env, ...variables }, encoding: "utf8" };
      const result = spawnSync("bash", ["-ec", `exec 2>&1\n${script}`], options);
      assert.equal(result.status, status, `${script}\n${result.stdout}`);
      return result.stdout;
    },
  };
  project.write(OLD_FILES);
  project.run("git init -q && git config user.name Writer && git config user.email writer@example.com");
  project.run("git add . && git commit -qm Start && git update-ref refs/remotes/origin/main HEAD");
  return project;
}

// The later tests use the command that this one installs.
test("any CI reports only what has changed, and writes a log for code scanning", () => {
  const project = newProject();
  project.write({ "new.md": SURE_ERROR });
  const output = project.run(recipe("npm install"), 1, { npm_config_prefix: join(scratch, "global") });
  assert.match(output, /seperated/);
  assert.doesNotMatch(output, /recieve/);
  project.run(recipe("sarif"));
  assert.equal(JSON.parse(readFileSync(join(project.folder, "misprint.sarif"))).runs[0].results.length, 2);
});

test("pre-commit passes after a baseline, shows unsure findings, and stops a commit for sure ones", () => {
  const project = newProject();
  project.run(recipe("--write-baseline"));
  project.run("misprint check");
  project.write({ ".pre-commit-config.yaml": recipe("repos:") });
  project.run("git add . && pre-commit install && pre-commit run --all-files");
  project.write({ "-new.md": UNSURE_ERROR });
  assert.match(project.run("git add . && git commit -m Unsure"), /-new\.md:1:/);
  project.write({ "new.md": SURE_ERROR, "new.py": `# ${SURE_ERROR}` });
  assert.match(project.run("git add . && git commit -m Sure", 1), /new\.md:1:.*new\.py:1:/s);

  const fixing = recipe("repos:")
    .replaceAll("id: misprint", "id: misprint-fix")
    .replace(/^ *args:.*\n/gm, "");
  project.write({ ".pre-commit-config.yaml": fixing });
  project.run("git add . && git commit -m Fixing", 1);
  assert.equal(project.run("cat new.md new.py").match(/separated/g)?.length, 2);
});

test("the action and its workflow pass actionlint", () => {
  const project = newProject();
  project.write({
    "misprint/action.yml": readFileSync(join(root, "action.yml")),
    // With the action at hand, actionlint also checks its inputs against the workflow.
    ".github/workflows/spelling.yml": recipe("pull_request").replace(/OWNER\/misprint@\w+/, "./misprint"),
    ".github/workflows/steps.yml": actionAsWorkflow(root),
  });
  project.run("actionlint");
});

test("the action's scripts install Misprint and annotate, and its inputs stay text", () => {
  const project = newProject();
  const [folder, temp] = ["action-", "runner-"].map((name) => mkdtempSync(join(scratch, name)));
  project.run(`git -C "$FROM" archive HEAD | tar -x -C "$TO"`, 0, { FROM: root, TO: folder });
  const run = (inputs) => runAction({ folder, workspace: project.folder, temp, env, inputs });
  const odd = "-$(touch ran) `touch ran`; *.md";
  project.write({ [odd]: SURE_ERROR, "docs/unsure.md": UNSURE_ERROR });

  const step = parse(recipe("pull_request").replace(/\$\{\{ github.base_ref \}\}/, "main")).jobs.spelling.steps.at(-1);
  const changed = run(step.with);
  assert.equal(changed.status, 1, changed.output);
  assert.match(changed.output, /^::\w+ file=.*seperated/m);
  assert.doesNotMatch(changed.output, /recieve/);

  assert.equal(run({ paths: `${odd}\nold.md\n` }).output.match(/^::\w+ file=/gm).length, 2);
  const unsure = run({ "working-directory": "docs", "fail-on": "low" });
  assert.deepEqual([unsure.status, /file=docs\/unsure\.md/.test(unsure.output)], [0, true]);
  for (const name of ["changed", "fail-on"]) assert.equal(run({ [name]: odd }).status, 2);
  assert.ok(!existsSync(join(project.folder, "ran")));
});
