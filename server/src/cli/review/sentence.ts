// A finding's sentence, as it stands in the source and as a fix would leave it.

import type { ChosenFix, Finding } from "../../check/finding";
import type { Edit, Span } from "../../text/span";
import { PLACEHOLDER } from "../../text/words";
import type { LineIndex } from "../line-index";
import { clip } from "../terminal";

/** In UTF-16 units on each side of the finding. Only text without stops, such as a list in one paragraph, is longer. */
const REACH = 500;
/** On each side of the finding's line. A sentence may run around an equation or a figure of any length. */
const MOST_LINES = 6;
/** In UTF-16 units: how much is shown of the math, code or citation that a placeholder stands for. */
const LONGEST_MARKUP = 30;

/** As in "Fig. 3", "J. Doe" and "e.g. Paris". Where it is a sentence's end after all, one more sentence is shown. */
const MAY_BE_ABBREVIATION = /\b(\p{Lu}\p{Ll}{0,2}|Figs|Refs|Chap|Prof|e\.g|i\.e|al|cf|vs|resp|eq|fig|pp?)\.(?= )/gu;

const sentences = new Intl.Segmenter("en", { granularity: "sentence" });

/** A text in three parts, of which the middle one is the finding or its change. */
export type MarkedText = readonly [before: string, marked: string, after: string];

/** A finding in the file's name has no text in the source. */
export function isInText({ start, end }: Finding): boolean {
  return start < end;
}

/** The lines of source that hold the sentence, each with its number from 1, and without the other sentences on it. */
export function sourceLines(finding: Finding, source: LineIndex): { number: number; text: MarkedText }[] {
  const whole = source.range(finding.paragraph.sourceSpan(sentenceAround(finding)));
  const wrong = source.range(finding);
  const first = Math.max(whole.start.line, wrong.start.line - MOST_LINES);
  const last = Math.min(whole.end.line, wrong.end.line + MOST_LINES);
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const at = first + index;
    const line = source.line(at);
    const column = (position: typeof whole.start) =>
      position.line === at ? position.character : position.line < at ? 0 : line.length;
    const [from, start, end, to] = [whole.start, wrong.start, wrong.end, whole.end].map(column);
    // Markup that touches the sentence is worth seeing, and other sentences on a long line are not.
    const [opening, closing] = [line.slice(0, from).split(/\s/).at(-1), line.slice(to).split(/\s/)[0]];
    const lead = (line.slice(0, from).trim() === opening ? "" : "… ") + shortened(opening ?? "");
    const tail = shortened(closing) + (line.slice(to).trim() === closing ? "" : " …");
    const [before, after] = [lead + line.slice(from, start), clip(line.slice(end, to), 2 * REACH) + tail];
    return { number: at + 1, text: [before.trimStart(), line.slice(start, end), after.trimEnd()] };
  });
}

/** The sentence's prose before and after the finding, with the fixes that were chosen for it earlier. */
export function proseAround(finding: Finding, source: string, chosen: readonly ChosenFix[] = []): [string, string] {
  const { paragraph, detection } = finding;
  const sentence = sentenceAround(finding);
  const edits: Edit[] = chosen
    .filter((choice) => choice.finding.paragraph === paragraph)
    .map((choice) => ({ ...choice.finding.detection, text: choice.fix.text }));
  const read = (from: number, to: number) => {
    let text = "";
    for (let at = from; at < to; at++) {
      const edit = edits.find(({ start, end }) => start === at && at < end && end <= to);
      const markup = paragraph.text[at] === PLACEHOLDER && paragraph.sourceSpan({ start: at, end: at + 1 });
      text += edit?.text ?? (markup ? shortened(source.slice(markup.start, markup.end)) : paragraph.text[at]);
      if (edit) at = edit.end - 1;
    }
    return text.replace(/ {2,}/g, " ");
  };
  return [read(sentence.start, detection.start), read(detection.end, sentence.end)];
}

/** The word, space or mark that a fix takes out of the finding's text; undefined if the fix is no mere deletion. */
export function deletionIn(word: string, fix: string): MarkedText | undefined {
  const length = word.length - fix.length;
  for (let start = fix.length; length > 0 && start >= 0; start--) {
    const parts = [word.slice(0, start), word.slice(start, start + length), word.slice(start + length)] as const;
    const cutsWord = (left: string, right: string) => /[\p{L}\p{M}'’-]$/u.test(left) && /^[\p{L}\p{M}'’-]/u.test(right);
    if (parts[0] + parts[2] !== fix || cutsWord(parts[0], parts[1]) || cutsWord(parts[1], parts[2])) continue;
    // The space that goes with a word is not worth marking.
    return /^ \S/.test(parts[1]) ? [`${parts[0]} `, parts[1].slice(1), parts[2]] : parts;
  }
  return undefined;
}

/** In the paragraph's text. A finding that spans a stop, as "before.The" does, has both of its sentences. */
function sentenceAround({ paragraph: { text }, detection }: Finding): Span {
  const segments = sentences.segment(
    // The segmenter ends a sentence at any stop before a capital, and at none before a placeholder.
    text.replace(MAY_BE_ABBREVIATION, "$1,").replaceAll(PLACEHOLDER, "X"),
  );
  const last = segments.containing(Math.max(detection.start, detection.end - 1));
  const start = segments.containing(detection.start)?.index ?? 0;
  const end = last ? last.index + last.segment.trimEnd().length : text.length;
  return {
    start: Math.max(start, detection.start - REACH),
    end: Math.max(detection.end, Math.min(end, detection.end + REACH)),
  };
}

/** It keeps the last character, which closes the markup. */
function shortened(markup: string): string {
  const text = markup.replace(/\s+/g, " ").trim();
  return text.length > LONGEST_MARKUP + 2 ? clip(text, LONGEST_MARKUP) + [...text].at(-1) : text;
}
