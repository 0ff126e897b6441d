import { describe, expect, test } from "vitest";
import { callInputs } from "../../server/src/spelling/encoder/packing";
import { TYPO_FEATURES } from "../../server/src/spelling/encoder/typo-features";
import { END, letterId, START } from "../../server/src/spelling/letters";
import { CANDIDATE_FEATURES, corrections } from "../../server/src/spelling/lexicon/candidates";
import { Loader } from "../../server/src/spelling/loading/loader";
import { isChecked, splitSpacedWords } from "../../server/src/spelling/spaced-words";
import cases from "../fixtures/parity.json";
import { models, runtime } from "../support/shipped";

/** How far logits may be off on average: the fixture's encoder multiplies floats, and ours rounds its activations. */
const LOGITS = 0.3;
/** Most candidates and letters are hopeless, and their scores are large and coarse. */
const SCORES = 0.7;
const ROUNDED = 0.001;

const load = new Loader(models.roles, runtime);

function expectClose(actual: Iterable<number>, expected: string, tolerance: number) {
  const wanted = expected.split(" ").map(Number);
  const near = [...actual].map((value, at) => (Math.abs(value - wanted[at]) <= tolerance ? wanted[at] : value));
  expect(near).toEqual(wanted);
}

function expectLogits(actual: Iterable<number>, expected: string, meanTolerance: number) {
  const [logits, wanted] = [[...actual], expected.split(" ").map(Number)];
  expectClose(logits, expected, 4 * meanTolerance);
  const error = logits.reduce((sum, logit, at) => sum + Math.abs(logit - wanted[at]), 0);
  expect(error / logits.length).toBeLessThan(meanTolerance);
}

describe.each(cases)("as Python reads $typed", (expected) => {
  const words = splitSpacedWords(expected.typed);

  test("words, tokens, features and rivals", async () => {
    const encoder = await load.encoder(models.roles.detector);
    const window = encoder.inputs.encode(words);
    const choices = window.options.map((options, at) => ({ first: at, last: at, options, window }));
    const inputs = callInputs([[window]], choices, choices.length);
    const places = inputs.candidate_tokens.dims[1];
    const filled = (name: string, size: number) =>
      [...inputs[name].data].filter((_, at) => {
        const place = Math.floor(at / size);
        return place % places < choices[Math.floor(place / places)].options.texts.length;
      });
    expect(words.map(({ text }) => text).join(" ")).toBe(expected.words);
    expectClose(inputs.tokens.data, expected.tokens, 0);
    expectClose(inputs.features.data, expected.features, ROUNDED);
    expectClose(filled("candidate_tokens", 2), expected.rivalTokens, 0);
    expectClose(filled("candidate_features", CANDIDATE_FEATURES), expected.rivalFeatures, ROUNDED);
    expectClose(filled("candidate_slips", TYPO_FEATURES), expected.rivalSlips, ROUNDED);
  });

  test("the detector's logits", async () => {
    const [logits] = await (await load.detector()).logits([words]);
    expectLogits(
      logits.flatMap(({ wrong, merged, gap }) => [wrong, merged, gap]),
      expected.logits,
      LOGITS,
    );
  });

  test("the corrector's candidates and scores", async () => {
    const encoder = await load.encoder(models.roles.corrector);
    const decoder = await runtime.open(models.roles.corrector.decoder);
    const context = new Set(words.map(({ text }) => text).filter(isChecked));
    expect(expected.mistakes).not.toHaveLength(0);
    for (const { first, last, ...mistake } of expected.mistakes) {
      const typed = words
        .slice(first, last + 1)
        .map(({ text }) => text)
        .join(" ");
      const options = encoder.inputs.options(
        ["", ...corrections(encoder.lexicon, typed, context)],
        typed,
        words[first].spaced,
      );
      expect(options.texts.slice(1).join("|")).toBe(mistake.candidates);
      const { scores, states } = await encoder.read(words, [{ first, last, options }], ["scores", "states"]);
      expectLogits(scores.data, mistake.scores, SCORES);
      const letters = Int32Array.of(...Array.from(typed, letterId), END);
      const prompt = {
        states,
        typed: { data: letters, dims: [1, letters.length] },
        spelled: { data: Int32Array.of(START), dims: [1, 1] },
      };
      expectLogits((await decoder.run(prompt, ["next"])).next.data, mistake.firstLetter, SCORES);
    }
  });

  test("the whitespace model's logits", async () => {
    expectLogits(await (await load.whitespace()).spaces(expected.typed), expected.spaces, LOGITS);
  });
});
