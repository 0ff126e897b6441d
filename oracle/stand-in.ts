// Takes the place of the manifest, the lexicon and the models. The real ones would hide damage by missing words.

import type { Dictionary } from "../server/src/spelling/dictionary";
import type { Detection, Speller } from "../server/src/spelling/speller";
import { splitWords } from "../server/src/text/words";
import { correct, isMisspelled } from "./misspellings";

export class ModelError extends Error {}

const dictionary: Dictionary = {
  knows: (word) => !isMisspelled(word),
  count: () => 0,
  total: 1,
  isMisspelling: isMisspelled,
  listedFixes: () => new Map(),
  typingCost: () => 0,
  dialects: () => [],
  languageClue: () => "function",
  englishShare: () => 1,
};

export const Lexicon = { open: () => dictionary };

export function resolveModels(folders: readonly string[]) {
  const role = { name: "stand-in", folder: folders.at(-1) };
  return {
    fingerprint: "stand-in",
    thresholds: { low: 0.95, normal: 0.5, high: 0.2 },
    lexicon: "",
    roles: { detector: role, corrector: role, whitespace: role },
  };
}

function detect(paragraph: string): Detection[] {
  return splitWords(paragraph)
    .filter(({ text }) => isMisspelled(text))
    .map(({ start, end }) => ({ start, end, kind: "nonword", confidence: 1 }));
}

export function createSpeller(): Speller & { detectAll(paragraphs: readonly string[]): Promise<Detection[][]> } {
  return {
    detect: async (paragraph) => detect(paragraph),
    detectAll: async (paragraphs) => paragraphs.map(detect),
    suggest: async (paragraph, spans) =>
      spans.map(({ start, end }) => [{ text: correct(paragraph.slice(start, end)), probability: 1 }]),
    review: async () => [],
    repair: async (paragraph) => paragraph,
  };
}
