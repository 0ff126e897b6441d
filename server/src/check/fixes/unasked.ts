// Which findings `fix` and fix-all may mend. Each needs positive evidence; all else is left to the writer.

import { sentenceLanguages } from "../../spelling/language";
import { splitSpacedWords } from "../../spelling/spaced-words";
import { overlaps, type Span } from "../../text/span";
import { plain } from "../../text/words";
import type { Finding, Fix } from "../finding";
import { KINDS } from "../kinds";
import type { Vocabulary } from "../vocabulary/vocabulary";
import type { WordFacts } from "../vocabulary/word-facts";
import { endsSentence, isCapitalized } from "../vocabulary/word-shapes";
import type { FixGuard } from "./guard";
import { isQuoted } from "./quotations";

/** The finding's confidence and the first suggestion's probability both have to reach these. */
const CONFIDENT = { confidence: 0.8, probability: 0.95 };
const ABOUT_SPELLING =
  /\b(?:typos?|mis-?spel\w*|spell(?:ing|ings|ed|s|check\w*)?|spelt|sic|autocorrect\w*|did you mean)\b/i;
/** What may touch a word of running text. Anything else makes it part of a name, a path or a pattern. */
const MAY_PRECEDE = /(?:^|[\s(—–]|\p{L}{2}-)$/u;
const MAY_FOLLOW = /^(?:$|[\s—–]|[.,;:!?)]+(?:$|[\s\uFFFC])|-\p{L}{2})/u;
/** In UTF-16 units: how far the other half of "wrong → right" is looked for in the source line. */
const PAIR_REACH = 40;

/** What the document and its project say for or against an unattended fix. */
export interface FixEvidence {
  readonly vocabulary: Pick<Vocabulary, "isNamed">;
  readonly guard: FixGuard;
}

/** Whether the finding is sure, and stands in the writer's own English prose. It needs no model. */
export function isOwnProse(finding: Finding, evidence: FixEvidence, wordFacts: WordFacts): boolean {
  const { kind, confidence, paragraph, detection } = finding;
  const { text, role } = paragraph;
  if (!KINDS[kind].isCertain || confidence < CONFIDENT.confidence || !evidence.guard.isEnglishProse(finding))
    return false;
  if (paragraph.quoted || paragraph.setApart(detection) || isQuoted(text, detection)) return false;
  if (!MAY_PRECEDE.test(text.slice(Math.max(0, detection.start - 3), detection.start))) return false;
  if (!MAY_FOLLOW.test(text.slice(detection.end, detection.end + 8)) || ABOUT_SPELLING.test(text)) return false;
  if (isInSlug(text, detection)) return false;

  const words = splitSpacedWords(text);
  const first = words.findIndex((word) => overlaps(word, detection));
  const last = words.findLastIndex((word) => overlaps(word, detection));
  const own = words.slice(first, last + 1).map((word) => word.text);
  if (own.some((word) => evidence.vocabulary.isNamed(word))) return false;
  // A word alone in a cell or an item is an entry of a list, and no sentence speaks against it.
  const isAlone = !words.some((word, at) => (at < first || at > last) && /\p{L}/u.test(word.text));
  if (isAlone && role !== "heading") return false;
  // Even at the start of a sentence, a word that is spelled right in some dialect may be a name, as "Grey" is.
  const isCapitalByPlace = first === 0 || endsSentence(words[first - 1]) || role === "heading";
  const isName = isCapitalized(own[0]) && (!isCapitalByPlace || (own.length === 1 && wordFacts.knows(own[0])));
  const neighbours = [words[first - 1], words[last + 1]].flatMap((word) => word?.text ?? []);
  if (isName || neighbours.some((word) => wordFacts.clues.languageClue(word) === "foreign")) return false;
  return !/foreign/i.test(sentenceLanguages(wordFacts.clues, words)[first]);
}

/** Whether hyphens join the word to more than a compound has: to two other words, or to code, a path or an address. */
function isInSlug(text: string, { start, end }: Span): boolean {
  const leading = /\S*$/.exec(text.slice(Math.max(0, start - PAIR_REACH), start))?.[0];
  const trailing = /^\S*/.exec(text.slice(end, end + PAIR_REACH))?.[0];
  return /-.*-|[^\p{L}(—–].*-$|^-.*[^\p{L}.,;:!?)]/u.test(`${leading}${trailing}`.replace(/[.,;:!?)]+$/, ""));
}

/** Whether nothing but this fix can have been meant. */
export function isOnlyReading(source: string, finding: Finding, fix: Fix, wordFacts: WordFacts): boolean {
  const { kind, confidence, paragraph, detection, start, end } = finding;
  if (fix.probability < CONFIDENT.probability || fix.edits.length === 0) return false;
  // In "recieve → receive", or a table's row, the two spellings are set side by side.
  const leading = source.slice(Math.max(0, start - PAIR_REACH), start).toLowerCase();
  const trailing = source.slice(end, end + PAIR_REACH).toLowerCase();
  const link = String.raw`(?:[^\p{L}\n.]+|\P{L}*\b(?:to|as|for|not|or|vs|versus|instead of|should be)\b\P{L}*)`;
  const right = fix.text.toLowerCase().replace(/[^\p{L} ]/gu, ".");
  const isPair =
    // These patterns are slow to compile, and are seldom needed.
    `${leading} ${trailing}`.includes(right.split(".")[0]) &&
    (new RegExp(`^${link}${right}\\b`, "u").test(trailing) || new RegExp(`\\b${right}${link}$`, "u").test(leading));
  if (isPair && kind !== "repeated") return false;
  const before =
    splitSpacedWords(paragraph.text.slice(Math.max(0, detection.start - PAIR_REACH), detection.start)).at(-1)?.text ??
    "";
  return (
    KINDS[kind].isCertain?.({ word: plain(finding.word), fix: plain(fix.text), confidence, before }, wordFacts) ?? false
  );
}
