// What has to hold for every format.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Format } from "../../server/src/prose/formats";
import { extract } from "../../server/src/prose/formats";
import type { Prose } from "../../server/src/prose/paragraph";
import { applyEdits } from "../../server/src/text/span";
import { splitWords } from "../../server/src/text/words";

const RUNS = { seed: Number(process.env.PROPERTY_SEED ?? 5), numRuns: Number(process.env.PROPERTY_RUNS ?? 150) };

/** A list parted by ¦, with ⏎ for a line break and ␣ for a space at an end. */
export const pieces = (list: string) =>
  list
    .trim()
    .split(/\s*¦\s*/)
    .map((piece) => piece.replaceAll("⏎", "\n").replaceAll("␣", " "));
const COMMON = [
  "one ",
  "Two words here ",
  "wörd",
  "😀",
  "\u00ad",
  " ",
  "\n",
  "\n\n",
  "\n\n",
  "\r\n",
  "\r",
  ". ",
  "a_b",
  "and a longer run of plain words ",
];

const view = ({ paragraphs, words, code, linkedNames, passedOver, inputs, links }: Prose) => ({
  paragraphs: paragraphs.map((paragraph) => {
    const { text, span, quoted, role } = paragraph;
    return { text, span, quoted, role, isGuessed: paragraph.isGuessed({ start: 0, end: text.length }) };
  }),
  words,
  code,
  linkedNames,
  passedOver,
  inputs,
  links,
});

/** `markup` holds the pieces of syntax from which random documents are made. */
export function describeReader(format: Format, markup: string[]) {
  describe(format, () => {
    const piece = fc.oneof(fc.constantFrom(...COMMON), fc.constantFrom(...markup));
    const text = (maxLength: number) => fc.array(piece, { maxLength, size: "max" }).map((parts) => parts.join(""));

    test("no prefix of a document throws", () => {
      const property = fc.property(text(25), (source) => {
        for (let end = 0; end <= source.length; end++)
          expect(() => extract(source.slice(0, end), format)).not.toThrow();
      });
      fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 5 });
    });

    test("every mapped range holds its word, and paragraphs are in order", () => {
      const property = fc.property(text(60), (source) => {
        const { paragraphs } = extract(source, format);
        const starts = paragraphs.map(({ span }) => span.start);
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
        for (const paragraph of paragraphs) {
          expect(paragraph.text).not.toMatch(/^\s|\s$|\s\s|[^\S ]/);
          for (const word of splitWords(paragraph.text).filter(({ text }) => /^[a-z]+$/i.test(text))) {
            const { start, end } = paragraph.sourceSpan(word);
            expect(source.slice(start, end)).toMatch(new RegExp(`^${[...word.text].join(".*")}$`, "s"));
          }
        }
      });
      fc.assert(property, RUNS);
    });

    test("after random edits the result is that of a fresh open", () => {
      const edit = fc.tuple(fc.nat(), fc.nat(12), text(2));
      const property = fc.property(text(120), fc.array(edit, { maxLength: 8 }), (original, edits) => {
        let source = original;
        let previous = extract(source, format);
        for (const [place, length, text] of edits) {
          const start = place % (source.length + 1);
          source = applyEdits(source, [{ start, end: start + length, text }]);
          previous = extract(source, format, { previous });
          expect(view(previous)).toEqual(view(extract(source, format)));
        }
      });
      fc.assert(property, RUNS);
    });

    test("Windows line endings and a byte order mark change no paragraph", () => {
      const texts = (source: string) => extract(source, format).paragraphs.map(({ text }) => text);
      const property = fc.property(text(60), (any) => {
        const source = any.replaceAll("\r", "");
        expect(texts(`\ufeff${source.replaceAll("\n", "\r\n")}`)).toEqual(texts(source));
      });
      fc.assert(property, RUNS);
    });
  });
}

/** Each of the `wrappers` puts markup around a `$`, which stands for letters. */
export function describeFixes(format: Format, wrappers: string[], spaces: string[]) {
  describe(`${format} fixes`, () => {
    const syllable = fc.tuple(fc.constantFrom("the", "ex", "per", "t"), fc.constantFrom(...wrappers));
    const word = fc
      .tuple(syllable, fc.constantFrom("", "ing", "s"))
      .map(([[text, wrapper], end]) => wrapper.replace("$", text) + end);
    const sentence = fc.array(fc.tuple(word, fc.constantFrom(...spaces)), { minLength: 2, maxLength: 5 });
    const changes: ((text: string) => string)[] = [
      (text) => text.slice(1),
      (text) => `a${text}`,
      (text) => `${text}s`,
      (text) => [...text].reverse().join(""),
      (text) => text.replace(" ", ""),
      (text) => text.replace(/(?<=^\w)(?=\w)/, " "),
      (text) => text.replace(/ \w+/, ""),
    ];

    test("change only their range, and leave the markup reading as before", () => {
      const property = fc.property(
        sentence,
        fc.nat(),
        fc.nat(1),
        fc.constantFrom(...changes),
        (parts, place, more, change) => {
          const source = `So ${parts.map(([text, space]) => text + (text.endsWith("\n") ? "s" : "") + space).join("")}end`;
          const [paragraph, ...others] = extract(source, format).paragraphs;
          const words = splitWords(paragraph.text).slice(1, -1);
          const first = place % words.length;
          const span = { start: words[first].start, end: (words[first + more] ?? words[first]).end };
          const edit = { ...span, text: change(paragraph.text.slice(span.start, span.end)) };
          fc.pre(others.length === 0 && /^\w(?:[\w ]*\w)?$/.test(edit.text));
          const edits = paragraph.sourceEdits(edit);
          if (!edits) return;
          const fixed = applyEdits(source, edits);
          expect(extract(fixed, format).paragraphs.map(({ text }) => text)).toEqual([
            applyEdits(paragraph.text, [edit]),
          ]);
          // A repeated word may go with the space on its other side.
          const range = paragraph.sourceSpan({ start: span.start - 1, end: span.end + 1 });
          for (const { start, end } of edits) expect(start >= range.start && end <= range.end).toBe(true);
        },
      );
      fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 4 });
    });
  });
}
