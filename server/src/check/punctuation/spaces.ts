// Spaces that are missing or needless beside a mark, and marks that are doubled.

import type { Span } from "../../text/span";
import type { ParagraphInPlace, Rule } from "../rules/rule";
import { endsInAbbreviation } from "./abbreviations";
import { CONFIDENCE, isAsTyped, mistake, SENTENCE_END, sourceOf, spanOf } from "./mistake";

const WORD = String.raw`[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?`;
/** What a mark follows in running text: a word, or the end of code, math, a bracket or a quotation. */
const BEFORE_MARK = String.raw`(?:(?<![\p{L}\p{M}\p{N}'’])(${WORD})|(?<=[\uFFFC)\]”%]))`;

const SPACE_BEFORE_MARK = new RegExp(String.raw`${BEFORE_MARK} (?:[,;:](?= [^\s.,;:])|[.!?](?=$| \p{Lu}))`, "gu");
const SPACE_ON_THE_WRONG_SIDE = new RegExp(String.raw`${BEFORE_MARK} (,)(\p{L}{2,})`, "gu");
const SPACE_AFTER_OPENER = new RegExp(String.raw`(?<=^| )\( (${WORD})`, "gu");
const SPACE_BEFORE_CLOSER = new RegExp(
  String.raw`(?<=(?:^| )\([^()]{0,400})(?<![\p{L}\p{M}\p{N}'’])(${WORD}[.!?]?) \)`,
  "gu",
);
const NO_SPACE_AFTER_MARK = /(?<=^|[\s(])(\p{L}[\p{Ll}'’]*)([,;.!?])(\p{L}[\p{Ll}'’]*)(?=$|\s|[,.;:)](?:\s|$))/gu;
const DOUBLED_MARKS = new RegExp(
  String.raw`${BEFORE_MARK}(, ?,|; ?;|\.\.|\. \.|, ?\.|\.,|[,;][,;]|[!?]\.)(?=$| [^.])`,
  "gu",
);

/** After these, a mark is spoken of and not used: "type a . here", "the ? operator". */
const BEFORE_A_NOUN = /^(?:an?|the|by|with|or|and|of|using|press|leading|trailing)$/i;

const NAMES: Readonly<Record<string, string>> = {
  ",": "comma",
  ";": "semicolon",
  ":": "colon",
  ".": "full stop",
  "!": "exclamation mark",
  "?": "question mark",
};

/** TeX prints no space after the name of a command. */
function isPrinted(around: ParagraphInPlace, spaced: Span): boolean {
  const { start } = around.paragraph.sourceSpan(spaced);
  return isAsTyped(around, spaced) && !/\\[a-z]+$/i.test(around.source.slice(Math.max(0, start - 40), start));
}

export const findSpacesBeforeMarks: Rule = ({ text }) => [
  ...[...text.matchAll(SPACE_BEFORE_MARK)].flatMap((match) => {
    const { 0: typed, 1: word = "" } = match;
    const [span, mark] = [spanOf(match), typed.slice(-1)];
    if (BEFORE_A_NOUN.test(word)) return [];
    const gap = { start: span.end - 2, end: span.end };
    // Ratios, types and lists of fields set these two apart on purpose.
    const confidence = mark === ":" || (mark === ";" && !SENTENCE_END.test(text)) ? CONFIDENCE.faint : CONFIDENCE.usual;
    const message = `There is a space before the ${NAMES[mark]}`;
    return mistake(span, message, word + mark, (around) => isPrinted(around, gap), confidence);
  }),
  ...[...text.matchAll(SPACE_ON_THE_WRONG_SIDE)].map((match) => {
    const [span, [, word = "", mark, next]] = [spanOf(match), match];
    const message = `The space belongs after the ${NAMES[mark]}`;
    return mistake(span, message, `${word}${mark} ${next}`, (around) => isPrinted(around, span));
  }),
];

export const findSpacesInBrackets: Rule = ({ text }) =>
  [...text.matchAll(SPACE_AFTER_OPENER), ...text.matchAll(SPACE_BEFORE_CLOSER)].map((match) => {
    const span = spanOf(match);
    // A heading with such brackets is a signature, as in "append ( content )".
    const holdsIn = (around: ParagraphInPlace) => isAsTyped(around, span) && around.paragraph.role !== "heading";
    return mistake(span, "There is a space inside the bracket", match[0].replace(" ", ""), holdsIn);
  });

export const findMissingSpaces: Rule = ({ text, wordFacts }) =>
  [...text.matchAll(NO_SPACE_AFTER_MARK)].flatMap((match) => {
    const [span, [, before, mark, after]] = [spanOf(match), match];
    const isWord = (word: string) => (word.length > 1 || /[aAI]/.test(word)) && wordFacts.knows(word.replace("’", "'"));
    const endsSentence = /[.!?]/.test(mark);
    const known = [before, after].filter(isWord).length;
    if (before.length < 2 || after.length < 2 - Number(isWord(after)) || known < (mark === "," ? 1 : 2)) return [];
    if (endsSentence && !/^\p{Lu}/u.test(after)) return [];
    // "http.Client" is a name in code, unless what follows the stop can only start a sentence.
    const mayBeName = mark === "." && wordFacts.clues.languageClue(after) !== "function";
    // "Rocket.Chat" is a name anywhere.
    if (mayBeName && /^\p{Lu}/u.test(before)) return [];
    const gap = { start: span.end - after.length - 1, end: span.end - after.length + 1 };
    // Between the two, only a link or emphasis may open. Other markup may print a space.
    const holdsIn = (around: ParagraphInPlace) =>
      /^.[[*_]*.$/u.test(sourceOf(around, gap)) && !(mayBeName && around.paragraph.role === "comment");
    return mistake(span, `A space is missing after the ${NAMES[mark]}`, `${before}${mark} ${after}`, holdsIn);
  });

export const findDoubledMarks: Rule = ({ text, wordFacts }) =>
  [...text.matchAll(DOUBLED_MARKS)].flatMap((match) => {
    const [span, [, word = "", marks]] = [spanOf(match), match];
    const doubled = { start: span.end - marks.length, end: span.end };
    const isStopOfItsWord = !/\p{L}$/u.test(word) || endsInAbbreviation(text.slice(0, doubled.start + 1), wordFacts);
    if (marks === ".," && isStopOfItsWord) return [];
    // Where the two differ, what follows tells whether the sentence has ended.
    const hasEnded = /^(?:$| \p{Lu})/u.test(text.slice(span.end, span.end + 2));
    const kept = [...marks].find((mark) => (hasEnded ? /[.!?]/ : /[,;]/).test(mark)) ?? marks[0];
    return mistake(span, `"${marks}" has a mark too many`, word + kept, (around) => isAsTyped(around, doubled));
  });
