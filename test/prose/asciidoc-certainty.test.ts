import { expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { readMarked } from "./marked";

test.each([
  [
    "// A note\ntool(1)\n=======\n\nNAME\n----\ntool - Sort it\n\nBUGS\n----\nNone\n\n----\ncode\n----",
    "tool(1) ¶ NAME ¶ tool - Sort it ¶ BUGS ¶ None",
  ],
  ["On Linux:\n---------\n\nText\n\n1. Setup\n--------\nMore", "On Linux: ¶ Text ¶ 1. Setup ¶ More"],
  ["* Item\n+\nRun:\n----\none\n\ntwo\n----\nText", "Item ¶ Run: ¶ Text"],
  ["====\nRun:\n----\none\n\ntwo\n----\nDone\n====\nText", "Run: ¶ Done ¶ Text"],
  [":lang: java\n\nText", "Text"],
  ["Click image:get the mail.png[Get] or menu:Mail box[Open], xref:Some title[]", "Click ■ or ■, ■ ¶ Get"],
  ['[cols="1,1a"]\n|===\n|One\n|Run:\n\n  mail all\n|Two\n|\n  mail none\n|===', "One ¶ Run: ¶ Two"],
  ['[cols="1m,1"]\n|===\n|Name |Use\n\n// old | row\n|code |Text\n|===', "Name ¶ Use ¶ Text"],
  ['[cols="1m,1"]\n|===\n|code\nifdef::a[]\n|Text\nendif::[]\n|===', "⟦Text⟧"],
  ["[source]\nifdef::a[]\ncode here\n\n[listing]\ninclude::a.txt[]\nmore code", ""],
  ["[shout]\nSome words\n\n[chart]\n--\nMore words\n--\n\n[NOTE]\nSure", "⟦Some words⟧ ¶ ⟦More words⟧ ¶ Sure"],
  ["[loweralpha]\n. Sure\n\n[appendix]\n== Sure too", "Sure ¶ Sure too"],
  ["Run [.cmd]#mail all# or issue:1[The mail is lost] and man:ls[1].", "Run ⟦mail all⟧ or ⟦The mail is lost⟧ and ■."],
  ["All `Item`s of the `list` here", "All ■⟦s of the⟧ ■ here"],
  ["A `+`, then `b`. The `+` and `+c+` tell it", "A ■, ⟦then ■. The ■ and⟧ ■ tell it"],
  ["Both `+a+` and `+b+` work", "Both ■ and ■ work"],
  [":notice: Do not feed the birds.\n:dir: some/folder", "⟦Do not feed the birds⟧."],
  ["= Title\nThe team and all its friends\n\nText", "Title ¶ ⟦The team and all its friends⟧ ¶ Text"],
  ["Text\n\n----\none\n\nProse here\n\n----\nmore code\n----\n", "⟦Text⟧ ¶ ⟦more code⟧"],
  ["pass:[<!-- vale off -->]\n\nOff\n\n++++\n<!-- vale on -->\n++++\n\nOn", "On"],
])("what is read, and what is only guessed, in %j", (source, expected) => {
  expect(readMarked(source, "asciidoc")).toBe(expected);
});

test("a block that never closes is told of, and hides nothing past the block that holds it", () => {
  expect(extract("Text\n\n----\ncode\n\nAll the rest", "asciidoc").passedOver).not.toEqual(
    extract("Text", "asciidoc").passedOver,
  );
  expect(readMarked("====\n----\ncode\n====\n\nThe rest", "asciidoc")).toBe("⟦The rest⟧");
});

test("includes name the document's other files", () => {
  const source = `:parts: {docdir}/chapters
include::intro.adoc[leveloffset=+1]

include::{parts}/one.adoc[]
include::{unset}/two.adoc[]
include::https://example.org/three.adoc[]

Text
include::partial$four.adoc[]
include::admin:page$five.adoc[]

----
include::sample.adoc[]
----
`;
  expect(extract(source, "asciidoc").inputs).toEqual([
    "intro.adoc",
    "./chapters/one.adoc",
    "/partials/four.adoc",
    "/admin/pages/five.adoc",
  ]);
});
