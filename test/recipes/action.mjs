// Stands for GitHub's runner, as far as the scripts of action.yml need one.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "yaml";

const readAction = (folder) => parse(readFileSync(join(folder, "action.yml"), "utf8"));

/** actionlint reads the steps of workflows only, so this makes one of the action's. */
export function actionAsWorkflow(folder) {
  const { inputs, runs } = readAction(folder);
  const typed = Object.entries(inputs).map(([name, input]) => [name, { ...input, type: "string" }]);
  return stringify({
    on: { workflow_call: { inputs: Object.fromEntries(typed) } },
    jobs: { action: { "runs-on": "ubuntu-latest", steps: runs.steps } },
  });
}

/** Runs the action's scripts up to the first that fails, and gives the result of the last one that ran. */
export function runAction({ folder, workspace, temp, env, inputs }) {
  const action = readAction(folder);
  const values = { "runner.temp": temp };
  for (const [name, input] of Object.entries(action.inputs)) values[`inputs.${name}`] = inputs[name] ?? input.default;
  const expand = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values[name]);
  let result;
  for (const step of action.runs.steps.filter(({ run }) => run)) {
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]));
    result = spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", expand(step.run)], {
      cwd: resolve(workspace, expand(step["working-directory"] ?? ".")),
      env: { ...env, GITHUB_ACTION_PATH: folder, GITHUB_OUTPUT: join(temp, "output"), ...own },
      encoding: "utf8",
    });
    if (result.status !== 0) break;
  }
  return { status: result.status, output: result.stdout + result.stderr };
}
