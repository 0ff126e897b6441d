// The places in a paragraph at which a writer chooses one of several ways to write a word.

import { hasInnerCapital, isLower } from "../../text/casing";
import type { Span } from "../../text/span";
import { isSpelled, type Word } from "../../text/words";
import type { WordFacts } from "./word-facts";
import { endsSentence, isAllCapitals, isCapitalized, withoutPossessive } from "./word-shapes";

export interface SpellingChoice extends Span {
  /** The same for all ways to write the word. It starts with what is chosen: "dialect", "hyphen" or "case". */
  readonly key: string;
  /** The way that is chosen here. */
  readonly way: string;
}

/** With a hyphen these mean something else ("re-sign"), or are another part of speech ("long-term", "set-up"). */
const HYPHEN_HAS_MEANING =
  /^(?:re(?:sign|cover|creat|form|sort|solv|count|press|serv|lease|sent|mark|present|pair|strict|fus|tir|act|cord|plac|mov|view|call|collect|turn|store|late|port|ference|search|quest|direct)|coop|union|(?:any|some|every|no)(?:one|time|day|way|thing|body)|(?:in|on)to$|maybe|like|into)/;

export function spellingChoices(text: string, words: readonly Word[], wordFacts: WordFacts): SpellingChoice[] {
  const choices: SpellingChoice[] = [];
  const isHyphen = (at: number) =>
    words[at]?.text === "-" && words[at - 1]?.end === words[at].start && words[at + 1]?.start === words[at].end;
  // In a title or at the start of a sentence, a first capital says nothing.
  const isTitle = !words.some(
    (word) => word.text.length > 3 && isLower(word.text) && !/^(?:with|from|into)$/.test(word.text),
  );
  for (const [at, { start, text: typed }] of words.entries()) {
    if (typed.length < 2 || !isSpelled(typed)) continue;
    const word = withoutPossessive(typed);
    const [lower, end] = [word.toLowerCase(), words[at].end - (typed.length - word.length)];
    const isFirst = at === 0 || endsSentence(words[at - 1]);
    const isName = isCapitalized(word) && !isFirst && !isTitle;
    const dialect = wordFacts.dialectChoice(lower);
    if (dialect && !isName) choices.push({ start, end, key: `dialect ${dialect.stem}`, way: dialect.way });

    if (isHyphen(at - 1)) continue;
    if (isHyphen(at + 1)) {
      const second = words[at + 2];
      const pair = `${lower}-${second.text.toLowerCase()}`;
      const isPlain =
        !isName &&
        isSpelled(second.text) &&
        !isHyphen(at + 3) &&
        !hasInnerCapital(word) &&
        !hasInnerCapital(second.text);
      if (isPlain) choices.push(...hyphenChoice({ start, end: second.end }, pair));
      continue;
    }
    if (!isName && !hasInnerCapital(word))
      choices.push(...hyphenChoice({ start, end: words[at].end }, typed.toLowerCase()));
    const isTouched = /[/.@#]$/.test(text.charAt(start - 1)) || /^[/.]\S/.test(text.slice(end, end + 2));
    const showsCase = isLower(word) || hasInnerCapital(word) || isName;
    if (showsCase && !isTouched && !(isTitle && isAllCapitals(word)) && !wordFacts.knows(lower)) {
      choices.push({ start, end, key: `case ${lower}`, way: word });
    }
  }
  return choices;
}

/** The singular and the plural count together. The way is the place of the hyphen, or nothing. */
function hyphenChoice(span: Span, lower: string): SpellingChoice[] {
  const closed = lower.replace("-", "");
  if (closed.length < 5 || HYPHEN_HAS_MEANING.test(closed)) return [];
  const way = lower.includes("-") ? String(lower.indexOf("-")) : "";
  return [{ ...span, key: `hyphen ${closed.replace(/(?<!s)'?s$/, "")}`, way }];
}
