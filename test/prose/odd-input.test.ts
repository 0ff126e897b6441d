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
  ["latex", "a long word", "a".repeat(5 * MANY)],
  ["markdown", "deep emphasis", nested("*a ", "a* ")],
  ["markdown", "deep quotes", `${">".repeat(MANY)} word`],
  ["markdown", "deep lists", `${"- ".repeat(MANY)}word`],
  ["markdown", "deep brackets", nested("[", "](a)")],
  ["markdown", "unbalanced dollars", "$a ".repeat(MANY)],
  ["markdown", "a long paragraph", "[some words\n".repeat(MANY / 2)],
  ["mdx", "open braces", "{".repeat(MANY / 4)],
  ["text", "a long path", "a/b.".repeat(MANY)],
])(
  "%s with %s is read, and so is what follows",
  (format, _, source) => {
    expect(extract(`${source}\n\nThe end.`, format).paragraphs.at(-1)?.text).toBe("The end.");
  },
  60_000,
);
