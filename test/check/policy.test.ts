import { describe, expect, test } from "vitest";
import { isReportedAt } from "../../server/src/check/finding";
import { splitWords } from "../../server/src/text/words";
import { makeWorkspace } from "../support/workspace";

describe("findings", () => {
  test("each kind has a message that needs no suggestion", async () => {
    const { check, speller } = makeWorkspace({ ".misprint.json": '{"dialect": "us"}' });
    const { findings } = await check("We recieve most ofthe mail form the the colour desk.");
    expect(findings.map(({ kind, message }) => [kind, message])).toEqual([
      ["nonword", '"recieve" looks misspelled'],
      ["whitespace", 'A space may be missing or misplaced in "ofthe"'],
      ["context", '"form" may be the wrong word here'],
      ["repeated", '"the" is repeated'],
      ["dialect", '"colour" is British spelling; this project uses American'],
    ]);
    expect(speller.calls.map((call) => call.model)).toEqual(["detect"]);
  });

  test.each([
    ["low", "⟦Teh⟧ wrold felt the affect of it."],
    ["normal", "⟦Teh⟧ ⟦wrold⟧ felt the affect of it."],
    ["high", "⟦Teh⟧ ⟦wrold⟧ felt the ⟦affect⟧ of it."],
  ])("sensitivity %s", async (sensitivity, text) => {
    expect(await makeWorkspace().marked(text, "a.md", { sensitivity })).toBe(text);
  });

  test.each([
    ["normal", "Call getProperty on ⟦theServer⟧ of ⟦THe⟧ ⟦newWrold⟧."],
    ["normal", "Call cafe\u0301Menu."],
    ["high", "Call ⟦getProperty⟧ on ⟦theServer⟧ of ⟦THe⟧ ⟦newWrold⟧."],
  ])("words in camel case are a name but for proofreading: %s", async (sensitivity, text) => {
    const { marked, speller } = makeWorkspace();
    speller.detect = async (paragraph) =>
      splitWords(paragraph)
        .filter((word) => /.[A-Z]/.test(word.text))
        .map(({ start, end }) => ({ start, end, kind: "whitespace", confidence: 0.7 }));
    expect(await marked(text, "a.md", { sensitivity })).toBe(text);
  });

  test("a finding knows the lowest sensitivity that reports it", async () => {
    const { findings } = await makeWorkspace().check("Teh wrold felt the affect of it.", "a.md", {
      sensitivity: "high",
    });
    expect(findings.map((finding) => isReportedAt(finding, "normal"))).toEqual([true, true, false]);
  });

  test("a line of its own is checked without the rules", async () => {
    const { findings } = await makeWorkspace().checker.checkLine("We recieve the the mail.", "normal");
    expect(findings.map((finding) => finding.text)).toEqual(["recieve"]);
  });
});

describe("word lists", () => {
  test.each([
    ["zorble", "A zorble, a Zorble, a ZORBLE and a ZorBle."],
    ["Zorble", "Zorble and ZORBLE."],
    ["Zorble", "One ⟦zorble⟧."],
    ["zorble", "The zorble’s."],
    ["zorble", "Two zorbles."],
    ["zorbly", "Two zorblies."],
    ["zorble", "A subzorble."],
    ["zorble", "The ZorbleServer."],
    ["zorble\nfrobn", "A zorblefrobn."],
    ["zorble", "Most ⟦ofzorble⟧."],
    ["zorbe\u0301", "A zorbé."],
    ["casual inference", "Casual inference, casual\ninferences."],
    ["casual dress", "On ⟦casual⟧ inference."],
    ["casual", "On casual inference."],
    ["exper iment", "An exper iment."],
    ["zorb-qx", "A zorb-qx."],
    ["zorb-qx", "A ⟦zorb⟧."],
    ["yum yum", "It was yum yum."],
    ["yum", "It was ⟦yum yum⟧."],
    ["\uFEFF# names\r\n\r\n  zorble  # ours\r\nqxy", "A zorble and a qxy."],
  ])("%j: %s", async (list, text) => {
    expect(await makeWorkspace({ ".misprint-words": list }).marked(text)).toBe(text);
  });

  test("a directive allows words in its own document", async () => {
    const { marked } = makeWorkspace();
    const text = "<!-- misprint: words wrold -->\n\nHello wrold.";
    expect(await marked(text)).toBe(text);
    expect(await marked("Hello wrold.")).toBe("Hello ⟦wrold⟧.");
  });

  test("an imported list never silences a word in the wrong place", async () => {
    const { marked } = makeWorkspace({ "cspell.json": '{"words": ["form", "wrold"]}' });
    const text = "Far ⟦form⟧ the wrold.";
    expect(await marked(text)).toBe(text);
  });
});

