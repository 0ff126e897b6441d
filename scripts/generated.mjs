import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./files.mjs";
import { configurationOf, projectSchemaOf } from "./settings.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** By path, what each file has to hold that follows from the table of settings or the table of formats. */
export function generatedFiles(settings, formats) {
  const rows = Object.values(formats);
  const languageIds = (editor, some) => some.flatMap((format) => format.languageIds?.[editor] ?? []);
  const named = (use, list) => rows.flatMap((format) => (format.use === use && format[list]) || []).join("|");
  const prose = rows.filter(({ use }) => use !== "comments");
  const manifest = JSON.parse(read("package.json"));
  // The extension wakes for any language. It starts the server for other files only where the settings may ask for them.
  manifest.activationEvents = [...languageIds("vscode", prose).map((id) => `onLanguage:${id}`), "onLanguage"];
  manifest.contributes.configuration = configurationOf(settings);
  // Neovim starts it for every file of these types, so users add their programming languages themselves.
  const filetypes = languageIds("neovim", prose).map((id) => `"${id}"`);
  return {
    "package.json": json(manifest),
    "client/src/prose.json": json({
      languages: languageIds("vscode", prose),
      extensions: named("document", "extensions").split("|"),
    }),
    "schemas/misprint.schema.json": json(projectSchemaOf(settings)),
    "lsp/misprint.lua": read("lsp/misprint.lua").replace(/(?<=filetypes = \{)[^}]*/, ` ${filetypes.join(", ")} `),
    ".pre-commit-hooks.yaml": read(".pre-commit-hooks.yaml")
      .replace(/(?<=&documents ).*/, () => `'(?i)\\.(${named("document", "extensions")})$'`)
      .replace(
        /(?<=&programs ).*/,
        () => `'(?i)(\\.(${named("comments", "extensions")})|(^|/)(${named("comments", "fileNames")}))$'`,
      ),
  };
}
