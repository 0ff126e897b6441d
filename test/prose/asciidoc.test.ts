import { expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { describeFixes, describeReader, pieces } from "./properties";
import { fix, read } from "./read";

test.each([
  [
    "Some *strong*, _light_, [.a]#marked#\nand **b**old words, 2 * 3.",
    "Some strong, light, marked and bold words, 2 * 3.",
  ],
  ["Use `a`, +b+, pass:[c], stem:[d], {e}, kbd:[Ctrl+F], [.path]_g_ and <<h>>.", "Use ■, ■, ■, ■, ■, ■, ■ and ■."],
  ["See <<a,one>>, xref:b.adoc[two], https://c.org[three^], {url}/d[four,role=e].", "See one, two, three, four."],
  ['It is "`so`"--the boys`\' \\*own* &amp; a{nbsp}b', "It is “so”—the boys’ *own* & a b"],
  ["A ((term))(((not, this))) [[id]]here.footnote:[A link:x[note].]", "A term here. ¶ A note."],
  ["One +\nTwo\n// not this\nifdef::a[]\nthree\nendif::[]", "One ¶ Two three"],
  [
    "= Title\nJo Doe <a@b.c>\nv1.0\n:a: not this\n:description: But \\\n  this\n\n== Head ==\nText",
    "Title ¶ But this ¶ Head ¶ Text",
  ],
  ["Run\n----\nmake it\n----\n======\nA note\n======\nJo Doe", "Run ¶ A note ¶ Jo Doe"],
  ["Both C++ and plain C++ work, as ++<b>++ does.", "Both C++ and plain C++ work, as ■ does."],
  ["See link:++a b++[the file] and ``git log```'s output.", "See the file and ■’s output."],
  ["ifdef::web[Only on the web.]\nifndef::a[:dirr: imgs]\nifdef::b[]\nText\nendif::[]", "Only on the web. ¶ Text"],
  ["Old title\n---------\nText", "Old title ¶ Text"],
  ["* one\n  more\n** [x] two\n+\nAttached\n\n. three\n<1> four", "one more ¶ two ¶ Attached ¶ three ¶ four"],
  ["A term:: its sense\nverbse::\n\n  Says more", "A term ¶ its sense ¶ Says more"],
  [
    ".A loop\n[source,c]\n----\nnot\n\nthis\n----\n\n literal\n\n[source]\nnor this\n\n```c\nno\n```\nEnd",
    "A loop ¶ End",
  ],
  ["[NOTE]\n====\nInside\n====\n\nTIP: A tip\n\n////\nno\n////\n++++\n<b>\n++++", "Inside ¶ A tip"],
  ["[source]\n--\nnot this\n--\n--\nBut this\n--", "But this"],
  ['image::a.png[A river,200,title="In spring, at last"]\ninclude::b.adoc[tag=c]', "A river ¶ In spring, at last"],
  ["|===\n|One |Two \\| more\n\n2+^|Three\nm|no a|\n* Four\n\n----\nno\n----\n|===", "One ¶ Two | more ¶ Three ¶ Four"],
  [
    '[cols="1m,2*"]\n|===\n.2+d|One |Two |Three\n|Four |Five\n|no |Six |Seven\n|===',
    "One ¶ Two ¶ Three ¶ Four ¶ Five ¶ Six ¶ Seven",
  ],
  [',===\nOne,"Two, three"\nFour,\n,===', "One ¶ Two, three ¶ Four"],
  ["---\ntitle: A page\nlayout: pge\n---\nText", "A page ¶ Text"],
  ["Half `typed *and link:x[open\n\nNext", "Half `typed *and link:x[open ¶ Next"],
  ["One\n\n:lang: de\n\nZwei\n\n:lang: en\n\nThree", "One ¶ Three"],
  ["// misprint: disable-next-line\nOff\n\nOn", "On"],
])("%j is read", (source, expected) => {
  expect(read(source, "asciidoc")).toBe(expected);
});

test("tells roles, quotations, emphasis and code", () => {
  const source =
    "== Head\nA _word_, <<Some title>>, `x`\n\n* Item\n\n[quote,Jo]\n____\nSaid\n____\n\n> Too\n\n.Cap\n|===\n|Cell\n|===";
  const { paragraphs, code } = extract(source, "asciidoc");
  expect(paragraphs.map(({ role }) => role).join()).toBe("heading,text,item,text,text,caption,cell");
  expect(paragraphs.filter(({ quoted }) => quoted).map(({ text }) => text)).toEqual(["Said", "Too"]);
  expect(paragraphs[1].setApart({ start: 2, end: 6 })).toBe("emphasis");
  expect(code).toEqual(["x"]);
});

test.each([
  ["**r**ecieve", "recieve", "receive", "**r**eceive"],
  ["Instal\n------\n", "Instal", "Install", "Install\n-------\n"],
  ["*some* thing", "some thing", "something", undefined],
  ["image::a.png[alt='It dont']", "dont", "don't", undefined],
  ["|===\n|It is aa| b\n|===", "aa", "a", undefined],
])("a fix in %j: %s → %s", (source, wrong, right, expected) => {
  expect(fix(source, "asciidoc", wrong, right)).toBe(expected);
});

describeReader(
  "asciidoc",
  pieces(String.raw`* ¦ ** ¦ _ ¦ # ¦ + ¦ [ ¦ ] ¦ link:a[ ¦ footnote:[ ¦ image:a[ ¦ << ¦ >> ¦ , ¦ " ¦ {a} ¦ (( ¦ )) ¦ \ ¦ ␣+⏎ ¦ ⏎=␣ ¦ ⏎==␣ ¦ ⏎*␣ ¦ ⏎. ¦ ⏎␣␣ ¦
  ::␣ ¦ ::⏎ ¦ ⏎----⏎ ¦ ⏎====⏎ ¦ ⏎____⏎ ¦ ⏎--⏎ ¦ ⏎|===⏎ ¦ ⏎,===⏎ ¦ | ¦ ␣a| ¦ ⏎[source]⏎ ¦ ⏎[cols="m,1"]⏎ ¦ ⏎:title:␣ ¦ ⏎:lang: de⏎ ¦ ---⏎ ¦ ⏎>␣ ¦ ⏎// ¦
  ⏎// misprint: disable⏎ ¦ ⏎// misprint: enable⏎`).concat("`", '"`', '`"'),
);
describeFixes("asciidoc", ["$", "**$**", "__$__", "*$* ", "link:x[$]", "<<x,$>>"], [" ", "\n", "  ", "\r\n", "{nbsp}"]);
