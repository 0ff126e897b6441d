import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { contributes } from "../../package.json";
import { readDirectives } from "../../server/src/prose/directives";

// Stand-ins for VS Code's grammars, which know their comments and nothing else.
const HOST_COMMENTS: Record<string, object> = {
  "source.rst": { name: "comment.block", begin: "^\\.\\. ", end: "$" },
  "source.typst": { name: "comment.line.double-slash.typst", begin: "//", end: "$" },
  "text.asciidoc": { name: "comment.inline.asciidoc", begin: "^//", end: "$" },
  "text.html.markdown": { name: "comment.block.html", begin: "<!--", end: "-->" },
  "source.mdx": { name: "comment.block.js", begin: "/\\*", end: "\\*/" },
  "text.tex.latex": { name: "comment.line.percentage.tex", begin: "%", end: "$\\n?" },
};

const registry = new Registry({
  onigLib: loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm")).then(() => ({
    createOnigScanner,
    createOnigString,
  })),
  getInjections: (host) =>
    contributes.grammars.filter(({ injectTo }) => injectTo?.includes(host)).map(({ scopeName }) => scopeName),
  async loadGrammar(scopeName) {
    const path = contributes.grammars.find((grammar) => grammar.scopeName === scopeName)?.path;
    const json = path
      ? readFileSync(path, "utf8")
      : JSON.stringify({ scopeName, patterns: [HOST_COMMENTS[scopeName]] });
    return parseRawGrammar(json, "grammar.json");
  },
});

/** The text with each of our tokens as ⟦kind text⟧. Every sample must end outside a comment. */
async function coloured(scopeName: string, text: string): Promise<string> {
  const grammar = await registry.loadGrammar(scopeName);
  if (!grammar) throw new Error(`no grammar for ${scopeName}`);
  let stack = INITIAL;
  const lines = text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => {
      const kind = scopes.at(-1)?.match(/^(keyword|string|invalid|comment)\..*\.misprint$/)?.[1];
      const piece = line.slice(startIndex, endIndex);
      return kind ? `⟦${kind} ${piece}⟧` : piece;
    });
  });
  expect(stack.depth).toBe(1);
  return lines.map((pieces) => pieces.join("")).join("\n");
}

const unmarked = (marked: string) => marked.replace(/⟦\w+ |⟧/g, "");

describe("directives", () => {
  test.each([
    ["text.html.markdown", "<!-- ⟦keyword misprint⟧: ⟦keyword disable⟧ --> misprint: enable"],
    ["text.html.markdown", "<!--⟦keyword misprint⟧:⟦keyword disable-next-line⟧-->"],
    ["text.html.markdown", "<!-- ⟦keyword misprint⟧: ⟦keyword words⟧ ⟦string Zoë k-means⟧ --> and text"],
    ["text.html.markdown", "<!--\n  A note.\n  ⟦keyword Misprint⟧: ⟦keyword enable⟧\n-->"],
    ["text.html.markdown", "<!-- ⟦keyword misprint⟧: ⟦invalid disabled⟧ -->"],
    ["text.html.markdown", "<!-- ⟦keyword misprint⟧: ⟦invalid disable-file⟧ -->"],
    ["text.html.markdown", "<!-- fix this misprint: disable -->"],
    ["text.html.markdown", "<!-- --> misprint: disable"],
    ["source.mdx", "{/* ⟦keyword misprint⟧: ⟦keyword words⟧ ⟦string Astro⟧ */}"],
    ["text.tex.latex", "Some text. % ⟦keyword misprint⟧: ⟦keyword words⟧ ⟦string Vaswani, Devlin⟧"],
    ["text.tex.latex", "%% ⟦keyword misprint⟧: ⟦keyword disable⟧ for the quotation"],
    ["text.tex.latex", "misprint: disable"],
    ["source.rst", ".. ⟦keyword misprint⟧: ⟦keyword disable⟧"],
    ["source.typst", "Some text. // ⟦keyword misprint⟧: ⟦keyword disable-line⟧"],
    ["text.asciidoc", "// ⟦keyword misprint⟧: ⟦invalid disabled⟧"],
  ])("in %s: %j", async (scopeName, marked) => {
    expect(await coloured(scopeName, unmarked(marked))).toBe(marked);
  });

  test.each(
    "disable enable disable-line disable-next disable-next-line word ignore off on ignore-begin ignore-end ignore-line ignore-next-line ignoreWords stop ignore-next".split(
      " ",
    ),
  )("%s is coloured as right just if the server obeys it", async (name) => {
    const comment = `% misprint: ${name}`;
    const obeyed = readDirectives(comment, { start: 0, end: comment.length }).length > 0;
    expect(await coloured("text.tex.latex", comment)).toContain(`⟦${obeyed ? "keyword" : "invalid"} ${name}⟧`);
  });
});

test.each([
  "#⟦comment  Names⟧",
  "Kubernetes",
  "C#",
  "Zoë #⟦comment  a colleague⟧",
  "  ⟦string casual inference⟧  #⟦comment meant⟧",
  "⟦string C# code⟧",
])("word list line %j", async (marked) => {
  expect(await coloured("text.misprint-words", unmarked(marked))).toBe(marked);
});
