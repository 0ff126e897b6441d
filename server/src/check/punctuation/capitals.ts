// Words that have lost their capital: at the start of a sentence, and those that always have one.

import { OTHER_LANGUAGES } from "../../prose/languages";
import { capitalised } from "../../text/casing";
import { isQuoted } from "../fixes/quotations";
import type { ParagraphInPlace, Rule } from "../rules/rule";
import type { WordFacts } from "../vocabulary/word-facts";
import { FUNCTION_WORDS } from "../vocabulary/word-shapes";
import { endsInAbbreviation } from "./abbreviations";
import { CONFIDENCE, isAsTyped, mistake, SENTENCE_END, sourceOf, spanOf } from "./mistake";

const PROPER_NAMES = new Set([
  ..."monday tuesday wednesday thursday friday saturday sunday english".split(" "),
  ..."january february april june july september october november december".split(" "),
  ...OTHER_LANGUAGES,
]);
/** A word that stands free in running text, so that it is no part of a name, a key or a value. */
const FREE_WORD = /(?<=^|[\s(])\p{Ll}+(?:['’]\p{Ll}+)?(?=$|\s|[,.;!?)](?:\s|$))/gu;
const AFTER_SENTENCE = /[\p{L}\uFFFC)][.?] $/u;
/** A word that edited text holds at least this often, for each of its words, is no program's name such as "curl". */
const COMMON_SHARE = 2e-5;
/** The pronoun starts a clause. The variable follows a noun or a preposition: "row i", "for each i". */
const BEFORE_A_CLAUSE =
  /(?:^|[.,;:!?(] ?|\b(?:and|but|or|so|as|if|that|which|what|when|where|why|how|because|since|while|then|now|here|also|sometimes|do|did|can|could|should|would|am) )$/i;
const LONE_LETTER = /(?<=^|[\s(])[b-hj-z](?=$|[\s,.)])/;
/** In UTF-16 units: enough to hold a few words. */
const REACH = 40;

export const findLostCapitals: Rule = ({ text, wordFacts }) =>
  [...text.matchAll(FREE_WORD)].flatMap((match) => {
    const [span, word] = [spanOf(match), match[0].replace("’", "'")];
    const before = text.slice(Math.max(0, span.start - REACH), span.start);
    const after = text.slice(span.end, span.end + REACH);
    const found = (message: string, holdsIn = (_: ParagraphInPlace) => true, confidence: number = CONFIDENCE.usual) => {
      const isUsed = (around: ParagraphInPlace) => !around.paragraph.setApart(span) && !isQuoted(text, span);
      return mistake(span, message, capitalised(match[0]), (around) => isUsed(around) && holdsIn(around), confidence);
    };

    if (/^i(?:'|$)/.test(word)) {
      const isPronoun = word !== "i" || isSubject(before, after, text, wordFacts);
      return isPronoun ? found('"I" is written with a capital') : [];
    }
    if (PROPER_NAMES.has(word) && !wordFacts.knows(word) && wordFacts.knows(capitalised(word))) {
      return found(`"${capitalised(word)}" is written with a capital`);
    }
    const message = "The sentence starts in lower case";
    if (span.start === 0) {
      // Any but the commonest words may be the name of what the paragraph describes.
      const confidence = wordFacts.clues.languageClue(word) === "function" ? CONFIDENCE.usual : CONFIDENCE.faint;
      return isOrdinaryWord(word, wordFacts) && SENTENCE_END.test(text) ? found(message, startsAnew, confidence) : [];
    }
    if (
      !AFTER_SENTENCE.test(before) ||
      !isOrdinaryWord(word, wordFacts) ||
      !/^[,:]?(?: [\p{L}\p{N}\uFFFC]|$)/u.test(after)
    )
      return [];
    if (endsInAbbreviation(before.trimEnd(), wordFacts)) return [];
    // Markup after the stop says that no sentence ends there, as "\ " does, or that the word is a name, as a link does.
    const stop = { start: span.start - 2, end: span.end + 1 };
    return found(message, (around) => isAsTyped(around, stop) && around.paragraph.role !== "comment");
  });

/** Whether a lone "i" is the subject of a verb, and no variable. */
function isSubject(before: string, after: string, paragraph: string, wordFacts: WordFacts): boolean {
  const next = /^ (\p{Ll}[\p{Ll}'’]+)/u.exec(after)?.[1].replace("’", "'");
  if (next === undefined || !wordFacts.knows(next)) return false;
  if (/^(?:am|have|don't|haven't|think|thought|believe|hope|guess|know|want|need)$/.test(next)) return true;
  const mayBeVerb =
    /^(?:was|had|can|will|would|should)$/.test(next) || !(next.endsWith("s") || FUNCTION_WORDS.has(next));
  return mayBeVerb && BEFORE_A_CLAUSE.test(before) && !LONE_LETTER.test(paragraph);
}

function isOrdinaryWord(word: string, { knows, dictionary }: WordFacts): boolean {
  return (word.length > 1 || word === "a") && knows(word) && dictionary.count(word) >= COMMON_SHARE * dictionary.total;
}

/** Whether a paragraph of running text follows a finished one, with no formula, code or other block between them. */
function startsAnew(around: ParagraphInPlace): boolean {
  const { source, paragraph, preceding } = around;
  if (paragraph.role !== "text" || !/^\p{Ll}/u.test(sourceOf(around, { start: 0, end: 1 }))) return false;
  if (!preceding) return !/\S/.test(source.slice(0, paragraph.span.start));
  const isFinished = preceding.role === "heading" || (preceding.role === "text" && SENTENCE_END.test(preceding.text));
  return isFinished && /^[\s=~}-]*\n$/.test(source.slice(preceding.span.end, paragraph.span.start));
}
