import { MOST_RIVALS } from "../lexicon/candidates";
import type { Lexicon } from "../lexicon/lexicon";
import type { Network } from "../runtime";
import type { SpacedWord } from "../spaced-words";
import { type JudgedWindow, logitsInRow, type WordLogits } from "../word-logits";
import { type CallShape, callInputs, fillRows, ROW_LENGTH } from "./packing";
import type { Tokens } from "./tokens";
import type { CandidateSpan, EncodedSpan, WindowInputs } from "./window-inputs";

/** The numbers of rows in a call, for a device that prepares itself for each shape. A CPU gains nothing from more than one. */
const FIXED_ROWS = [1, 4, 16];

/** Runs a network of the shipped kind: the one that the detector and the corrector share, or the screen. */
export class Encoder {
  readonly lexicon: Lexicon;
  readonly tokens: Tokens;
  readonly tokenCounter: Tokens;

  /** `packs` says that the graph takes several windows in a call. */
  constructor(
    readonly inputs: WindowInputs,
    private readonly network: Network,
    private readonly packs: boolean,
  ) {
    this.lexicon = inputs.lexicon;
    this.tokens = this.tokenCounter = inputs.tokens;
  }

  async logits(windows: readonly JudgedWindow[], grammar = false, signal?: AbortSignal): Promise<WordLogits[][]> {
    const lengths = windows.map(({ words }) => this.inputs.length(words));
    const rows = this.packs ? fillRows(lengths) : windows.map((_, index) => [index]);
    const logits = windows.map((): WordLogits[] => []);
    while (rows.length > 0) {
      signal?.throwIfAborted();
      const shape = this.shapeFor(rows.length);
      const spans: (EncodedSpan & { readonly index: number; readonly place: number })[] = [];
      const encoded = rows.splice(0, shape.rows).map((members) =>
        members.map((index) => {
          const { words, judged } = windows[index];
          const window = this.inputs.encode(words);
          judged.forEach((first, place) => {
            spans.push({ first, last: first, options: window.options[first], window, index, place });
          });
          return window;
        }),
      );
      const hasRival = ({ options }: CandidateSpan) => Number(options.texts.length > 1);
      spans.sort((a, b) => hasRival(b) - hasRival(a));
      const ranked = this.packs ? Math.max(spans.filter(hasRival).length, 1) : spans.length;
      const names = grammar ? ["verdicts", "scores", "grammar"] : ["verdicts", "scores"];
      const outputs = await this.network.run(callInputs(encoded, spans, ranked, shape), names);
      spans.forEach(({ index, place, options }, row) => {
        const scores = outputs.scores.data.subarray(row * outputs.scores.dims[1]);
        const rivals = options.texts.slice(1).map((text, rank) => ({ text, lead: scores[rank + 1] - scores[0] }));
        logits[index][place] = { ...logitsInRow(outputs, row), rivals };
      });
    }
    return logits;
  }

  /** Scores the choices in one window. The word at `masked` is hidden from the network. */
  read(words: readonly SpacedWord[], choices: readonly CandidateSpan[], outputs: string[], masked = -1) {
    const window = this.inputs.encode(words, masked);
    const spans = choices.map((choice) => ({ ...choice, window }));
    return this.network.run(callInputs([[window]], spans, spans.length, { length: this.shapeFor(1).length }), outputs);
  }

  private shapeFor(waitingRows: number): CallShape & { readonly rows: number } {
    if (!this.packs) return { rows: 1 };
    const candidates = MOST_RIVALS + 1;
    if (!this.network.wantsFixedShapes) return { rows: 1, candidates };
    const rows = FIXED_ROWS.find((count) => count >= waitingRows) ?? Math.max(...FIXED_ROWS);
    return { rows, length: ROW_LENGTH, spans: rows * ROW_LENGTH, candidates };
  }
}
