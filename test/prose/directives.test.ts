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
  ["latex", "% LTeX: language=de enabled=false\nno\n\n% LTeX: enabled=true\nOne", "One"],
  ["latex", "\\section{One}\n% misprint: disable\n\\foo\n% misprint: enable\n{Two words}", "One ¶ Two words"],
  ["latex", "One \\% misprint: disable two", "One % misprint: disable two"],
  ["text", "One\n\nmisprint: disable\nno", "One"],
  ["commit", "One\n\n# misprint: disable-next-line\nno\n\nTwo", "One ¶ Two"],
])("%s %j", (format, source, prose) => expect(read(source, format)).toBe(prose));

test("words are collected from every directive", () => {
  const source = "<!-- misprint: words foo Bar's -->\n\n<!--\ncspell:ignore a-b, qux\ncspell:words zed-->";
  expect(extract(source, "markdown").words).toEqual(["foo", "Bar's", "a-b", "qux", "zed"]);
});
