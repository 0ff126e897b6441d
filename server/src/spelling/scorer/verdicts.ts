// From the scorer's probabilities to detections.

import { isChecked, splitSpacedWords } from "../spaced-words";
import { type Detection, isSpelling, MOST_SUGGESTIONS } from "../speller";
import { type CandidateEdit, type DoubtedPlace, type EditType, mendsSpelling } from "./edits";
import type { ScorerWeights } from "./schema";
import { byText, type Choice, type Option, score, total } from "./score";

/** At `normal` a finding is likelier right than wrong. Proofreading is also for text that is full of misspellings. */
const SHOWN = { normal: 0.5, high: { spelling: 0.02, grammar: 0.15 } };
/** A fix is offered from this probability on, given that the place is wrong. */
const LEAST_PROBABILITY = 0.01;
/** Doubts within this many words of each other are mostly two ways to mend one error of grammar. */
const ONE_ERROR = 2;
/** Errors are dense from this number and this share of a paragraph's words on. */
const DENSE = { errors: 2, share: 0.08 };

const MESSAGES: Partial<Record<EditType, (typed: string, fix: string) => string>> = {
  article: (typed, fix) => `The next word takes "${fix.toLowerCase()}", not "${typed.toLowerCase()}"`,
  plural: (_typed, fix) => `"${fix}" hardly ever takes an "s"`,
  missing: (typed) => `A word may be missing before "${typed}"`,
  needless: (typed) => `"${typed}" may be one word too many here`,
  preposition: (typed) => `"${typed}" may be the wrong preposition here`,
};

type EditChoice = Choice<Option & CandidateEdit> & { readonly place: DoubtedPlace };

/**
 * The scorer's probabilities hold for edited text, and the judge cannot read text that is dense with errors. There the
 * detector's own doubts about spelling stand, from the `least` confidence on.
 */
export function keptFromDetector(paragraph: string, detections: readonly Detection[], least: number): Detection[] {
  const sure = detections.filter((detection) => !detection.doubt && !detection.sensitivity).length;
  if (sure < DENSE.errors) return [];
  if (sure < DENSE.share * splitSpacedWords(paragraph).filter(({ text }) => isChecked(text)).length) return [];
  return detections.flatMap(({ doubt, ...detection }) =>
    doubt && isSpelling(detection) && detection.confidence >= least ? detection : [],
  );
}

/** The detections that any sensitivity shows, and one for each repeat, since the rule for those has to know. */
export function decide(choices: readonly EditChoice[], weights: ScorerWeights): Detection[] {
  const found = choices.flatMap((choice) => {
    const detection = detectionOf(choice, weights);
    return detection ? { detection, at: choice.place.first } : [];
  });
  const yields = ({ detection, at }: (typeof found)[number]) =>
    detection.kind === "grammar" &&
    found.some(
      (other) =>
        Math.abs(other.at - at) <= ONE_ERROR &&
        other.detection.kind !== "repeated" &&
        other.detection.confidence > detection.confidence,
    );
  return found.filter((one) => !yields(one)).map(({ detection }) => detection);
}

function detectionOf({ place, options, judged }: EditChoice, weights: ScorerWeights): Detection | undefined {
  const scored = score(judged ? weights.judged : weights.alone, judged ?? options, true);
  const [confidence, ranked] = [total(scored), byText(scored)];
  if (ranked.length === 0) return undefined;
  const { type, text } = ranked[0].option;
  const least = SHOWN.high[mendsSpelling(ranked[0].option) ? "spelling" : "grammar"];
  const isNormal = confidence >= SHOWN.normal && type !== "preposition";
  const sensitivity = isNormal ? "normal" : "high";
  const common = { start: place.start, end: place.end, confidence, sensitivity } as const;
  if (place.kind === "repeated") return { ...common, kind: "repeated" };
  if (confidence < least) return undefined;
  // The corrector searches further for what a non-word stands for.
  if (type === "nonword" || type === "whitespace") return { ...common, kind: type };
  if (text === undefined) return { ...common, kind: "context" };
  const fixes = ranked
    .flatMap(({ option, probability }) =>
      option.text === undefined ? [] : { text: option.text, probability: probability / confidence },
    )
    .filter(({ probability }) => probability >= LEAST_PROBABILITY)
    .slice(0, MOST_SUGGESTIONS);
  if (type === "context") return { ...common, kind: type, fixes };
  const message = MESSAGES[type]?.(place.typed, text);
  return {
    ...common,
    kind: "grammar",
    fixes,
    needsSentence: type !== "article" && type !== "plural",
    ...(message && { message }),
  };
}
