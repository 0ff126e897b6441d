import type { Encoder } from "../encoder/encoder";
import { isWithinReach } from "../lexicon/candidates";
import type { Ngrams } from "../lexicon/ngrams";
import type { Network } from "../runtime";
import { withJudgement } from "../scorer/judge-features";
import type { Scorer } from "../scorer/reviewer";
import { byText, type Choice, type Option, score, shortlist, total } from "../scorer/score";
import { isChecked, type SpacedWord } from "../spaced-words";
import { DEFAULT_BEAM, MOST_SUGGESTIONS, type Suggestion, type SuggestionJob } from "../speller";
import type { Whitespace } from "../whitespace/whitespace";
import { decode } from "./decoder";
import { type Mistake, type Ranking, rank } from "./ranking";
import { type MendedContext, readMasked, surroundings, textAround } from "./second-readings";
import { mendOneByOne } from "./segmentations";
import { type Sources, suggestionOptions } from "./suggestion-options";

/** From this probability on, another model call hardly ever changes the first suggestion. */
const SURE = 0.98;
/** A way to mend a mistake, such as splitting it, is tried only if it is at least this likely. */
const OPEN = 0.03;
/** Suggestions that together are less likely than this are mostly fragments of a name, and worse than none. */
const WILD = 0.1;
const LEAST_PROBABILITY = 0.0005;
/** Several mistakes are dense from this share of a paragraph's words on. */
const DENSE = 0.1;

interface Helpers {
  readonly decoder: Network;
  readonly ngrams?: Ngrams;
  readonly whitespace: () => Promise<Whitespace>;
  readonly scorer: Scorer;
}

/** Gathers candidates from the ranker, the letter decoder and the whitespace model, and lets the scorer order them. */
export class Corrector {
  constructor(
    private readonly encoder: Encoder,
    private readonly helpers: Helpers,
  ) {}

  /** Each mistake must consist of words that the models check, and be no longer in all than the longest such word. */
  async suggest(words: readonly SpacedWord[], mistakes: readonly Mistake[], job: SuggestionJob) {
    const { weights } = this.helpers.scorer;
    return (await this.choices(words, mistakes, job)).map(({ options, judged }, at) => {
      const seen = new Set<string>();
      const scored = byText(score(judged ? weights.judged : weights.alone, judged ?? options, false));
      // A word is offered in one case only.
      const best = scored
        .filter(({ option: { text } }) => text && !seen.has(text.toLowerCase()) && seen.add(text.toLowerCase()))
        .filter(({ probability }) => probability >= LEAST_PROBABILITY)
        .slice(0, MOST_SUGGESTIONS);
      const suggestions = best.map(({ option, probability }): Suggestion => ({ text: option.text ?? "", probability }));
      if (total(best) < WILD) return [];
      // Where the best keeps the writer's first letter, a doubt about its capital is no doubt about the word.
      const [{ text }] = suggestions;
      if (text[0] !== words[mistakes[at].first].text[0]) return suggestions;
      const probability = total(scored.filter(({ option }) => option.text?.toLowerCase() === text.toLowerCase()));
      return suggestions.with(0, { text, probability });
    });
  }

  /** All that the scorer goes by, which is also what it is fitted on. */
  async choices(words: readonly SpacedWord[], mistakes: readonly Mistake[], job: SuggestionJob) {
    const { beam = DEFAULT_BEAM, signal, withoutJudge } = job;
    const { encoder, helpers } = this;
    const rankings = await rank(encoder, words, mistakes, signal);
    const open = rankings.filter(({ probabilities }) => probabilities[0] >= OPEN);
    const guesses = await decode(helpers.decoder, open, beam, signal);
    const isDense = mistakes.length > Math.max(DENSE * words.length, 1);
    const choices: Choice[] = [];
    for (const ranking of rankings) {
      const { first, last, typed, probabilities } = ranking;
      const around = surroundings(words, ranking, rankings);
      const isOpen = first === last && Math.max(...probabilities) < SURE;
      signal?.throwIfAborted();
      const sources: Sources = {
        ranking,
        masked: isOpen ? await readMasked(encoder, words[first], ranking, around) : undefined,
        spelled: (guesses[open.indexOf(ranking)] ?? []).filter(({ text }) =>
          isWithinReach(encoder.lexicon, typed, text),
        ),
        segmented: await this.segmented(words, ranking, signal),
        surroundings: around,
        isDense,
      };
      const options = suggestionOptions(sources, encoder.lexicon, helpers.ngrams ?? helpers.scorer.ngrams);
      const word = { ...words[first], text: typed };
      choices.push({ options, judged: withoutJudge ? undefined : await this.judged(options, word, around, signal) });
    }
    return choices;
  }

  private async segmented(words: readonly SpacedWord[], ranking: Ranking, signal?: AbortSignal) {
    const { first, last, probabilities } = ranking;
    if (first === last && Math.max(...probabilities.slice(1)) >= SURE) return [];
    const found: Sources["segmented"][number][] = [];
    const whitespace = await this.helpers.whitespace();
    for (const { words: parts, probability } of await whitespace.segmentations(words, first, last, signal)) {
      if (parts.length < 2 || !parts.every(isChecked) || Math.max(probability, probabilities[0]) < OPEN) continue;
      signal?.throwIfAborted();
      found.push({ ...(await mendOneByOne(this.encoder, words, ranking, parts, signal)), spacing: probability });
    }
    return found;
  }

  private async judged(options: readonly Option[], typed: SpacedWord, around: MendedContext, signal?: AbortSignal) {
    const { scorer } = this.helpers;
    const scored = score(scorer.weights.alone, options, false);
    const candidates = shortlist(scored);
    if (candidates.length < 2 || byText(scored)[0].probability >= SURE) return undefined;
    signal?.throwIfAborted();
    const { text, start, end } = textAround(typed, around);
    const [answer] = (await (await scorer.judge())?.score(text, [{ start, end, candidates }], signal)) ?? [];
    return answer && withJudgement(options, candidates, answer);
  }
}
