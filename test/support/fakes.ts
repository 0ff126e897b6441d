import type { Dictionary, DictionaryDialect } from "../../server/src/spelling/dictionary";
import type { Detection, Job, Speller, Suggestion } from "../../server/src/spelling/speller";
import type { Span } from "../../server/src/text/span";
import { splitWords } from "../../server/src/text/words";

export const FAKE_MODELS = { fingerprint: "fake", thresholds: { low: 0.95, normal: 0.5, high: 0.2 } };

type Mistake = readonly [kind: Detection["kind"], correction: string, confidence: number];

/** What the fake models object to, in any case. A bracket marks the wrong part of a phrase. */
const MISTAKES: Record<string, Mistake> = {
  recieve: ["nonword", "receive", 0.99],
  seperate: ["nonword", "separate", 0.99],
  definately: ["nonword", "definitely", 0.99],
  teh: ["nonword", "the", 0.99],
  colr: ["nonword", "color", 0.99],
  nesasery: ["nonword", "necessary", 0.99],
  wrold: ["nonword", "world", 0.7],
  absente: ["nonword", "absent", 0.25],
  "faster [then]": ["context", "than", 0.99],
  "[form] the": ["context", "from", 0.7],
  "[casual] inference": ["context", "causal", 0.7],
  "[affect] of": ["context", "effect", 0.3],
  "[stent] was": ["context", "stint", 0.25],
  "[world] was": ["context", "word", 0.25],
  ofthe: ["whitespace", "of the", 0.99],
  "exper iment": ["whitespace", "experiment", 0.99],
};

/** Words that the fake detector doubts. The review finds the first wrong, and the second right. */
const DOUBTS = /\b(?:stationery(?= train)|lead(?= pipe))\b/g;

/** Any word that holds one of these is in no dictionary, and is doubted without a suggestion. */
const JARGON = /zorb|kuber|frobn|qx/i;
const JARGON_CONFIDENCE = 0.7;

const MISSPELLINGS = new Set(["recieve", "seperate", "definately", "teh"]);
const NON_WORDS = new Set([...Object.keys(MISTAKES), "exper", "iment"]);
const COMMON = new Set("the of from world color receive separate".split(" "));

const ONLY_IN: Record<string, DictionaryDialect[]> = {
  color: ["us"],
  colors: ["us"],
  colour: ["gb", "ca"],
  colours: ["gb", "ca"],
  center: ["us"],
  centre: ["gb", "ca"],
  labor: ["us"],
  labour: ["gb", "ca"],
  organize: ["us", "ca"],
  organise: ["gb"],
  analyze: ["us", "ca"],
  analyse: ["gb"],
};

/** Knows every word but the fake mistakes and jargon. */
export const fakeDictionary: Dictionary = {
  knows: (word) => !NON_WORDS.has(word.toLowerCase()) && !JARGON.test(word),
  count: (word) => (COMMON.has(word.toLowerCase()) ? 1000 : 0),
  isMisspelling: (word) => MISSPELLINGS.has(word.toLowerCase()),
  listedFixes: (word) => new Map(MISSPELLINGS.has(word) ? [[MISTAKES[word][1], 0]] : []),
  typingCost: () => 0,
  languageClue(word) {
    if (/^(?:der|das|und|ist|nicht)$/i.test(word)) return "foreign";
    if (/^(?:the|of|and|is|it|we|in|to)$/i.test(word)) return "function";
    return fakeDictionary.knows(word) ? "english" : "none";
  },
  englishShare: () => 0,
  total: 1e6,
  dialects: (word) => ONLY_IN[word] ?? [],
};

interface Call {
  readonly model: "detect" | "review" | "suggest" | "repair";
  readonly paragraph: string;
  readonly priority: Job["priority"];
}

/** Finds the mistakes above, and records what it is asked. */
export class FakeSpeller implements Speller {
  readonly calls: Call[] = [];
  /** Awaited before each answer, for a test to hold it back or to fail it. */
  before: (call: Call) => Promise<void> | void = () => {};

  /** The paragraphs that one model was given, in order. */
  asked(model: Call["model"]): string[] {
    return this.calls.filter((call) => call.model === model).map((call) => call.paragraph);
  }

  async detect(paragraph: string, job?: Job): Promise<Detection[]> {
    await this.record("detect", paragraph, job);
    const jargon = splitWords(paragraph)
      .filter((word) => JARGON.test(word.text))
      .map(({ start, end }): Detection => ({ start, end, kind: "nonword", confidence: JARGON_CONFIDENCE }));
    const detections = mistakesIn(paragraph).map(({ start, end, kind, confidence }) => ({
      start,
      end,
      kind,
      confidence,
    }));
    const doubts = Array.from(paragraph.matchAll(DOUBTS), ({ 0: word, index }): Detection => {
      const doubt = { odds: { spelling: 0 }, rivals: [], missing: [] };
      return { start: index, end: index + word.length, kind: "context", confidence: 0.5, doubt };
    });
    return [...detections, ...jargon, ...doubts].sort((a, b) => a.start - b.start);
  }

  async review(paragraph: string, detections: readonly Detection[], job?: Job): Promise<Detection[]> {
    const doubts = detections.filter(({ doubt }) => doubt);
    if (doubts.length > 0) await this.record("review", paragraph, job);
    const fixes = [{ text: "stationary", probability: 1 }];
    return doubts
      .filter(({ start, end }) => paragraph.slice(start, end) === "stationery")
      .map(({ start, end, kind }) => ({ start, end, kind, confidence: 0.99, sensitivity: "normal", fixes }));
  }

  async suggest(paragraph: string, spans: readonly Span[], job?: Job): Promise<Suggestion[][]> {
    await this.record("suggest", paragraph, job);
    const mistakes = mistakesIn(paragraph);
    return spans.map((span) => {
      const text = mistakes.find(({ start }) => start === span.start)?.correction;
      return text ? [{ text, probability: 0.99 }] : [];
    });
  }

  async repair(paragraph: string, job?: Job): Promise<string> {
    await this.record("repair", paragraph, job);
    return paragraph.replaceAll("ofthe", "of the").replaceAll("exper iment", "experiment");
  }

  private async record(model: Call["model"], paragraph: string, job?: Job): Promise<void> {
    const call = { model, paragraph, priority: job?.priority };
    this.calls.push(call);
    await this.before(call);
    job?.signal?.throwIfAborted();
  }
}

function mistakesIn(paragraph: string) {
  return Object.entries(MISTAKES).flatMap(([phrase, [kind, word, confidence]]) => {
    const pattern = phrase.includes("[") ? phrase.replace(/(.*)\[(.*)\](.*)/, "(?<=$1)$2(?=$3)") : phrase;
    return Array.from(paragraph.matchAll(new RegExp(`\\b${pattern}\\b`, "gi")), ({ 0: text, index }) => ({
      start: index,
      end: index + text.length,
      kind,
      confidence,
      correction: /^[A-Z]/.test(text) ? word.charAt(0).toUpperCase() + word.slice(1) : word,
    }));
  });
}
