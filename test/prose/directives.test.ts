import { expect, test } from "vitest";
import type { Format } from "../../server/src/prose/formats";
import { extract } from "../../server/src/prose/formats";
import { read } from "./read";

test.each<[Format, string, string]>([
  ["markdown", "One\n\n<!-- misprint: disable -->\n\nno\n\n# no\n<!-- misprint: enable -->\nTwo", "One ¶ Two"],
  ["markdown", "One <!-- cspell:disable -->no no<!-- cSpell:enable --> two", "One ■ two"],
  ["markdown", "<!-- misprint: disable-next-line -->\n\nno no\nbut this", "■ but this"],
  ["markdown", "One\nno <!-- cspell:disable-line -->\ntwo", "One ■ two"],
  ["markdown", "One\n\n[//]: # (misprint: disable)\n\nno", "One"],
  ["markdown", "---\n# misprint: disable-next-line\ntitle: no\n---\nOne", "One"],
  ["markdown", "`<!-- misprint: disable -->` One\n```\n<!-- misprint: disable -->\n```\nTwo", "■ One ¶ Two"],
  ["markdown", "<!-- do not write misprint: disable -->\nOne", "One"],
  ["mdx", "One\n\n{/* misprint: disable */}\n\nno", "One"],
  ["latex", "One\n% misprint: disable-next-line\nno \\emph{no}\ntwo", "One ■ two"],
  ["latex", "% LTeX: language=en-GB enabled=false\nno\n\n% LTeX: enabled=true\nOne", "One"],
  ["latex", "\\section{One}\n% misprint: disable\n\\foo\n% misprint: enable\n{Two words}", "One ¶ Two words"],
  ["latex", "One \\% misprint: disable two", "One % misprint: disable two"],
  ["markdown", "One <!-- spell:disable -->no<!-- spell:enable --> two", "One ■ two"],
  ["markdown", "One\n\n<!-- spellchecker:off -->\nno\n\n<!-- spellchecker:on -->\nTwo", "One ¶ Two"],
  ["markdown", "One\nno <!-- spellchecker:disable-line -->\ntwo", "One ■ two"],
  ["markdown", "One\n\n<!-- spellchecker:ignore-next-line -->\nno\n\nTwo", "One ¶ Two"],
  ["markdown", "One\nno <!-- codespell:ignore -->\ntwo", "One ■ two"],
  ["markdown", "Teh ans is nd <!-- codespell:ignore teh,nd -->\nteh end", "■ ans is ■ teh end"],
  ["latex", "% codespell:ignore-next-line ans\nThe ans is\nans", "The ■ is ans"],
  ["latex", "One\n% codespell:ignore-begin\nno\n% codespell:ignore-end\ntwo", "One ■ two"],
  ["text", "One\nno # codespell:ignore\ntwo # not: one", "One ■ two # not: one"],
  ["text", "Typos: on every page\n\nSpell: off the cuff", "Typos: on every page ¶ Spell: off the cuff"],
  ["text", "One\n\nmisprint: disable\nno", "One"],
  ["commit", "One\n\n# misprint: disable-next-line\nno\n\nTwo", "One ¶ Two"],
])("%s %j", (format, source, prose) => expect(read(source, format)).toBe(prose));

test("words are collected from every directive", () => {
  const source =
    "<!-- misprint: words foo Bar's -->\n\n<!--\ncspell:ignore a-b, qux\ncspell:words zed\ncSpell:ignoreWords abc\ncodespell:ignore nd-->";
  expect(extract(source, "markdown").words).toEqual(["foo", "Bar's", "a-b", "qux", "zed", "abc"]);
});
