import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import manifest from "../../package.json";
import projectSchema from "../../schemas/misprint.schema.json";
import { generatedFiles } from "../../scripts/generated.mjs";
import { resolveSettings } from "../../server/src/project/settings/resolve";
import { SETTINGS } from "../../server/src/project/settings/schema";
import { formatOfPath } from "../../server/src/prose/choose-format";
import { FORMATS } from "../../server/src/prose/formats";

describe("settings", () => {
  test("a workspace cannot choose the models or the device", () => {
    const { properties } = manifest.contributes.configuration;
    expect([properties["misprint.models"].scope, properties["misprint.device"].scope]).toEqual(["machine", "machine"]);
  });

  const validate = new Ajv({ keywords: ["enumDescriptions", "allowTrailingCommas"] }).compile(projectSchema);

  test.each([
    [{ $schema: "misprint.schema.json", dialect: "gb", words: ["Zoë"] }, true],
    [{ "latex.commands": { todo: "skip", term: ["skip", "prose"] } }, true],
    [{ latex: { environments: { proof: "prose" } } }, true],
    [{ dialect: "fr" }, false],
    [{ words: "Zoë" }, false],
    [{ latex: { commands: { todo: "hide" } } }, false],
    [{ sensitivty: "low" }, false],
    [{ models: ["."] }, false],
  ])("the schema and the server agree on %j", (values, valid) => {
    const { problems } = resolveSettings([{ origin: ".misprint.json", values, fromProject: true }]);
    expect([validate(values), problems.length === 0]).toEqual([valid, valid]);
  });
});

test.each(Object.entries<string>(generatedFiles(SETTINGS, FORMATS)))(
  "%s follows the tables of settings and formats (if not: npm run generate)",
  (path, text) => expect(readFileSync(path, "utf8").replace(/\s/g, "")).toBe(text.replace(/\s/g, "")),
);

test("the pre-commit hooks take the files that a folder's check takes, and those for comments take programs", () => {
  const names = "a.md a.MD a.markdown a.mdx a.Rmd a.qmd a.tex a.Rnw a.ipynb a.txt a.sty a.bbl a.md.png".split(" ");
  const programs = ["a.py", "a.R", "b/a.tsx", "b/Gemfile"];
  for (const { id, files } of parse(readFileSync(".pre-commit-hooks.yaml", "utf8"))) {
    const pattern = new RegExp(files.replace("(?i)", ""), "i");
    const taken = [...names, ...programs].filter((name) => pattern.test(name));
    expect(taken).toEqual(id.endsWith("-comments") ? programs : names.filter(formatOfPath));
  }
});

describe("the lock file", () => {
  const text = readFileSync("package-lock.json", "utf8");

  test("names no registry, so that it installs from any", () => {
    expect(text).not.toContain('"resolved"');
  });

  // The script downloads CUDA files and fails offline. npm 10 knows no `allowScripts`, but goes by this flag.
  test("does not run ONNX Runtime's install script (after an upgrade, delete its hasInstallScript)", () => {
    expect(JSON.parse(text).packages["node_modules/onnxruntime-node"]).not.toHaveProperty("hasInstallScript");
  });
});

test("the notices are for the ONNX Runtime that ships", () => {
  const version = manifest.devDependencies["onnxruntime-node"];
  expect(readFileSync("THIRD-PARTY-NOTICES.md", "utf8")).toContain(`ONNX Runtime ${version},`);
});
