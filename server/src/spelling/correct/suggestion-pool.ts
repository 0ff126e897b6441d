import { isChecked } from "../spaced-words";
import { MOST_SUGGESTIONS, type Suggestion } from "../speller";
import type { Ranking } from "./ranking";

const LEAST_PROBABILITY = 0.0005;

/** What a mistake may stand for, from several sources. The probabilities add up to one at most. */
export class SuggestionPool {
  private readonly byText: Map<string, number>;
  private readonly typed: string;

  constructor({ typed, options, probabilities }: Ranking) {
    this.typed = typed;
    this.byText = new Map(options.texts.slice(1).map((text, place) => [text, probabilities[place + 1]]));
  }

  add(guesses: readonly Suggestion[], weight: number): void {
    for (const { text, probability } of guesses) {
      if (text.split(" ").every(isChecked)) this.byText.set(text, (this.byText.get(text) ?? 0) + weight * probability);
    }
  }

  scale(factor: number): void {
    for (const [text, probability] of this.byText) this.byText.set(text, probability * factor);
  }

  /** Best first. A word is offered in one case only. */
  best(): Suggestion[] {
    const seen = new Set<string>();
    return Array.from(this.byText, ([text, probability]) => ({ text, probability }))
      .filter(({ text }) => text !== this.typed)
      .sort((a, b) => b.probability - a.probability)
      .filter(({ text }) => !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()))
      .filter(({ probability }) => probability >= LEAST_PROBABILITY)
      .slice(0, MOST_SUGGESTIONS);
  }
}
