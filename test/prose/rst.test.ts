import { describe, expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { applyEdits } from "../../server/src/text/span";
import { describeFixes, describeReader, pieces } from "./properties";
import { fix, read } from "./read";

const GRID = `+-----------+---------+
| A mesage  | Next    |
| goes on   +---------+
| a | b     |Ful cell.|
+-----------+---------+
`;
const SIMPLE = `=========  ======
Joined head line
-----------------
A mesage   Last
           goes on
Ful cell.  Othr
=========  ======
`;

test.each([
  ["Some *light* and **strong**\nwords, 2 * 3 and a*b.", "Some light and strong words, 2 * 3 and a*b."],
  ["Use ``a *b*``, `c`, :func:`d <e>`, :math:`x`, |f| and g_.", "Use ■, ■, ■, ■, ■ and ■."],
  ["See `the guide <https://a.org>`_, :ref:`this part <b>`, :doc:`c`.", "See the guide, this part, ■."],
  ["A :term:`source file`, a note [#a]_, and [CIT02]_.", "A source file, a note, and ■."],
  ["An \\*escape\\* in re\\ *St*\\ ructured text", "An *escape* in reStructured text"],
  ["Half ``typed and :ref:`open\n\nNext", "Half ``typed and ■`open ¶ Next"],
  ["=====\n One\n=====\nTwo\n---\nText\n\n----\n\nEnd", "One ¶ Two ¶ Text ¶ End"],
  ["- one\n  more\n- two\n\n  #. three\n\nA. Smith was\nhere.", "one more ¶ two ¶ three ¶ A. Smith was here."],
  ["Run::\n\n  make it\n\nOr ::\n\n> quoted code\n\n>>> a(b)\nresult\n\nEnd", "Run: ¶ Or ¶ End"],
  ["- Run::\n\n    code here\n\n  Text", "Run: ¶ Text"],
  [".. note:: Run::\n\n   make instal", "Run:"],
  ["A term\n  Its meaning\nsize : int\n  The size", "A term ¶ Its meaning ¶ The size"],
  [":param lenght: How long\n   it is\n:type lenght: int or str", "How long it is"],
  ["-v, --verbse  Say more\n\n| A verse\n| and more", "Say more ¶ A verse ¶ and more"],
  [".. note:: First\n   line\n\n   Second", "First line ¶ Second"],
  [".. versionadded:: 2.0b The flag", "The flag"],
  [".. code-block:: c\n   :caption: A loop\n   :name: lp\n\n   Not prose at all", "A loop"],
  [".. figure:: a.png\n   :alt: A river\n\n   The caption", "A river ¶ The caption"],
  [".. py:function:: f(a)\n              g(b)\n\n   does it", "does it"],
  [".. toctree::\n\n   intro\n   The start <strt>", "The start"],
  [".. ours:: arg\n\n   It reads like prose.\n\n.. ours::\n\n   make instal now", "It reads like prose."],
  [".. |a| replace:: some words\n.. _trgt: https://a.org\n.. [1] A note\n.. a comment\n   more", "some words ¶ A note"],
  [
    ".. ours:: Find the root\n\n   *Hint*: use ``x``.\n\n.. ours:: a b c\n\n   :func:`f` does it.",
    "Find the root ¶ Hint: use ■. ¶ ■ does it.",
  ],
  [".. tab:: From the source\n\n   Build it.\n\n.. tab:: macOS\n\n   Get it.", "From the source ¶ Build it. ¶ Get it."],
  ["**Call :func:`recv` or `snd`** now", "Call ■ or ■ now"],
  ["{% if objnme %} The {{ fullnme | escape }} page", "■ The ■ page"],
  ["point *x y z*\n  Selects atoms", "Selects atoms"],
  [".. list-table:: Title\n\n   * - One\n     - Two", "Title ¶ One ¶ Two"],
  ['.. csv-table::\n   :header: A, B\n\n   "One, and\n   more", Two', "A ¶ B ¶ One, and more ¶ Two"],
  [GRID, "A mesage goes on a | b ¶ Next ¶ Ful cell."],
  [SIMPLE, "Joined head line ¶ A mesage ¶ Last goes on ¶ Ful cell. ¶ Othr"],
  ["====  ====\n日本  word\n====  ====", "日本 ¶ word"],
  ["===  ===\nOne  Two\n\nThe table has no end yet.", "One ¶ Two ¶ The table has no end yet."],
  [".. misprint: disable\n\nOff\n\n.. misprint: enable\n\nOn", "On"],
  [".. misprint: disable-next-line\n\nOff\n\nOn", "On"],
])("%j is read", (source, expected) => {
  expect(read(source, "rst")).toBe(expected);
});

test("tells roles, quotations, emphasis and code", () => {
  const source = `Head\n====\n\nA *word*, \`Some title\`_, :ref:\`doc:Other\` and \`\`x\`\`\n\n  Quoted\n\n- Item\n\n${GRID}`;
  const { paragraphs, code } = extract(source, "rst");
  expect(paragraphs.map(({ role }) => role).join()).toBe("heading,text,text,item,cell,cell,cell");
  expect(paragraphs.filter(({ quoted }) => quoted).map(({ text }) => text)).toEqual(["Quoted"]);
  expect(paragraphs[1].setApart({ start: 2, end: 6 })).toBe("emphasis");
  expect(code).toEqual(["x"]);
});

describe("fixes", () => {
  test.each([
    ["Instal\n======\n", "Instal", "Install", "Install\n=======\n"],
    ["======\r\n Untill\r\n======\r\n", "Untill", "Until", "=====\r\n Until\r\n=====\r\n"],
    [GRID, "mesage", "message", GRID.replace("mesage ", "message")],
    [GRID, "goes", "go", GRID.replace("goes on", "go on  ")],
    [GRID, "Ful", "Full", undefined],
    [SIMPLE, "mesage", "message", SIMPLE.replace("mesage ", "message")],
    [SIMPLE, "Othr", "Another", SIMPLE.replace("Othr", "Another")],
    [SIMPLE, "Ful", "Full", undefined],
    ["`the gide <a>`_", "gide", "guide", "`the guide <a>`_"],
    ["`the gide <a>`_ and `The  Gide`_", "gide", "guide", undefined],
    ["`the gide`_", "gide", "guide", undefined],
    ["Instal\n======\n\nSee Instal_.", "Instal", "Install", undefined],
    [":term:`sorce file`", "sorce", "source", undefined],
    [".. glossary::\n\n   Sorce file\n      Text", "Sorce", "Source", undefined],
    ["*some* thing", "some thing", "something", undefined],
  ])("%j: %s → %s", (source, wrong, right, expected) => {
    expect(fix(source, "rst", wrong, right)).toBe(expected);
  });

  test("two in one title add up", () => {
    const source = "=============\nGeting startd\n=============\n";
    const [title] = extract(source, "rst").paragraphs;
    const edits = [
      { start: 0, end: 6, text: "Getting" },
      { start: 7, end: 13, text: "started" },
    ].flatMap((edit) => title.sourceEdits(edit) ?? []);
    expect(applyEdits(source, edits)).toBe("===============\nGetting started\n===============\n");
  });
});

describeReader(
  "rst",
  pieces(String.raw`* ¦ ** ¦ _ ¦ | ¦ \ ¦ ::⏎ ¦ ⏎-␣ ¦ ⏎1.␣ ¦ ⏎␣␣ ¦ ⏎␣␣␣␣ ¦ ⏎====⏎ ¦ ⏎===␣␣===⏎ ¦ ⏎--------⏎ ¦ ⏎+---+---+⏎ ¦ ⏎|␣ ¦ ⏎..␣ ¦
  ⏎.. note::␣ ¦ ⏎.. code::⏎ ¦ ⏎.. csv-table::⏎⏎␣␣ ¦ " ¦ , ¦ ⏎.. glossary::⏎⏎␣␣ ¦ :alt:␣ ¦ ⏎:a b:␣ ¦ ⏎>>>␣ ¦ [1]_ ¦ ␣<a> ¦
  ⏎.. misprint: disable⏎ ¦ ⏎.. misprint: enable⏎`).concat("`", "``", ":ref:`", "`_ "),
);
describeFixes("rst", ["$", "*$*", "**$**", "`$ <x>`__ "], [" ", "\n", "  ", "\r\n"]);
