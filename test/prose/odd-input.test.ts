import { expect, test } from "vitest";
import type { Format } from "../../server/src/prose/formats";
import { extract } from "../../server/src/prose/formats";

const MANY = 200_000;
const nested = (opener: string, closer: string) => `${opener.repeat(MANY / 10)}word${closer.repeat(MANY / 10)}`;

// Each takes under a second, and would take minutes or overflow the stack in quadratic time or by recursion.
test.each<[Format, string, string]>([
  ["latex", "open braces", "{".repeat(MANY)],
  ["latex", "open arguments", "\\foo{".repeat(MANY / 5)],
  ["latex", "nested notes", nested("\\footnote{a ", "}")],
  ["latex", "unbalanced dollars", "{$".repeat(MANY)],
  ["latex", "unclosed math", "\\( \\begin{align}\n\n".repeat(MANY / 10)],
  ["latex", "self-referring macros", `\\def\\a#1{${"\\a{\\b{#1}}".repeat(100)}}\\def\\b#1{\\a{#1}\\b{#1}}\\a{x}`],
  ["latex", "many switches of language", "\\selectlanguage{english}a{b}\n\n".repeat(MANY / 10)],
  ["markdown", "unclosed elements", "<q lang=en>a\n\n".repeat(MANY / 20)],
  ["latex", "a long word", "a".repeat(5 * MANY)],
  ["markdown", "deep emphasis", nested("*a ", "a* ")],
  ["markdown", "deep quotes", `${">".repeat(MANY)} word`],
  ["markdown", "deep lists", `${"- ".repeat(MANY)}word`],
  ["markdown", "deep brackets", nested("[", "](a)")],
  ["markdown", "unbalanced dollars", "$a ".repeat(MANY)],
  ["markdown", "a long paragraph", "[some words\n".repeat(MANY / 4)],
  ["mdx", "open braces", "{".repeat(MANY / 4)],
  ["text", "a long path", "a/b.".repeat(MANY)],
])(
  "%s with %s is read, and so is what follows",
  (format, _, source) => {
    expect(extract(`${source}\n\nThe end.`, format).paragraphs.at(-1)?.text).toBe("The end.");
  },
  60_000,
);

const cells = (count: number, source: string) =>
  JSON.stringify({ cells: Array(count).fill({ cell_type: "markdown", source }) });

test.each<[Format, string, () => string]>([
  ["text", "200,000 paragraphs, items and cells for a file", () => "a\n\n".repeat(3_000_000)],
  ["latex", "200,000 paragraphs, items and cells for a file", () => "a&".repeat(4_000_000)],
  ["notebook", "20,000 cells for a notebook", () => cells(20_001, "")],
  ["text", "2,000,000 pieces of text and markup for a file", () => "a\tb\t".repeat(2_000_000)],
  ["markdown", "100,000 lines for one table, list or block", () => `- a\n${"  - - - - - a\n".repeat(700_000)}`],
  ["markdown", "500,000 marks for one table, list or block", () => `|a|b|\n|-|-|\n${"|a".repeat(4_000_000)}`],
])(
  "%s past the limit of %s is refused",
  (format, limit, source) => expect(() => extract(source(), format)).toThrow(`not checked: past the limit of ${limit}`),
  60_000,
);
