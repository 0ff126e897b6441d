// Runs TextMate grammars. It is imported on first use, so that a check of documents never loads it.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import * as oniguruma from "vscode-oniguruma";
import { type IGrammar, Registry } from "vscode-textmate";
import type { GrammarUse } from "./grammars";

/** Set by the build: where it puts the grammars and their engine, from the bundle's folder. */
declare const GRAMMAR_FOLDER: string | undefined;

function readAsset(path: string): Promise<Buffer> {
  const bundled = typeof GRAMMAR_FOLDER === "string";
  return readFile(bundled ? join(__dirname, GRAMMAR_FOLDER, basename(path)) : createRequire(__filename).resolve(path));
}

let engine: Promise<void> | undefined;

export async function compileGrammar({ file, rules, replace = {} }: GrammarUse): Promise<IGrammar> {
  engine ??= readAsset("vscode-oniguruma/release/onig.wasm").then(oniguruma.loadWASM);
  await engine;
  const raw = file
    ? JSON.parse(String(await readAsset(`tm-grammars/grammars/${file}.json`)))
    : { scopeName: "source", patterns: [], repository: {} };
  if (rules) raw.patterns = rules(raw.repository, raw.patterns);
  for (const [rule, patterns] of Object.entries(replace)) raw.repository[rule] = { patterns };
  // An embedded language, such as SQL in a heredoc, stands in a string and has no comments to read, so it gets no grammar.
  return new Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => null }).addGrammar(raw);
}
