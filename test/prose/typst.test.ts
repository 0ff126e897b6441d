import { expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { describeFixes, describeReader, pieces } from "./properties";
import { fix, read } from "./read";

test.each([
  [
    "Some *strong* and _light_\nwords, a*b, a~tie, 1--2, hy-?phen.",
    "Some strong and light words, a*b, a tie, 1–2, hyphen.",
  ],
  [
    "= Head <hd>\nText\n- one\n  more\n+ two\nEnd\n/ Term: its sense",
    "Head ¶ Text ¶ one more ¶ two ¶ End ¶ Term ¶ its sense",
  ],
  ["Use `a`, $x_i$, @lem:one, #name, #a.b(c).d and https://a.org/b_c.", "Use ■, ■, ■, ■, ■ and ■."],
  ["A \\#1 \\u{e9}t\\u{e9} [own] text \\\nNext", "A #1 été [own] text ¶ Next"],
  ["One // not this\ntwo /* nor /* this */ one */ three", "One two three"],
  ["Run\n```sh\nmake\n\ninstal\n```\nNow", "Run ¶ Now"],
  ['So\n$ a #box[if $b$] "c$" \\\n\n  d, $\nwhere it holds.', "So ■, where it holds."],
  ['#import "a.typ": b\n#set text(font: "Some Font")\n#let c = (\n  d: "not this",\n)\nText', "Text"],
  ['A #emph[light] #link("x")[linked] #text(red, [red]) word#footnote[A note.].', "A light linked red word. ¶ A note."],
  ['#figure(image("a.png", alt: "A \\"river\\""), caption: [In spring.]) <f>', 'A "river" ¶ In spring.'],
  ["#table(columns: 2, [one], table.cell[two], $x$)", "one ¶ two"],
  ['#show: paper.with(title: "A title", authors: ([Jo Doe],), abstract: [It is short.])', "A title ¶ It is short."],
  ["See #pkg[cetz], #ours[some words] and #raw[not this].", "See ■, ■ and ■. ¶ some words"],
  ['#case(\n  goal: "A guest wants food.",\n  kind: "sub list",\n  font: "Some odd font",\n)', "A guest wants food."],
  [
    'It is #emph("not so bad"), #link("a.b", "says the site").#footnote("See the rest.")',
    "It is not so bad, says the site. ¶ See the rest.",
  ],
  ['#table("Name of it", "usr")', "Name of it"],
  ['#f(a == "one of them", b.at("one of them"), ("one of them": 1), "let x be = 1", raw("ls the dir"))', ""],
  ["#theorem[\n  First one.\n\n  - An item\n]\nAfter", "First one. ¶ An item ¶ After"],
  ["#if a [Yes it is] else { [No it is not] } then", "■ then ¶ Yes it is ¶ No it is not"],
  ["#for a in (1, 2) { let b = 3; [Each one] }", "Each one"],
  ['He said #text(lang: "de")[guten Tag] to us.', "He said ■ to us."],
  [
    'One\n\n#set text(lang: "de")\nZwei\n\n#text(lang: "en")[Three]\n\n#set text(lang: "en")\nFour',
    "One ¶ Three ¶ Four",
  ],
  ['#[\n#set text(lang: "fr")\nUn\n]\n\nTwo', "Two"],
  ['#show: thesis.with(lang: "de")\n\nEins', ""],
  ['#show raw: set text(lang: "de")\n#set raw(lang: "de")\nOne', "One"],
  ["// misprint: disable-next-line\nOff\n\nOn", "On"],
])("%j is read", (source, expected) => {
  expect(read(source, "typst")).toBe(expected);
});

test.each(["$x", "$ x", "`x", "#f(a, ", '#f("a', "#f[a", "#{ let", "/* a", "*a", "#let a = (", "@a["])(
  "an open %s disturbs only its own paragraph",
  (open) => {
    const source = `So ${open}\n\nThe next is whole.\n\nWith $y$, \`z\` and "quotes".`;
    expect(read(source, "typst")).toMatch(/¶ The next is whole\. ¶ With ■, ■ and "quotes"\.$/);
  },
);

test("tells roles, quotations, emphasis and code", () => {
  const source =
    "= Head\nA _word_ #quote[said] `x`\n- Item\n#quote(block: true)[Long]\n#figure(table([Cell]), caption: [Cap])";
  const { paragraphs, code } = extract(source, "typst");
  expect(paragraphs.map(({ role }) => role).join()).toBe("heading,text,item,text,cell,caption");
  expect(paragraphs.filter(({ quoted }) => quoted).map(({ text }) => text)).toEqual(["Long"]);
  expect([2, 7].map((start) => paragraphs[1].setApart({ start, end: start + 4 }))).toEqual(["emphasis", "quotation"]);
  expect(code).toEqual(["x"]);
});

test.each([
  ["#strong[r]ecieve", "recieve", "receive", "#strong[r]eceive"],
  ['#f(title: "It dont")', "dont", "don't", '#f(title: "It don\'t")'],
  ["*some* thing", "some thing", "something", undefined],
])("a fix in %j: %s → %s", (source, wrong, right, expected) => {
  expect(fix(source, "typst", wrong, right)).toBe(expected);
});

describeReader(
  "typst",
  pieces(String.raw`* ¦ _ ¦ $ ¦ $␣ ¦ [ ¦ ] ¦ ] ¦ ( ¦ ) ¦ { ¦ } ¦ " ¦ , ¦ ; ¦ # ¦ #a ¦ #f( ¦ #emph[ ¦ #footnote[ ¦ #quote[ ¦ #raw[ ¦ #let a =␣ ¦ #if a␣ ¦
  ␣else␣ ¦ title: " ¦ #text(lang: "de")[ ¦ #set text(lang: "fr") ¦ ⏎=␣ ¦ ⏎-␣ ¦ ⏎/␣ ¦ : ¦ ⏎␣␣ ¦ // ¦ /* ¦ */ ¦ \ ¦ @a ¦ <a> ¦ -- ¦ ~ ¦
  https://a.b ¦ // misprint: disable⏎ ¦ // misprint: enable⏎`).concat("`", "```"),
);
describeFixes(
  "typst",
  ["$", "*$* ", "_$_ ", "#emph[$]", '#link("x")[$]', "$-?", "$/* c */"],
  [" ", "\n", "  ", "\r\n", "~"],
);
