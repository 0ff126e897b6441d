import { only, type Rule } from "./rule";

const CONFIDENCE = 0.95;
/** The keys beside the apostrophe, and the accents that look like it. */
const WRONG_KEY = /(?<![\p{L}\p{N}])(\p{L}+)[;´"`](t|s|re|ve|ll|d|m)(?![\p{L}\p{N}=])/gu;
const TOO_LATE = /(?<![\p{L}\p{N}'‘’])(\p{L}+n)t(['’])(?![\p{L}\p{N}])/gu;

/** Contractions whose apostrophe was mistyped ("doesn;t") or came a letter late ("dont'"). */
export const findMistypedApostrophes: Rule = ({ text, wordFacts: { dictionary } }) => {
  const mended = (match: RegExpExecArray, fix: string) =>
    dictionary.knows(fix.replace("’", "'"))
      ? [{ start: match.index, end: match.index + match[0].length, confidence: CONFIDENCE, fixes: only(fix) }]
      : [];
  // In `the "if"s`, the mark closes a quotation.
  const closes = ({ 0: word, index }: RegExpExecArray) =>
    /["`]/.test(word) && /["`]/.test(text.slice(Math.max(0, index - 80), index));
  // "cant'" may be a word that ends a quotation.
  const isWord = (match: RegExpExecArray) =>
    dictionary.knows(`${match[1]}t`) && /(?:^|\s)['‘]/.test(text.slice(0, match.index));
  return [
    ...[...text.matchAll(WRONG_KEY)].flatMap((match) =>
      closes(match) ? [] : mended(match, `${match[1]}'${match[2]}`),
    ),
    ...[...text.matchAll(TOO_LATE)].flatMap((match) => (isWord(match) ? [] : mended(match, `${match[1]}${match[2]}t`))),
  ];
};
