import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { splitWindows } from "../../server/src/spelling/encoder/windows";
import { Loader } from "../../server/src/spelling/loading/loader";
import type { Runtime } from "../../server/src/spelling/runtime";
import { splitSpacedWords } from "../../server/src/spelling/spaced-words";
import { applyEdits } from "../../server/src/text/span";
import { models, runtime } from "../support/shipped";

const speller = createSpeller(models, runtime);

async function detections(text: string) {
  const detected = await speller.detect(text);
  const all = [...detected, ...(await speller.review(text, detected, { spellingOnly: true }))];
  return all.filter(({ doubt, sensitivity }) => !doubt && sensitivity !== "high").sort((a, b) => a.start - b.start);
}

/** The text with each detection marked as ⟦kind: first suggestion⟧. */
async function marked(text: string) {
  const found = await detections(text);
  const suggestions = await speller.suggest(text, found);
  return applyEdits(
    text,
    found.map((detection, at) => ({ ...detection, text: `⟦${detection.kind}: ${suggestions[at][0].text}⟧` })),
  );
}

describe("detections and suggestions", () => {
  test.each([
    ["We recieve many letters.", "We ⟦nonword: receive⟧ many letters."],
    ["It is much faster then the old one.", "It is much faster ⟦context: than⟧ the old one."],
    ["Most ofthe pages load quickly.", "Most ⟦whitespace: of the⟧ pages load quickly."],
    ["We ran the exper iment twice.", "We ran the ⟦whitespace: experiment⟧ twice."],
    ["We ran the exper imnet twice.", "We ran the ⟦whitespace: experiment⟧ twice."],
    [
      "Thecommitteemetlastweekandagreedonanewplan.",
      "⟦whitespace: The committee met last week and agreed on a new plan⟧.",
    ],
    ["Each of the subcatagories has a page.", "Each of the ⟦nonword: subcategories⟧ has a page."],
    ["You have to setup the server first.", "You have to ⟦whitespace: set up⟧ the server first."],
    ["The two graphs are isomorhpic.", "The two graphs are ⟦nonword: isomorphic⟧."],
    ["Seperate the two terms.", "⟦nonword: Separate⟧ the two terms."],
    ["DO NOT SEPERATE THE PAGES", "DO NOT ⟦nonword: SEPARATE⟧ THE PAGES"],
    ["It’s late and we dont’t know why.", "It’s late and we ⟦nonword: don’t⟧ know why."],
    ["The compnay's profit rose.", "The ⟦nonword: company's⟧ profit rose."],
    ["Call \uFFFC before the well-knwon step.", "Call \uFFFC before the well-⟦nonword: known⟧ step."],
  ])("%s", async (text, expected) => expect(await marked(text)).toBe(expected));

  test.each([
    "The colour of the centre differs from the color of the center.",
    "Dr. Okonkwo and Siobhán Przybylski met in Ouagadougou.",
    "we flew to london on monday and met maria there",
    "Installation and first steps",
    "The setup takes a minute.",
    "Das ist ein kleiner Test für die Rechtschreibprüfung.",
    "Nous avons mesuré la température de chaque échantillon pendant trois jours.",
    "Tämä lause on kirjoitettu kokonaan suomeksi eikä siinä ole virheitä.",
    "Это предложение написано по-русски.",
    "",
  ])("nothing in: %s", async (text) => expect(await detections(text)).toEqual([]));

  test("two words that people often run together are not mended by dropping one", async () => {
    const [[first]] = await speller.suggest("He was infact wrong.", [{ start: 7, end: 13 }]);
    expect(first.text).toBe("in fact");
  });

  test("two misspelled words side by side, taken for one in pieces, are mended one by one", async () => {
    const [[first]] = await speller.suggest("It was paid from naitonal taxse that year.", [{ start: 17, end: 31 }]);
    expect(first.text).toBe("national taxes");
  });

  test("two words run together, one of them misspelled, are mended by one suggestion", async () => {
    const [[first]] = await speller.suggest("We left early becuasethe train was full.", [{ start: 14, end: 24 }]);
    expect(first.text).toBe("because the");
  });

  test.each([
    ["Best practies", "practies", "practices"],
    ["we flew to londn on monday", "londn", "london"],
    ["We flew to Londn on Monday.", "Londn", "London"],
  ])("a fix keeps the case that the writer chose: %s", async (text, typed, expected) => {
    const start = text.indexOf(typed);
    const [[first]] = await speller.suggest(text, [{ start, end: start + typed.length }]);
    expect(first.text).toBe(expected);
  });

  test("where mistakes are dense, a name gets its capital back", async () => {
    const text = "The goverment of britian was faling apart in Febuary.";
    expect(await marked(text)).toContain("⟦nonword: Britain⟧");
  });

  test("a name that nothing resembles is not cut into fragments", async () => {
    expect(await speller.suggest("She joined Odnoklassniki last year.", [{ start: 11, end: 24 }])).toEqual([[]]);
  });

  test("a quoted sentence in another language leaves its neighbours checked", async () => {
    const text = "We recieve this note. Das ist ein kleiner Test für die Rechtschreibprüfung.";
    expect(await marked(text)).toBe(text.replace("recieve", "⟦nonword: receive⟧"));
  });

  test("a long paragraph without a full stop is checked to its end", async () => {
    const text = `${"the cat sat on the mat and the dog lay by the door while ".repeat(30)}we recieve the guests`;
    expect((await detections(text)).map(({ start, end }) => text.slice(start, end))).toEqual(["recieve"]);
  });

  test.each([1, 4])("a beam of %i gives at most five distinct suggestions, best first", async (beam) => {
    const [suggestions] = await speller.suggest("The vorblet was on the table.", [{ start: 4, end: 11 }], { beam });
    const pool = suggestions.map(({ probability }) => probability);
    expect(suggestions.length).toBeGreaterThan(0);
    expect(suggestions.length).toBeLessThanOrEqual(5);
    expect(new Set(suggestions.map(({ text }) => text.toLowerCase())).size).toBe(suggestions.length);
    expect(pool).toEqual(pool.toSorted((a, b) => b - a));
  });
});

