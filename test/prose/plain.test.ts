import { describe, expect, test } from "vitest";
import { formatOfLanguage, formatOfPath } from "../../server/src/prose/choose-format";
import { extract } from "../../server/src/prose/formats";
import { fix, read } from "./read";

test.each([
  ["Title\n=====\nOne and\n  two\n\n- six\n- ten\n> said\n> so", "Title ¶ One and two ¶ six ¶ ten ¶ said so"],
  ["Run `git\nadd` first\n```\nkode\n\nmore\n```\nThen", "Run ■ first ¶ Then"],
  ["See (https://a.b/c), www.a.org or me@a.org.", "See (■), ■ or ■."],
  ["Edit src/mn.ts, ~/bn, C:\\Usrs\\me, docs/ and READ-ME.md.", "Edit ■, ■, ■, ■ and ■."],
  ["Ask @usr :smle: about max_len's use, a.b.prnt() or --frce.", "Ask ■ ■ about ■'s use, ■ or ■."],
  [
    "Read and/or write, e.g. a Ph.D. at 5:30, well-known.Next one--two",
    "Read and/or write, e.g. a Ph.D. at 5:30, well-known.Next one--two",
  ],
  ["\ufeffOne\rtwo\r\rsoft\u00adly\u00a0so", "One two ¶ softly so"],
])("plain text %j", (source, prose) => expect(read(source, "text")).toBe(prose));

test("a commit message is read without comments, pasted output, trailers and its diff", () => {
  const message = `fixup! feat(prsr): read lists
The body is
# On brnch main
wrapped.

    eror: pasted

Signed-off-by: Jo Nme <jo@a.org>
Fixes: abc ("old subjct")
# ------------------------ >8 ------------------------
diff --git a b

+kode`;
  expect(read(message, "commit")).toBe("■: read lists ¶ The body is wrapped.");
});

describe("notebooks", () => {
  const notebook = (...source: string[]) =>
    JSON.stringify(
      {
        cells: [
          { cell_type: "code", source: "kode" },
          { source, cell_type: "markdown" },
        ],
      },
      null,
      1,
    ).replace("é", "\\u00e9");

  test("ranges lie in the JSON", () => {
    const json = notebook('# A "café"\n', "\n", "We recieve $\\alpha$.");
    const { paragraphs, code } = extract(json, "notebook");
    expect(read(json, "notebook")).toBe('A "café" ¶ We recieve ■.');
    expect(paragraphs.map(({ span }) => json.slice(span.start, span.end))).toEqual([
      'A \\"caf\\u00e9\\"',
      "We recieve $\\\\alpha$.",
    ]);
    expect(code).toEqual(["kode"]);
  });

  test("a fix across two lines leaves JSON", () => {
    const fixed = fix(notebook("the exper\n", "iment"), "notebook", "exper iment", "experiment") ?? "";
    expect(JSON.parse(fixed).cells[1].source.join("")).toBe("the experiment");
  });

  test("a broken one is refused with the cause", () => {
    expect(() => extract('{\n"cells": [', "notebook")).toThrow("the JSON is broken in line 2");
    expect(() => extract("{}", "notebook")).toThrow('no list of "cells"');
    expect(() => extract("[".repeat(200_000), "notebook")).toThrow("nested too deeply");
  });
});

test("formats go by file name or language id", () => {
  const paths = ["a.Rmd", "a.mdx", "b/a.tex", "a.ipynb", ".git/COMMIT_EDITMSG", "a.sty", "a.txt"];
  expect(paths.map(formatOfPath)).toEqual(["markdown", "mdx", "latex", "notebook", "commit", undefined, undefined]);
  expect(["quarto", "plaintex", "gitcommit", "haskell"].map(formatOfLanguage)).toEqual([
    "markdown",
    "latex",
    "commit",
    undefined,
  ]);
});
