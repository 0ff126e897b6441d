import { canOccur, grammarLogits } from "../grammar/grammar-logits";
import type { ScreenModel } from "../loading/manifest";
import { isChecked, repeatsWordBefore, type SpacedWord, splitSentences, type WordRange } from "../spaced-words";
import type { DetectionJob } from "../speller";
import type { WordLogits } from "../word-logits";
import { type DetectorNetwork, type Passage, readPassages } from "./passages";

/**
 * In nats: how much stronger a doubt `low` asks for. That loses 1 of 687 sure findings in real pairs, and passes on a
 * fiftieth of clean text.
 */
const FOR_SURE_FINDINGS = 3;

/** A small network that reads everything, so that the detector need only read the sentences that it doubts. */
export class Screen {
  constructor(
    private readonly thresholds: ScreenModel["thresholds"],
    private readonly smallWords: readonly string[],
    private readonly network: DetectorNetwork,
  ) {}

  /** For each paragraph, its runs of doubted sentences. */
  async doubted(paragraphs: readonly Passage[], { sensitivity, signal }: DetectionJob): Promise<WordRange[][]> {
    const isLow = sensitivity === "low";
    const logits = await readPassages(this.network, paragraphs, !isLow, signal);
    return paragraphs.map(({ words }, index) => {
      const ranges: WordRange[] = [];
      for (const [from, to] of splitSentences(words)) {
        if (logits[index].slice(from, to).some((own, at) => own && this.doubts(words, from + at, own, isLow))) {
          const joined = ranges.at(-1)?.[1] === from ? ranges.pop() : undefined;
          ranges.push([joined?.[0] ?? from, to]);
        }
      }
      return ranges;
    });
  }

  private doubts(words: readonly SpacedWord[], at: number, logits: WordLogits, isLow: boolean): boolean {
    const { grammar } = logits;
    const wrong = logits.wrong - (isLow ? FOR_SURE_FINDINGS : 0);
    const { thresholds, smallWords } = this;
    const [{ lexicon }, { text }] = [this.network, words[at]];
    if (!isChecked(text)) return false;
    // For a repeat, even a faint opinion of the detector counts.
    if (repeatsWordBefore(words, at)) return true;
    // It judges unknown words nearly as well as the detector, and real words far less well.
    const { wrong: ofRealWord, nonword = ofRealWord } = thresholds;
    if (wrong >= Math.min(ofRealWord, nonword) && wrong >= (lexicon.knows(text) ? ofRealWord : nonword)) return true;
    if (isLow || !grammar) return false;
    return grammarLogits(grammar).some(
      ([error, logit]) => logit >= thresholds[error] && canOccur(error, words, at, { smallWords, dictionary: lexicon }),
    );
  }
}
