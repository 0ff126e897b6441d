import { applyEdits, type Edit, overlaps, type Span } from "../text/span";
import { withApostrophes } from "./correct/apostrophes";
import type { Mistake } from "./correct/ranking";
import { Loader } from "./loading/loader";
import type { ModelSet } from "./loading/model-set";
import type { Runtime } from "./runtime";
import { isChecked, splitSpacedWords } from "./spaced-words";
import type { Detection, DetectionJob, Speller, Suggestion, SuggestionJob } from "./speller";

/** The probability given to a repair of spaces: about how often one is right at a place that the detector has flagged. */
const RESPACED_PROBABILITY = 0.8;

/** A speller whose models run in this process. */
export interface LocalSpeller extends Speller {
  /** As `detect` on each, but faster. */
  detectAll(paragraphs: readonly string[], job?: DetectionJob): Promise<Detection[][]>;
}

export function createSpeller(models: ModelSet, runtime: Runtime): LocalSpeller {
  const load = new Loader(models.roles, runtime);
  const detectAll: LocalSpeller["detectAll"] = async (paragraphs, job) => {
    const [detector, screen] = await Promise.all([
      load.detector(),
      job?.sensitivity === "high" ? undefined : load.screen(),
    ]);
    return detector.detect(paragraphs, screen, job);
  };
  return {
    detectAll,

    async detect(paragraph, job) {
      return (await detectAll([paragraph], job))[0];
    },

    async review(paragraph, detections, job) {
      const reviewed = await (await load.reviewer()).review(paragraph, detections, job);
      return reviewed.map((one) => (one.fixes ? { ...one, fixes: withApostrophes(one.fixes, paragraph, one) } : one));
    },

    suggest: (paragraph, spans, job) => respell(load, paragraph, spans, job),

    async repair(paragraph, job) {
      return applyEdits(paragraph, await (await load.whitespace()).edits(paragraph, job?.signal));
    },
  };
}

async function respell(load: Loader, paragraph: string, spans: readonly Span[], job?: SuggestionJob) {
  const words = splitSpacedWords(paragraph);
  const mistakes = spans.map((span): Mistake | undefined => {
    const first = words.findIndex((word) => overlaps(word, span));
    const last = words.findLastIndex((word) => overlaps(word, span));
    const texts = words.slice(first, last + 1).map(({ text }) => text);
    return first >= 0 && texts.every(isChecked) && isChecked(texts.join("")) ? { first, last } : undefined;
  });
  const spelled = mistakes.filter((mistake) => mistake !== undefined);
  const ranked = spelled.length > 0 ? await (await load.corrector()).suggest(words, spelled, job ?? {}) : [];
  const edits = spelled.length < spans.length ? await (await load.whitespace()).edits(paragraph, job?.signal) : [];
  return mistakes.map((mistake, index) =>
    mistake
      ? withApostrophes(ranked[spelled.indexOf(mistake)], paragraph, spans[index])
      : respaced(paragraph, spans[index], edits),
  );
}

/** For a span with punctuation in it, only the spaces can be mended. */
function respaced(paragraph: string, span: Span, edits: readonly Edit[]): Suggestion[] {
  const own = edits
    .filter(({ start, end }) => start >= span.start && end <= span.end)
    .map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text }));
  const text = applyEdits(paragraph.slice(span.start, span.end), own);
  return own.length > 0 ? [{ text, probability: RESPACED_PROBABILITY }] : [];
}
