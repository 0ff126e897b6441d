import { applyEdits, type Edit, overlaps, type Span } from "../text/span";
import type { Mistake } from "./correct/ranking";
import { rankForms } from "./grammar/rank-forms";
import { Loader } from "./loading/loader";
import type { ModelSet } from "./loading/model-set";
import type { Runtime } from "./runtime";
import { isChecked, splitSpacedWords } from "./spaced-words";
import type { Detection, DetectionJob, Job, Speller, Suggestion } from "./speller";

const DEFAULT_BEAM = 4;
/** About how often the whitespace model is right where it agrees with the detector. */
const RESPACED_PROBABILITY = 0.8;

/** A speller whose models run in this process. */
export interface LocalSpeller extends Speller {
  /** As `detect` on each, but faster. */
  detectAll(paragraphs: readonly string[], job?: DetectionJob): Promise<Detection[][]>;
}

export function createSpeller(models: ModelSet, runtime: Runtime): LocalSpeller {
  const load = new Loader(models.roles, runtime);
  const detectAll: LocalSpeller["detectAll"] = async (paragraphs, job) => {
    const [detector, screen] = await Promise.all([load.detector(), job?.unscreened ? undefined : load.screen()]);
    return detector.detect(paragraphs, screen, job?.signal);
  };
  return {
    detectAll,

    async detect(paragraph, job) {
      return (await detectAll([paragraph], job))[0];
    },

    async suggest(paragraph, spans, job) {
      const misspelled = spans.filter((span) => !span.isForm);
      const suggestions = await respell(load, paragraph, misspelled, job);
      const words = splitSpacedWords(paragraph);
      for (const [place, span] of spans.entries()) {
        if (!span.isForm) continue;
        job?.signal?.throwIfAborted();
        const { detector } = models.roles;
        const index = words.findIndex((word) => overlaps(word, span));
        // The network that found the wrong form ranks the others, whichever corrector is in use.
        const forms =
          detector.kind === "ranker" && index >= 0 ? await rankForms(await load.encoder(detector), words, index) : [];
        suggestions.splice(place, 0, withApostrophes(forms, paragraph, span));
      }
      return suggestions;
    },

    async repair(paragraph, job) {
      return applyEdits(paragraph, await (await load.whitespace()).edits(paragraph, job?.signal));
    },
  };
}

async function respell(
  load: Loader,
  paragraph: string,
  spans: readonly Span[],
  job?: Job & { readonly beam?: number },
) {
  const words = splitSpacedWords(paragraph);
  const mistakes = spans.map((span): Mistake | undefined => {
    const first = words.findIndex((word) => overlaps(word, span));
    const last = words.findLastIndex((word) => overlaps(word, span));
    const texts = words.slice(first, last + 1).map(({ text }) => text);
    return first >= 0 && texts.every(isChecked) && isChecked(texts.join("")) ? { first, last } : undefined;
  });
  const spelled = mistakes.filter((mistake) => mistake !== undefined);
  const beam = job?.beam ?? DEFAULT_BEAM;
  const ranked = spelled.length > 0 ? await (await load.corrector()).suggest(words, spelled, beam, job?.signal) : [];
  const edits = spelled.length < spans.length ? await (await load.whitespace()).edits(paragraph, job?.signal) : [];
  return mistakes.map((mistake, index) =>
    mistake
      ? withApostrophes(ranked[spelled.indexOf(mistake)], paragraph, spans[index])
      : respaced(paragraph, spans[index], edits),
  );
}

/** Curly where the word or, failing that, its paragraph has them so. */
function withApostrophes(suggestions: Suggestion[], paragraph: string, span: Span): Suggestion[] {
  const [apostrophe] =
    /['’]/.exec(paragraph.slice(span.start, span.end)) ?? /(?<=\p{L})['’](?=\p{L})/u.exec(paragraph) ?? "'";
  return suggestions.map(({ text, probability }) => ({ text: text.replaceAll("'", apostrophe), probability }));
}

/** For a span with punctuation in it, only the spaces can be mended. */
function respaced(paragraph: string, span: Span, edits: readonly Edit[]): Suggestion[] {
  const own = edits
    .filter(({ start, end }) => start >= span.start && end <= span.end)
    .map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text }));
  const text = applyEdits(paragraph.slice(span.start, span.end), own);
  return own.length > 0 ? [{ text, probability: RESPACED_PROBABILITY }] : [];
}
