// The second opinion on a paragraph's doubts: their edits, the judge's reading of the likeliest, and the scorer's choice.

import { overlaps, type Span } from "../../text/span";
import type { Judge } from "../judge/judge";
import type { Lexicon } from "../lexicon/lexicon";
import type { Ngrams } from "../lexicon/ngrams";
import { type PlacedWord, splitSpacedWords } from "../spaced-words";
import type { Detection, ReviewJob, Sensitivity } from "../speller";
import { type CandidateEdit, type DoubtedPlace, editsAt, mendsSpelling } from "./edits";
import { type DoubtContext, editFeatures, placeFeatures } from "./features";
import { readingsOf, withJudgement } from "./judge-features";
import { proposePrepositions } from "./proposals";
import type { ScorerWeights } from "./schema";
import { byText, type Choice, type Option, score, shortlist, total } from "./score";
import { decide, keptFromDetector } from "./verdicts";

/** The judge is asked about a doubt that the scorer alone finds at least this likely to be an error. */
const WORTH_JUDGING = { normal: 0.04, high: 0.01 };

export interface Scorer {
  readonly weights: ScorerWeights;
  readonly ngrams?: Ngrams;
  /** Loads the judge, if it is installed. */
  judge(): Promise<Judge | undefined>;
}

export type EditOption = Option & CandidateEdit;
export type DoubtChoice = Choice<EditOption> & { readonly place: DoubtedPlace };

export class Reviewer {
  constructor(
    private readonly scorer: Scorer,
    private readonly lexicon: Lexicon,
    private readonly thresholds: Readonly<Record<Sensitivity, number>>,
  ) {}

  async review(paragraph: string, detections: readonly Detection[], job: ReviewJob = {}): Promise<Detection[]> {
    const kept = keptFromDetector(paragraph, detections, this.thresholds[job.sensitivity ?? "normal"]);
    const open = detections.filter((detection) => !kept.some((other) => other.start === detection.start));
    const choices = await this.choices(paragraph, [...open, ...kept], job);
    return [...kept, ...decide(choices, this.scorer.weights)].sort((a, b) => a.start - b.start);
  }

  /** All that the scorer goes by, which is also what it is fitted on. */
  async choices(paragraph: string, detections: readonly Detection[], job: ReviewJob, least?: number) {
    const context = { words: splitSpacedWords(paragraph), lexicon: this.lexicon, ngrams: this.scorer.ngrams };
    const choices = (await this.edits(paragraph, detections, context, job)).flatMap(({ place, edits }) => {
      const shared = placeFeatures(place, context);
      const options = edits
        .filter((edit) => !job.spellingOnly || mendsSpelling(edit))
        .map((edit) => ({ ...edit, features: { ...shared, ...editFeatures(edit, place, context) } }));
      return options.length > 0 ? { place, options } : [];
    });
    least ??= WORTH_JUDGING[job.sensitivity === "high" ? "high" : "normal"];
    return this.judged(paragraph, choices, least, job.signal);
  }

  private async edits(paragraph: string, detections: readonly Detection[], context: DoubtContext, job: ReviewJob) {
    const { words } = context;
    const judge = job.sensitivity === "high" && !job.spellingOnly ? await this.scorer.judge() : undefined;
    const proposed = judge && (await proposePrepositions(judge, paragraph, context, job.signal));
    const doubted = detections.flatMap(({ doubt, kind, ...span }) =>
      doubt ? { ...wordsAt(words, span), kind, doubt } : [],
    );
    const undoubted = [...(proposed?.keys() ?? [])]
      .filter((at) => !detections.some((detection) => overlaps(detection, words[at])))
      .map(
        (at): DoubtedPlace => ({
          ...wordsAt(words, words[at]),
          kind: "grammar",
          doubt: { odds: {}, rivals: [], missing: [] },
        }),
      );
    return [...doubted, ...undoubted]
      .sort((a, b) => a.start - b.start)
      .map((place) => {
        const proposals = place.first === place.last ? proposed?.get(place.first) : undefined;
        return { place, edits: [...editsAt(place, words, this.lexicon), ...(proposals ?? [])] };
      });
  }

  private async judged(paragraph: string, choices: readonly DoubtChoice[], least: number, signal?: AbortSignal) {
    const asked = choices.flatMap((choice) => {
      const scored = score(this.scorer.weights.alone, choice.options, true);
      const { start, end, typed } = choice.place;
      // Where no likely edit has a text, the judge has nothing to compare, and can only say that the word is rare.
      if (total(scored) < least || byText(scored)[0].option.text === undefined) return [];
      return { choice, start, end, candidates: readingsOf(typed, shortlist(scored), this.lexicon) };
    });
    const judge = asked.length > 0 ? await this.scorer.judge() : undefined;
    const places = asked.map(({ start, end, candidates }) => ({ start, end, candidates }));
    const answers = (await judge?.score(paragraph, places, signal)) ?? [];
    return choices.map((choice): DoubtChoice => {
      const at = asked.findIndex((own) => own.choice === choice);
      return answers[at]
        ? { ...choice, judged: withJudgement(choice.options, asked[at].candidates, answers[at]) }
        : choice;
    });
  }
}

function wordsAt(words: readonly PlacedWord[], { start, end }: Span) {
  const first = words.findIndex((word) => word.start === start);
  const last = words.findIndex((word) => word.end === end);
  const texts = words.slice(first, last + 1).map(({ text }) => text);
  return { start, end, first, last, typed: texts.join(" ") };
}
