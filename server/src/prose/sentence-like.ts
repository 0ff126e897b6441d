/** In UTF-16 units: the start of a text is enough to judge it by. */
const SAMPLE = 400;
const PLAIN_WORD = /^[("'“‘]*\p{L}[\p{Ll}\p{M}]*(?:[-'’]\p{L}+)*[)"'”’.,;:!?]*$|^\p{Lu}{2,}s?[.,;:]?$/u;
const SMALL_WORD = /\b(?:the|an?|of|to|is|are|be|that|this|with|for|and|in) \p{L}{2}/u;
const SIGN_OF_CODE = /\s(?:[=:+-]?=|[-=]>|-->|&&|\|\|)\s|[{};]$/;
/** Running text also holds numbers and names, but less than this share of it is anything other than plain words. */
const MOST_OTHER_TOKENS = 0.35;

/** Whether text that markup we do not know holds is words, and not code or data. Its inline markup must be gone. */
export function isSentenceLike(text: string): boolean {
  const sample = text.slice(0, SAMPLE).trim();
  const tokens = sample.split(/\s+/);
  const words = tokens.filter((token) => PLAIN_WORD.test(token));
  if (words.length < 3 || words.length < (1 - MOST_OTHER_TOKENS) * tokens.length) return false;
  return !SIGN_OF_CODE.test(sample) && (/^[("'“‘]*\p{Lu}|[.!?]$/u.test(sample) || SMALL_WORD.test(sample));
}
