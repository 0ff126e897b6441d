import { isForeign, sentenceLanguages } from "../language";
import type { DetectorModel } from "../loading/manifest";
import { type SpacedWord, splitSpacedWords, type WordRange } from "../spaced-words";
import type { Detection, DetectionJob } from "../speller";
import type { WordLogits } from "../word-logits";
import { Detections } from "./detections";
import { type DetectorNetwork, type Passage, readPassages } from "./passages";
import type { Screen } from "./screen";

const UNREAD: WordLogits = { wrong: -Infinity, merged: -Infinity, gap: -Infinity };
/** For a word that the screen has cleared. It is English, so its article may still be doubted. */
const CLEARED: WordLogits = { ...UNREAD, grammar: [-Infinity, -Infinity] };

export class Detector {
  constructor(
    private readonly model: DetectorModel,
    private readonly network: DetectorNetwork,
  ) {}

  /** Each paragraph's detections depend on it alone. With a screen, only the sentences that it doubts are read. */
  async detect(paragraphs: readonly string[], screen?: Screen, job: DetectionJob = {}): Promise<Detection[][]> {
    const split = paragraphs.map(splitSpacedWords);
    const logits = await this.logits(split, screen, job);
    const detections = new Detections(this.model, this.network.lexicon, job.sensitivity ?? "normal");
    return split.map((words, index) => detections.of(words, logits[index]));
  }

  async logits(
    split: readonly (readonly SpacedWord[])[],
    screen?: Screen,
    job: DetectionJob = {},
  ): Promise<WordLogits[][]> {
    const whole = split.map(
      (words): Passage => ({ words, skipped: sentenceLanguages(this.network.lexicon, words).map(isForeign) }),
    );
    const ranges = (await screen?.doubted(whole, job)) ?? split.map((words): WordRange[] => [[0, words.length]]);
    const passages = whole.flatMap(({ words, skipped }, index) =>
      ranges[index].map(([from, to]) => ({
        index,
        from,
        words: words.slice(from, to),
        skipped: skipped.slice(from, to),
      })),
    );
    const read = await readPassages(this.network, passages, this.model.grammar !== undefined, job.signal);
    const logits = whole.map(({ skipped }) => skipped.map((isSkipped) => (isSkipped ? UNREAD : CLEARED)));
    for (const [passage, { index, from }] of passages.entries()) {
      for (const [at, own] of read[passage].entries()) logits[index][from + at] = own ?? UNREAD;
    }
    return logits;
  }
}
