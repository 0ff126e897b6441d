// What the scorer knows of an edit without the judge.

import { hasInnerCapital, isLower, isTitle, isUpper } from "../../text/casing";
import { PLACEHOLDER } from "../../text/words";
import { LEAST_ODDS, wordAfterArticle } from "../detect/detections";
import { isFirst } from "../grammar/grammar-logits";
import { formsOf } from "../grammar/inflections";
import { fold, UNITS_PER_NAT } from "../lexicon/alphabet";
import { typoCost } from "../lexicon/candidates";
import type { Lexicon } from "../lexicon/lexicon";
import type { Ngrams } from "../lexicon/ngrams";
import { isChecked, type PlacedWord } from "../spaced-words";
import { type CandidateEdit, type DoubtedPlace, mendsSpelling } from "./edits";
import { clamp, type Features } from "./score";

/** The words of a paragraph, and what is known of words in general. */
export interface DoubtContext {
  readonly words: readonly PlacedWord[];
  readonly lexicon: Lexicon;
  readonly ngrams?: Ngrams;
}

/** Added to a sum of counts, so that rare words say nothing either way. */
const SMOOTHING = 3;

/** Counts are given on this scale, so that all features are of about the same size. */
function scaled(count: number): number {
  return Math.log1p(count) / 5;
}

/** The features that all edits at a place share: what the word looks like, and what stands around it. */
export function placeFeatures({ first, last, typed, kind, doubt }: DoubtedPlace, context: DoubtContext): Features {
  const { words, lexicon } = context;
  const [before, after] = [words[first - 1], words[last + 1]];
  const isRare = (word?: PlacedWord) => word !== undefined && isChecked(word.text) && !lexicon.knows(word.text);
  const isForeign = (word?: PlacedWord) => word !== undefined && lexicon.languageClue(word.text) === "foreign";
  const uses = lexicon.count(typed.replaceAll(" ", ""));
  return {
    bias: 1,
    uses: scaled(uses),
    unused: uses === 0,
    recurs: uses < 5000 && words.some((word, at) => at !== first && word.text === typed),
    listedMisspelling: lexicon.isMisspelling(typed),
    letter: typed.length === 1,
    short: typed.length <= 3,
    length: Math.min(typed.length, 12) / 6,
    name: isTitle(typed) && !isFirst(words, first),
    capitals: typed.length > 1 && isUpper(typed),
    camelCase: hasInnerCapital(typed) && !isUpper(typed),
    spacing: kind === "whitespace",
    pieces: first < last,
    afterNumber: /^\d|^%$/.test(before?.text ?? ""),
    afterPlaceholder: before?.text === PLACEHOLDER,
    beforePlaceholder: after?.text === PLACEHOLDER,
    inCompound: (before?.text === "-" && !words[first].spaced) || (after?.text === "-" && !after.spaced),
    touchesSymbol: !words[first].spaced || (after?.spaced === false && !/^[.,;:!?)]/.test(after.text)),
    besideRareWord: isRare(before) || isRare(after),
    besideForeignWord: isForeign(before) || isForeign(after),
    startsSentence: isFirst(words, first),
    fragment: !/[.!?:]/.test(words[words.length - 1].text),
    lowerCaseStart: isLower(words[0].text),
    fewWords: Math.max(0, 1 - words.length / 12),
    bestOdds: Math.max(LEAST_ODDS, ...Object.values(doubt.odds)) / 3,
  };
}

export function editFeatures(edit: CandidateEdit, place: DoubtedPlace, context: DoubtContext): Features {
  const { type, text, odds, share } = edit;
  const detector = { odds: odds / 3, faintOdds: Math.min(odds + 4, 0) / 3 };
  if (text === undefined) return { ...detector, unnamed: 1 };
  const { words } = context;
  return {
    ...detector,
    share: Math.log(Math.max(share, 1e-4)) / 3,
    ...wordRunFeatures(text, place, context),
    ...(mendsSpelling(edit) && rivalFeatures(text, edit, place, context)),
    ...(type === "form" && formFeatures(text.toLowerCase(), place.typed.toLowerCase(), context)),
    ...(type === "plural" && {
      editedUses: scaled(context.lexicon.count(text)),
      known: context.lexicon.knows(place.typed),
    }),
    ...(type === "article" && articleFeatures(text, place, context)),
    ...(type === "missing" && { [`word ${text.split(" ")[0]}`]: 1 }),
    ...((type === "needless" || type === "repeated") && { [`word ${smallWord(place.typed, context)}`]: 1 }),
    ...(type === "preposition" && { [`word ${text}`]: 1, [`typed ${place.typed}`]: 1, lead: (edit.lead ?? 0) / 5 }),
    inParagraph: text.length > 3 && words.some((word) => word.text === text),
  };
}

