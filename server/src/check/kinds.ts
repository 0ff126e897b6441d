// The table of the kinds of finding.

import type { Sensitivity } from "../spelling/speller";
import { type CertaintyTest, isCertainMisspelling, isCertainRepeat, isCertainSpacing } from "./fixes/certainty";
import { CONFIDENCE as PUNCTUATION } from "./punctuation/mistake";
import { findMistypedApostrophes } from "./rules/apostrophes";
import { findInconsistencies } from "./rules/consistency";
import { findDialectSpellings } from "./rules/dialect";
import { findForbidden } from "./rules/forbidden";
import { findPunctuationMistakes } from "./rules/punctuation";
import { findRepeats } from "./rules/repeated";
import type { Rule } from "./rules/rule";

export interface KindDefinition {
  /** A few words, and a few sentences, for SARIF's list of rules. */
  readonly title: string;
  readonly description: string;
  /** For a detection that brings no message of its own. */
  readonly message: (word: string) => string;
  /** Finds it without a model, alone or beside the detector. */
  readonly rule?: Rule;
  /**
   * What silences it. A listed phrase and the ignore file always do.
   * - terms: any word list, and the terms that the project has taught.
   * - lists: any word list.
   * - ownLists: the writer's own lists. Other checkers' lists say that a word exists, not that it is right here.
   * - names: the writer's own lists, and code or a web address that holds the same word in lower case.
   * - noWordList: nothing else, so a single listed word does not.
   */
  readonly silencedBy: "terms" | "lists" | "ownLists" | "names" | "noWordList";
  /**
   * Where it is not reported.
   * - usualPairs: beside a word that it often stands with in the document.
   * - mentions: where only a part of it is emphasised or quoted, as in "the default *default* is".
   * - fragments: in text that is terse by custom, if it takes a whole sentence to tell.
   * - quotations: in others' words, and in short emphasis.
   * - references: under a heading such as "References".
   */
  readonly exemptIn?: readonly ("usualPairs" | "mentions" | "fragments" | "quotations" | "references")[];
  /** The confidence from which each sensitivity reports it, in place of the detector's thresholds. */
  readonly thresholds?: { readonly [Level in Sensitivity]?: number };
  /** The setting that turns it off. */
  readonly setting?: "grammar" | "punctuation";
  /** Whether it gives way to every finding of another kind that overlaps it. */
  readonly givesWay?: true;
  /** Whether a finding has no other reading than its fix. A kind without this is never fixed unasked. */
  readonly isCertain?: CertaintyTest;
  /** Whether more typing often mends it, so that the editor waits before it underlines one at the cursor. */
  readonly mayBeUnfinished?: true;
  /** What is offered besides its fixes and "ignore here". */
  readonly actions: readonly ("addWord" | "addPhrase" | "fixEverywhere" | "repairSpacing")[];
  /** The title of a fix, where the usual ones do not fit. Both arguments are in quotation marks. */
  readonly fixTitle?: (word: string, fix: string) => string;
}

const TABLE = {
  nonword: {
    title: "A misspelled word",
    description: "The word is in no dictionary or word list, and does not read as a name or a term of the project.",
    message: (word) => `"${word}" looks misspelled`,
    rule: findMistypedApostrophes,
    silencedBy: "terms",
    isCertain: isCertainMisspelling,
    actions: ["addWord", "fixEverywhere"],
  },
  context: {
    title: "A real word in the wrong place",
    description: 'The word exists, but a similar one fits the sentence far better, as in "faster then light".',
    message: (word) => `"${word}" may be the wrong word here`,
    silencedBy: "ownLists",
    exemptIn: ["usualPairs"],
    actions: ["addPhrase"],
  },
  whitespace: {
    title: "A missing or misplaced space",
    description: 'Words have run together, as in "ofthe", or a space stands inside a word.',
    message: (word) => `A space may be missing or misplaced in "${word}"`,
    silencedBy: "terms",
    isCertain: isCertainSpacing,
    actions: ["addWord", "repairSpacing"],
  },
  repeated: {
    title: "A repeated word",
    description: "A word stands twice in a row where the sentence needs it once.",
    message: (words) => `"${words.split(" ")[0]}" is repeated`,
    rule: findRepeats,
    silencedBy: "noWordList",
    exemptIn: ["mentions"],
    isCertain: isCertainRepeat,
    actions: [],
    fixTitle: (_words, word) => `Remove the repeated ${word}`,
  },
  dialect: {
    title: "A spelling from another dialect of English",
    description: 'The word is spelled as in another dialect than the one that the setting "dialect" names.',
    message: (word) => `"${word}" is spelled as in another dialect`,
    rule: findDialectSpellings,
    silencedBy: "lists",
    isCertain: () => true,
    actions: ["addWord"],
  },
  grammar: {
    title: "A wrong form, or a missing or needless word",
    description:
      'A word does not agree with its sentence, as in "two model", or a small word is missing, needless or wrong.',
    message: (word) => `"${word}" may be the wrong form here`,
    silencedBy: "noWordList",
    exemptIn: ["fragments", "usualPairs"],
    setting: "grammar",
    thresholds: { normal: 0 },
    actions: ["addPhrase"],
    fixTitle: (word, fix) => (fix === '""' ? `Remove ${word}` : `Change ${word} to ${fix}`),
  },
  consistency: {
    title: "A word that is written in two ways",
    description:
      "The document or a word list writes this word with other capitals, another hyphen or another dialect's spelling.",
    message: (word) => `"${word}" is written differently elsewhere`,
    rule: findInconsistencies,
    silencedBy: "names",
    exemptIn: ["fragments", "quotations", "references"],
    thresholds: { normal: 0 },
    actions: ["addWord", "fixEverywhere"],
  },
  punctuation: {
    title: "A mistake of punctuation or capitals",
    description:
      "A space is missing or needless beside a mark, a mark is doubled or never closed, or a word has lost its capital.",
    message: (word) => `The punctuation of "${word}" looks wrong`,
    rule: findPunctuationMistakes,
    silencedBy: "ownLists",
    thresholds: { normal: PUNCTUATION.usual, high: PUNCTUATION.faint },
    setting: "punctuation",
    givesWay: true,
    mayBeUnfinished: true,
    actions: [],
    fixTitle: (text, fix) => `Change ${text} to ${fix}`,
  },
  forbidden: {
    title: "A forbidden word",
    description: 'A word list forbids this word or phrase, with an entry that starts with "!".',
    message: (word) => `"${word}" is forbidden by a word list`,
    rule: findForbidden,
    silencedBy: "noWordList",
    thresholds: { low: 0 },
    actions: ["addPhrase", "fixEverywhere"],
  },
  code: {
    title: "A known misspelling in code",
    description: "A name, a string, a code block or a file's name holds a known misspelling that is no word.",
    message: (word) => `"${word}" looks misspelled`,
    silencedBy: "lists",
    actions: ["addWord", "fixEverywhere"],
  },
} satisfies Record<string, KindDefinition>;

export type Kind = keyof typeof TABLE;
export const KINDS: Readonly<Record<Kind, KindDefinition>> = TABLE;

/** At `low`, those with thresholds of their own take part only if they have one for it. */
export function kindsReportedAt(sensitivity: Sensitivity): Kind[] {
  const countsAtLow = ({ thresholds }: KindDefinition) => !thresholds || thresholds.low !== undefined;
  return (Object.keys(KINDS) as Kind[]).filter((kind) => sensitivity !== "low" || countsAtLow(KINDS[kind]));
}
