import { basename, dirname, resolve } from "node:path";
import { expect, test } from "vitest";
import type { ContextFiles } from "../../server/src/prose/context";
import { extract } from "../../server/src/prose/formats";
import { loadLatexContext } from "../../server/src/prose/latex/context";
import { read } from "./read";

const DEFINITION = String.raw`\newcommand{\see}[1]{\ref{#1}}`;
const CHAPTER = String.raw`Look at \see{some label}.`;

function contextOf(project: Record<string, string>, source: string) {
  const files = new Map(Object.entries(project).map(([path, text]) => [resolve("/book", path), text]));
  const disk: ContextFiles = {
    read: async (path) => files.get(path),
    list: async (folder) => [...files.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path)),
  };
  return loadLatexContext({ source, settings: {}, location: { path: resolve("/book/parts/one.tex"), files: disk } });
}

test.each<[string, string, Record<string, string>]>([
  ["a magic comment", "% !TeX root = ../top.tex\r\n", { "top.tex": DEFINITION }],
  ["subfiles", "\\documentclass[../top]{subfiles}", { "top.tex": DEFINITION }],
  [
    "the file that inputs it, among other documents",
    "",
    {
      "a.tex": "\\documentclass{x}\\newcommand{\\see}[1]{#1}% \\input{parts/one}",
      "b.tex": `\\documentclass{x}${DEFINITION}\\include{parts/all}`,
      "parts/all.tex": "\\input parts/one \\input{b}",
    },
  ],
  [
    "an import",
    "",
    {
      "a.tex": "\\documentclass{x}",
      "b.tex": `\\documentclass{x}${DEFINITION}\\import{parts/}{all}`,
      "parts/all.tex": "\\input{one}",
    },
  ],
  ["the only document around", "", { "a.tex": `\\documentclass{x}${DEFINITION}\\chapterfile{one}` }],
  [
    "the root's class and its packages",
    "",
    {
      "a.tex": "\\documentclass{uni}\\input{parts/one}",
      "uni.cls": "\\RequirePackage[x]{url,\n  sty/own}",
      "sty/own.sty": DEFINITION,
    },
  ],
  ["its own inputs", "\\input{macros}\n\n", { "parts/macros.tex": `${DEFINITION}\\input{macros}` }],
])("a chapter opened alone learns from %s", async (_, head, project) => {
  const source = head + CHAPTER;
  expect(read(source, "latex", { context: await contextOf(project, source) })).toBe("Look at ■.");
});

test.each([
  ["\\input{one}", ""],
  ["", "Some words."],
])("a German neighbour with %j leaves %j of a chapter", async (input, prose) => {
  const project = { "parts/cv.tex": `\\documentclass{x}\\usepackage[ngerman]{babel}${input}` };
  expect(read("Some words.", "latex", { context: await contextOf(project, "Some words.") })).toBe(prose);
});

test("a document of its own learns nothing from its neighbours", async () => {
  const source = `\\documentclass{x}${CHAPTER}`;
  const latex = await contextOf({ "a.tex": `\\documentclass{x}${DEFINITION}` }, source);
  expect(read(source, "latex", { context: latex })).toBe("Look at some label.");
});

test("a context names the files that it depends on, and a new one is used at once", async () => {
  const root = "\\documentclass{x}\\usepackage{own}\\input{parts/one}";
  const before = await contextOf({ "a.tex": root }, CHAPTER);
  expect(before.files).toContain(resolve("/book/own.sty"));
  const after = await contextOf({ "a.tex": root, "own.sty": DEFINITION }, CHAPTER);
  const previous = extract(CHAPTER, "latex", { context: before });
  expect(read(CHAPTER, "latex", { context: after, previous })).toBe("Look at ■.");
});

test("links change with what a document loads, and not with its text", () => {
  const links = (source: string) => extract(source, "latex").links;
  expect(links("\\input{a} One")).toEqual(links("\\input{a} Two"));
  expect(links("\\input{a} One")).not.toEqual(links("\\input{b} One"));
});
