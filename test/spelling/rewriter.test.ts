import { expect, test } from "vitest";
import { textOf } from "../../server/src/spelling/correct/beam";
import { FamilyCorrector } from "../../server/src/spelling/family/corrector";
import { FamilyEncoder } from "../../server/src/spelling/family/encoder";
import { END, LETTERS, letterId } from "../../server/src/spelling/letters";
import type { DecoderScope } from "../../server/src/spelling/loading/manifest";
import type { Network } from "../../server/src/spelling/runtime";
import { splitSpacedWords } from "../../server/src/spelling/spaced-words";
import { shippedModels } from "../support/shipped";

/** A corrector whose decoder would write one of `words` for anything. It keeps the stretches that it was given. */
function eager(scope: DecoderScope, ...words: string[]) {
  const prefixes = new Set<string>();
  const states: Network = {
    run: async ({ letters }) => ({ states: { data: Float32Array.from(letters.data), dims: [...letters.dims, 1] } }),
  };
  const decoder: Network = {
    async run({ spelled, states }) {
      const [rows, length] = spelled.dims;
      const data = new Float32Array(rows * LETTERS.length).fill(-Infinity);
      for (let row = 0; row < rows; row++) {
        const letters = Array.from(spelled.data.subarray(row * length, (row + 1) * length));
        const stretches = letters
          .map((letter) => (letter === END ? "|" : textOf([letter])))
          .join("")
          .split("|");
        const begun = stretches.pop() as string;
        prefixes.add(`${textOf([...states.data])}: ${stretches.join(" ")}`);
        for (const word of words.filter((some) => some.startsWith(begun))) {
          data[row * LETTERS.length + (word === begun ? END : letterId(word[begun.length]))] = -0.1;
        }
      }
      return { next: { data, dims: [rows, LETTERS.length] } };
    },
  };
  const encoder = new FamilyEncoder(["letters"], { lexicon: shippedModels.dictionary }, states);
  const suggest = async (text: string, flagged: number[], beam = 4) => {
    const mistakes = flagged.map((index) => ({ first: index, last: index }));
    const found = await new FamilyCorrector(scope, encoder, decoder).suggest(splitSpacedWords(text), mistakes, {
      beam,
    });
    return found.map((own) => own.map(({ text }) => text));
  };
  return { suggest, prefixes };
}

test("guided decoding rewrites the flagged words, and gives the decoder all others untouched", async () => {
  const { suggest, prefixes } = eager("sequence", "text", "error");
  expect(await suggest("Thsi tetx has an eror!", [4, 1])).toEqual([["error"], ["text"]]);
  expect([...prefixes]).toEqual(["Thsitetxhasaneror!: Thsi", "Thsitetxhasaneror!: Thsi text has an"]);
});

test("a word decoder sees its own word alone", async () => {
  const { suggest, prefixes } = eager("word", "text", "error");
  expect(await suggest("😀 tetx has an eror!", [1, 4])).toEqual([["text"], ["error"]]);
  expect([...prefixes]).toEqual(["tetx: ", "eror: "]);
});

test("a suggestion is a word and not the one typed, and a known word comes first", async () => {
  const { suggest } = eager("word", "tetx", "te$t", " text", "", "texq", "text");
  expect(await suggest("tetx", [0])).toEqual([["text", "texq"]]);
});

test("a near word comes before a common one, and one that is no typo for the typed word is dropped", async () => {
  const { suggest } = eager("word", "the", "people", "pebble");
  expect(await suggest("pebbel", [0])).toEqual([["pebble", "people"]]);
});

test.each(["word", "sequence"] as const)("a wider beam gives a %s decoder more fixes", async (scope) => {
  const { suggest } = eager(scope, "the", "than", "that");
  expect(await suggest("tha", [0], 1)).toEqual([["the"]]);
  expect((await suggest("tha", [0], 2))[0]).toHaveLength(2);
  expect(await suggest("tha", [0], 4)).toEqual([["the", "that", "than"]]);
});