describe("the project's own words", () => {
  test.each([
    ["a single use is doubted", "A ⟦zorble⟧ is small."],
    ["a word that recurs is a term", "A zorble is small.\n\nEach Zorble hums."],
    ["a plural speaks for its singular", "A zorble is small.\n\nAll zorbles hum, and the subzorble's lid shuts."],
    ["code is evidence", "Call `makeZorble` to get a zorble."],
    ["so is an address with decomposed accents", "Ask Zorbe\u0301 at https://example.com/Zorbe\u0301"],
    ["so is a link", "By [wrold](https://example.com/wrold)."],
    ["and a bare address", "Zorble has moved.\n\nSee https://zorble.org, or ask qxy at https://example.com/@qxy."],
    ["but not a title or an anchor in one", "Hello ⟦wrold⟧: https://example.com/hello-wrold/?q=/wrold#wrold"],
    ["nor a common misspelling", "We ⟦recieve⟧ it at https://example.com/recieve/."],
    ["a linked name is no near-miss", `${"Kubernetes runs. ".repeat(3)}See [Kuberentes](https://kuberentes.io).`],
    ["and has none", `Zorbländer wrote it. Ask Zorbländer. ${"https://example.com/Zorblander ".repeat(8)}`],
    [
      "a common misspelling is never learned",
      "We ⟦recieve⟧ it, you ⟦recieve⟧ more, all ⟦recieve⟧ less, none ⟦recieve⟧ `recieve`.",
    ],
    ["a typo made twice is no term", "Hello ⟦wrold⟧.\n\nThe ⟦wrold⟧ is wide."],
    ["nor is a word that the detector is sure of", "The ⟦nesasery⟧ part.\n\nIt is ⟦nesasery⟧."],
    [
      "unless it stands in many places",
      "A nesasery hums, my nesasery sings, each nesasery waits and no nesasery sleeps.",
    ],
    ["or in code", "The nesasery part.\n\nIt is nesasery, as `nesasery` says."],
    ["nor is a word in pieces", "One ⟦exper iment⟧ failed.\n\nThe ⟦exper iment⟧ ran."],
    ["nor a lost space", "Most ⟦ofthe⟧ one, all ⟦ofthe⟧ two, some ⟦ofthe⟧ three, few ⟦ofthe⟧ four."],
    ["nor is a typo in a copied sentence", "Hello ⟦wrold⟧ of mine.\n\n".repeat(8)],
    ["a lookalike in many places is", "A wrold hums, my wrold sings, each wrold waits and no wrold sleeps."],
    ["a real word stays doubted however often it recurs", "Far ⟦form⟧ the `form`. A form, my form, one form, no form."],
    ["a rare near-miss", "Kubernetes runs. Kubernetes waits. Use Kubernetes. ⟦Kuberentes⟧ stops."],
    ["a near-miss made twice", `${"Kubernetes runs. ".repeat(6)}⟦Kuberentes⟧ stops, as ⟦Kuberentes⟧ does.`],
    ["two terms that are alike", "Zorbland is far. Zorbland is big. See Zorbland. Zorblund is near. See Zorblund."],
    [
      "a near-miss that the code holds",
      "Kubernetes runs. Kubernetes waits. Use Kubernetes. Kuberentes is `kuberentes`.",
    ],
  ])("%s", async (_name, text) => {
    expect(await makeWorkspace().marked(text)).toBe(text);
  });

  test.each([
    [
      { "other.md": "Kubernetes runs. Kubernetes waits. Use Kubernetes, or kubernetes." },
      "kuberentes's",
      "Kubernetes's",
    ],
    [{ "other.md": "Zorbland is far. See Zorbland." }, "Zorbladn", "Zorbland"],
    [{ "refs.bib": "@book{k, author = {Ann Frobnisher}}" }, "Frobnsher", "Frobnisher"],
    [{ ".misprint-words": "FrobNet" }, "Frobnte", "FrobNet"],
    [{ ".misprint-words": "zorblify" }, "Zorblfy", "Zorblify"],
  ])("the term is the first fix of its near-miss: %j", async (files, typed, meant) => {
    const report = await makeWorkspace(files).check(`See ${typed} here.`);
    expect((await report.fixes(report.findings)).map(([first]) => first?.text)).toEqual([meant]);
  });

  test("a near-miss is found even where the detector flags nothing", async () => {
    const { marked, speller } = makeWorkspace();
    speller.detect = async () => [];
    const text = "Kubernetes runs. Kubernetes waits. Use Kubernetes. ⟦Kuberentes⟧ stops. A `zorbizer` zorbized it.";
    expect(await marked(text)).toBe(text);
  });
});

describe("other languages", () => {
  test.each([
    "# Seperate\n\nDas ist nicht der Weg.\n\n- Recieve\n\n# ⟦Seperate⟧\n\nIt is the end.\n\n- ⟦Recieve⟧",
    "It is the end.\n\n> Das ist nicht der Weg.\n\n- ⟦Recieve⟧",
    "# Seperate\n\n使用 recieve 安装这个软件包。\n\n| Recieve |\n|---|",
    "Das ist nicht der Weg.\n\n# Seperate in Berlin\n\nDas ist nicht der Weg.",
    `It is the end.\n\n- Seperate\n\n${"Das ist nicht der Weg.\n\n".repeat(7)}Recieve it in the Bash.`,
    "We ⟦recieve⟧ the word 软件包 in the end.",
  ])("a heading, an item or a cell takes the language of the text around it: %j", async (text) => {
    expect(await makeWorkspace().marked(text)).toBe(text);
  });
});

test.each([
  "They recieve [sic] ⟦teh⟧ mail of the day, seperate (sic) or not.",
  "It says ⟦teh⟧ very same thing: to seperate them [sic].",
  "⟦Teh⟧ end. It is [sic].",
])("[sic] excuses the words before it: %j", async (text) => {
  expect(await makeWorkspace().marked(text)).toBe(text);
});

test("a name that is often misspelled in the same way is no term", async () => {
  const uses = (name: string, count: number) =>
    Array.from({ length: count }, (_, at) => `See ${name} ${at}.`).join(" ");
  const text = `${uses("Zorbvalov", 20)} ${uses("⟦Zorbavlov⟧", 5)} ${uses("Zorbvalev", 5)}`;
  expect(await makeWorkspace().marked(text)).toBe(text);
});
