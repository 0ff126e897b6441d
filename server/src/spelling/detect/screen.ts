import { cuesAt } from "../grammar/cues";
import { missingLogit } from "../grammar/slips";
import type { ScreenModel } from "../loading/manifest";
import { isChecked, repeatsWordBefore, type SpacedWord, splitSentences, type WordRange } from "../spaced-words";
import type { WordLogits } from "../word-logits";
import { type DetectorNetwork, type Passage, readPassages } from "./passages";

/** A small network that reads everything, so that the detector need only read the sentences that it doubts. */
export class Screen {
  constructor(
    private readonly thresholds: ScreenModel["thresholds"],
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
    const { thresholds } = this;
    if (!isChecked(words[at].text)) return false;
    // For a repeat, a cue or a listed misspelling, even a faint opinion of the detector counts.
    const isRepeat = repeatsWordBefore(words, at);
    const isCued = Object.values(cuesAt(words, at)).some(Boolean);
    const isSlip =
      grammar[0] >= thresholds.form || grammar[1] >= thresholds.needless || missingLogit(grammar) >= thresholds.missing;
    return (
      wrong >= thresholds.wrong || isRepeat || isCued || isSlip || this.network.lexicon.isMisspelling(words[at].text)
    );
  }
}
