import { expect, test } from "vitest";
import { extract, type Format } from "../../server/src/prose/formats";

const MANY = 50_000;

// Each takes under a second, and would take minutes or overflow the stack in quadratic time or by recursion.
test.each<[Format, string, string]>([
  ["rst", "deep lists", `${"- ".repeat(MANY)}word`],
  ["rst", "deep directives", `${".. note:: ".repeat(MANY)}word`],
  ["rst", "open marks", "*a ``b :c:`d |e ".repeat(MANY)],
  ["rst", "a wide table", `${"= ".repeat(MANY)}=\n${"a\n\n".repeat(MANY)}= =`],
  ["rst", "a long name", "a-".repeat(MANY * 4)],
  ["typst", "deep content", `${"#f[a ".repeat(MANY)}${"]".repeat(MANY)}`],
  ["typst", "open calls", `#${"f({".repeat(MANY)}`],
  ["typst", "open supplements", "@a[".repeat(MANY)],
  ["typst", "open math, strings and comments", '$#a[ #f("/* \\" '.repeat(MANY)],
  ["asciidoc", "deep notes", `${"footnote:[a ".repeat(MANY)}${"]".repeat(MANY)}`],
  ["asciidoc", "open marks", "*a `b <<c link:d[e ((f ".repeat(MANY)],
  ["asciidoc", "deep quotations", [...Array(600).keys()].map((n) => "_".repeat(4 + Math.min(n, 599 - n))).join("\n")],
  ["asciidoc", "a wide table", `|===\n${"|a b".repeat(MANY)}\n|===`],
])(
  "%s with %s is read, and so is what follows",
  (format, _, source) => {
    expect(extract(`${source}\n\nThe end.`, format).paragraphs.at(-1)?.text).toBe("The end.");
  },
  60_000,
);
