// Typst's own parser, the crate typst-syntax, as the formatter typstyle has compiled it to WebAssembly.

/// <reference lib="dom" />

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

export interface SyntaxNode {
  readonly kind: string;
  /** A leaf's source, as Rust prints a string: with backslashes before quotation marks and line breaks. */
  readonly text?: string;
  readonly error?: string;
  readonly children: SyntaxNode[];
}

/** The tree is printed with a node on each line: `Kind: 12 [` opens one, and `Kind: "text",` is a leaf. */
const LINE = /^\s*(\w+): (?:\d+(?<opens> \[)?|"(?<text>.*)"(?: \((?<error>.*)\))?),?$/;

export async function loadParser(home: string): Promise<(source: string) => SyntaxNode> {
  const stem = join(home, "node_modules/@typstyle/typstyle-wasm-bundler/typstyle_wasm_bg");
  // The package's own entry point needs a bundler that imports WebAssembly.
  const bindings = await import(pathToFileURL(`${stem}.js`).href);
  const { instance } = await WebAssembly.instantiate(readFileSync(`${stem}.wasm`), {
    "./typstyle_wasm_bg.js": bindings,
  });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return (source) => readTree(bindings.parse(source));
}

function readTree(printed: string): SyntaxNode {
  const open: SyntaxNode[] = [{ kind: "File", children: [] }];
  for (const line of printed.split("\n")) {
    const match = LINE.exec(line);
    if (!match && !/^\s*\],?$/.test(line)) throw new Error(`cannot read this line of Typst's syntax tree: ${line}`);
    if (!match) {
      open.pop();
      continue;
    }
    const { opens, text, error } = match.groups ?? {};
    const node = { kind: match[1], text, error, children: [] };
    open[open.length - 1].children.push(node);
    if (opens) open.push(node);
  }
  return open[0];
}