function smallWord(typed: string, { lexicon }: DoubtContext): string {
  return lexicon.languageClue(typed) === "function" ? typed.toLowerCase() : "other";
}

/** How often the training text has the place beside its neighbours, as typed and as edited. */
function wordRunFeatures(
  text: string,
  { first, last, typed }: DoubtedPlace,
  { words, ngrams }: DoubtContext,
): Features {
  if (!ngrams) return {};
  const texts = (from: number, to: number) => words.slice(Math.max(from, 0), to).map((word) => word.text.toLowerCase());
  const [before, after] = [texts(first - 2, first), texts(last + 1, last + 3)];
  const [old, edited] = [typed, text].map((reading) => {
    const own = reading.toLowerCase().split(" ").filter(Boolean);
    const all = [...before, ...own, ...after];
    const counts = (size: number) => {
      const starts = [...all.keys()].filter(
        (at) => at + size <= all.length && at + size > before.length && at < before.length + own.length,
      );
      return starts.length > 0 ? starts.map((at) => scaled(ngrams.count(all.slice(at, at + size)))) : [0];
    };
    const [pairs, triples] = [counts(2), counts(3)];
    const affinity = ngrams.affinity(before, own, after);
    return {
      opening: ngrams.count([...before.slice(-1), ...own, ...after].slice(0, Math.max(own.length + 1, 2))),
      affinity,
      rarestPair: Math.min(...pairs),
      rarestTriple: Math.min(...triples),
      commonestTriple: Math.max(...triples),
    };
  });
  return {
    affinity: clamp(edited.affinity - old.affinity, 15) / 5,
    // A letter may be a variable, and the training text has a placeholder for most of those.
    ...(typed.length === 1 && {
      variableOverEdit: clamp(ngrams.affinity(before, [PLACEHOLDER], after) - edited.affinity, 15) / 5,
    }),
    // After "sign", the training text has "in to" far more often than "into".
    typedIsUsual: old.opening / (old.opening + edited.opening + SMOOTHING),
    typedRarestPair: old.rarestPair,
    typedRarestTriple: old.rarestTriple,
    typedCommonestTriple: old.commonestTriple,
    rarestPair: edited.rarestPair,
    rarestTriple: edited.rarestTriple,
    commonestTriple: edited.commonestTriple,
  };
}

function rivalFeatures(text: string, { lead = 0 }: CandidateEdit, { typed }: DoubtedPlace, { lexicon }: DoubtContext) {
  const listedCost = lexicon.listedFixes(fold(typed)).get(fold(text));
  const [own, meant] = [typed.toLowerCase(), text.toLowerCase()];
  return {
    lead: clamp(lead, 15) / 5,
    typingCost: Math.min(typoCost(lexicon, typed, text) / UNITS_PER_NAT, 20) / 5,
    listed: listedCost !== undefined,
    listedCost: (listedCost ?? 0) / UNITS_PER_NAT / 5,
    editedUses: scaled(Math.min(...text.split(" ").map((word) => lexicon.count(word)))),
    editedKnown: text.split(" ").every((word) => lexicon.knows(word)),
    isForm: formsOf(own, (word) => lexicon.knows(word)).includes(meant),
    apostrophe: own.replaceAll("'", "") === meant.replaceAll("'", "") && own !== meant,
    sameKey: fold(typed) === fold(text),
    otherInitial: own[0] !== meant[0],
  };
}

function formFeatures(form: string, typed: string, { lexicon }: DoubtContext): Features {
  const ending = (word: string) => /(?:ing|ed|ly|(?<!s)s)$/.exec(word)?.[0] ?? "";
  return { editedUses: scaled(lexicon.count(form)), [`ending ${ending(typed)}>${ending(form)}`]: 1 };
}

function articleFeatures(article: string, { first, typed }: DoubtedPlace, { words, ngrams }: DoubtContext): Features {
  const next = wordAfterArticle(words, first)?.text ?? "";
  const count = (own: string) => scaled(ngrams?.count([own.toLowerCase(), next.toLowerCase()]) ?? 0);
  return {
    fitsFirstLetter: /^[aeiou]/i.test(next) === (article.length === 2),
    beforeAbbreviation: !isLower(next) && !isTitle(next),
    typedBeforeNext: count(typed),
    editedBeforeNext: count(article),
    // Where not even "the" stands before the next word, "a" is hardly an article.
    nextTakesArticle: Math.max(count("the") - scaled(ngrams?.count([next.toLowerCase()]) ?? 0), -2),
  };
}