describe("repair", () => {
  test("moves single spaces and nothing else", async () => {
    expect(await speller.repair("Thisis a sen tence.  It hastwo\tparts, see \uFFFCs.")).toBe(
      "This is a sentence.  It has two\tparts, see \uFFFCs.",
    );
  });

  test("keeps every other character of any text", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: "grapheme", maxLength: 40 }), async (text) => {
        expect((await speller.repair(text)).replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

test("detecting opens neither the decoder nor the whitespace model, and suggesting shares the encoder", async () => {
  const opened: string[] = [];
  const watched: Runtime = {
    open(graph) {
      opened.push(graph.cpu);
      return runtime.open(graph);
    },
  };
  const own = createSpeller(models, watched);
  const found = await own.detect("We recieve many letters.");
  const detecting = [models.roles.detector.graph.cpu, models.roles.screen?.graph.cpu].sort();
  expect(opened.toSorted()).toEqual(detecting);
  await own.suggest(
    "We recieve many letters.",
    found.filter(({ doubt }) => !doubt),
  );
  expect(opened.slice(detecting.length)).toEqual([models.roles.corrector.decoder.cpu]);
});

test("a model folder needs no table of phrases, and its graph need not take every input", async () => {
  const generous: Runtime = {
    async open(graph) {
      const session = await runtime.open(graph);
      return { run: (inputs, outputs) => session.run({ ...inputs, later: inputs.tokens }, outputs) };
    },
  };
  const corrector = { ...models.roles.corrector, phrases: undefined };
  const own = createSpeller({ ...models, roles: { ...models.roles, corrector } }, generous);
  const [[first]] = await own.suggest("We recieve many letters.", [{ start: 3, end: 10 }]);
  expect(first.text).toBe("receive");
});

test("windows judge each word once, and fit the encoder", async () => {
  const { tokens } = await new Loader(models.roles, runtime).encoder(models.roles.detector);
  const word = fc.constantFrom("the ", "It ", "end. ", "qzxjkvwpqzxjkvwpqzxjkvwp ", "(", "😀😀😀😀😀😀😀😀", "a-");
  fc.assert(
    fc.property(fc.array(word, { maxLength: 400, size: "max" }), (parts) => {
      const words = splitSpacedWords(parts.join(""));
      const windows = splitWindows(words, tokens);
      expect(windows.map(({ from }) => from).concat(words.length)).toEqual([0, ...windows.map(({ to }) => to)]);
      for (const { start, end } of windows) {
        const ids = words.slice(start, end).flatMap(({ text, spaced }, at) => tokens.of(text, spaced || at === 0));
        expect(ids.length).toBeLessThanOrEqual(126);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("suggesting gives way between the words' searches, and not only after the model's call", async () => {
  const run = vi.fn().mockRejectedValue(new Error("reached the model"));
  const own = createSpeller(models, { open: async () => ({ run }) });
  await expect(own.suggest("teh", [{ start: 0, end: 3 }])).rejects.toThrow("reached the model");

  const controller = new AbortController();
  setImmediate(() => controller.abort());
  const spans = [0, 4, 8].map((start) => ({ start, end: start + 3 }));
  await expect(own.suggest("teh cta sta", spans, controller)).rejects.toMatchObject({ name: "AbortError" });
  expect(run).toHaveBeenCalledOnce();
});

test("suggesting calls no model once it is interrupted, whichever call that happens in", async () => {
  let afterCall = () => {};
  const own = createSpeller(models, {
    async open(graph) {
      const session = await runtime.open(graph);
      return { run: (inputs, outputs) => session.run(inputs, outputs).finally(afterCall) };
    },
  });
  const text = "The exper imnet was run by Kowalsik on a cta ofthe hose.";
  const spans = ["exper imnet", "Kowalsik", "cta", "ofthe", "hose"].map((word) => {
    return { start: text.indexOf(word), end: text.indexOf(word) + word.length };
  });
  const callsUntil = async (interruption: number) => {
    const controller = new AbortController();
    let calls = 0;
    afterCall = () => void (++calls === interruption && controller.abort());
    await own.suggest(text, spans, controller).catch((error) => expect(error.name).toBe("AbortError"));
    return calls;
  };
  const each = Array.from({ length: await callsUntil(Infinity) }, (_, index) => index + 1);
  expect(each.length).toBeGreaterThan(spans.length);
  const made = [];
  for (const interruption of each) made.push(await callsUntil(interruption));
  expect(made).toEqual(each);
});
