import { canOccur, grammarLogits } from "../grammar/grammar-logits";
import type { ScreenModel } from "../loading/manifest";
import { isChecked, repeatsWordBefore, type SpacedWord, splitSentences, type WordRange } from "../spaced-words";
import type { WordLogits } from "../word-logits";
import { type DetectorNetwork, type Passage, readPassages } from "./passages";

/** A small network that reads everything, so that the detector need only read the sentences that it doubts. */
export class Screen {
  constructor(
    private readonly thresholds: ScreenModel["thresholds"],
    private readonly smallWords: readonly string[],
    private readonly network: DetectorNetwork,
  ) {}

  /** For each paragraph, its runs of doubted sentences. */
  async doubted(paragraphs: readonly Passage[], signal?: AbortSignal): Promise<WordRange[][]> {
    const logits = await readPassages(this.network, paragraphs, true, signal);
    return paragraphs.map(({ words }, index) => {
      const ranges: WordRange[] = [];
      for (const [from, to] of splitSentences(words)) {
        if (logits[index].slice(from, to).some((own, at) => own && this.doubts(words, from + at, own))) {
          const joined = ranges.at(-1)?.[1] === from ? ranges.pop() : undefined;
          ranges.push([joined?.[0] ?? from, to]);
        }
      }
      return ranges;
    });
  }

  private doubts(words: readonly SpacedWord[], at: number, { wrong, grammar = [] }: WordLogits): boolean {
    const { thresholds, smallWords } = this;
    const [{ lexicon }, { text }] = [this.network, words[at]];
    if (!isChecked(text)) return false;
    // For a repeat, even a faint opinion of the detector counts.
    if (repeatsWordBefore(words, at)) return true;
    // It judges unknown words nearly as well as the detector, and real words far less well.
    const { wrong: ofRealWord, nonword = ofRealWord } = thresholds;
    if (wrong >= Math.min(ofRealWord, nonword) && wrong >= (lexicon.knows(text) ? ofRealWord : nonword)) return true;
    return grammarLogits(grammar).some(
      ([error, logit]) => logit >= thresholds[error] && canOccur(error, words, at, { smallWords, dictionary: lexicon }),
    );
  }
}
