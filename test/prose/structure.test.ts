// What readers tell about text besides its words. It decides what may be fixed unasked.

import { describe, expect, test } from "vitest";
import { extract, type Format } from "../../server/src/prose/formats";
import { splitWords } from "../../server/src/text/words";
import { fix, read } from "./read";

const tex = (strings: TemplateStringsArray) => String.raw(strings).replaceAll("⏎", "\n");

function wordsSetApart(source: string, format: Format, as: "quotation" | "emphasis"): string {
  const words = extract(source, format).paragraphs.flatMap((paragraph) =>
    splitWords(paragraph.text).filter((word) => (paragraph.quoted ? "quotation" : paragraph.setApart(word)) === as),
  );
  return words.flatMap(({ text }) => text.match(/\p{L}+/u) ?? []).join(" ");
}

test.each<[Format, string]>([
  ["markdown", "No <q>one</q> no <cite>two</cite> no"],
  ["markdown", "No <del>one</del> no ~~two~~ no"],
  ["markdown", "No\n\n<blockquote>\n\none\n\n<blockquote></blockquote>\n\n- two\n\n</blockquote>\n\nNo"],
  ["markdown", "No<blockquote>one<br>two</blockquote>no"],
  ["markdown", "::: {.epigraph}\none\n\ntwo\n:::\nNo"],
  ["markdown", "{{< quote >}}\none\n{{< /quote >}}\n\nNo\n\n{% blockquote %}\n\ntwo\n\n{% endblockquote %}\n\nNo"],
  ["mdx", "<Quote by={a}>\n\none\n\ntwo\n\n</Quote>\n\nNo"],
  ["latex", tex`No \epigraph{one}{two} no`],
  ["latex", tex`No \enquote{one} no \textcquote[3]{key}{two} no`],
  ["latex", tex`\begin{quoting}one⏎⏎\end{quoting}No\begin{verse}two\end{verse}No`],
  ["latex", tex`\begin{displaycquote}[4]{key}one\end{displaycquote}No\begin{myquote}two\end{myquote}`],
  ["latex", `${tex`\def\a#1{\enquote{#1}}\def\f#1{`}\`\`${tex`\emph{#1}''}No \a{one} no \f{two}`}`],
  [
    "latex",
    tex`\newcommand{\a}[1]{\begin{quote}#1\end{quote}}\newenvironment{b}{\begin{quote}}{\end{quote}}\a{one}No\begin{b}two\end{b}`,
  ],
  ["text", "No\n> one\n> two\n\nNo"],
])("quotations in %s %j", (format, source) => expect(wordsSetApart(source, format, "quotation")).toBe("one two"));

test.each<[Format, string]>([
  ["markdown", "No *one* no __two__ no"],
  ["markdown", "No <em>one</em> no <B>two</B> no"],
  ["markdown", `No <i class="a">one two</i> <b>${"no ".repeat(40)}</b>`],
  ["latex", tex`No \emph{one} no \textbf{two} \mbox{no}`],
  ["latex", tex`No {\it one} no {\small\bfseries two} no`],
  ["latex", tex`\newcommand{\term}[1]{{\em #1}\index{#1}}No \term{one} no (\unknown{two})`],
  ["text", "No *one* no _two_ no a*no*"],
])("emphasis in %s %j", (format, source) => expect(wordsSetApart(source, format, "emphasis")).toBe("one two"));

test.each<[Format, string]>([
  [
    "markdown",
    "# heading<br>heading\n\nheading\n---\n\ntext\n\n- item  \n  Item\n- [ ] item\n\n|cell|\n|-|\n|cell<br>cell|",
  ],
  ["markdown", "---\ntitle: heading\nsummary: text\n---\n![caption](a 'caption')\n\n:::note heading\ntext\n:::"],
  [
    "markdown",
    "<h1>\n<img src=a>\nheading</h1>text<ul><li><p>item</p></li></ul><td>cell</td><figcaption>caption</figcaption>text",
  ],
  [
    "latex",
    tex`\section[heading]{heading}text\begin{itemize}\item item\footnote{text}⏎\item[item] item\\Item\end{itemize}text`,
  ],
  ["latex", tex`\caption{caption}\begin{tabular}{ll}cell & cell\\ \hline cell & \emph{cell}\end{tabular}text`],
  [
    "latex",
    tex`\newcommand{\a}[1]{\section{#1}}\def\f#1{\caption{#1}}\def\p#1{\item #1}\a{heading}\f{caption}text\p{item}`,
  ],
  ["text", "heading\n=====\ntext\n\n# heading\n\n- item\n  item\n\ntext\ntext\n-----\n| cell | cell |"],
  ["commit", "heading\n\ntext\n\n1. item"],
  ["commit", "fix: heading\ntext"],
  ["notebook", JSON.stringify({ cells: [{ source: "# heading\n- item", cell_type: "markdown" }] })],
])("roles in %s %j", (format, source) => {
  const { paragraphs } = extract(source, format);
  expect(paragraphs.length).toBeGreaterThan(1);
  expect(paragraphs.map(({ role }) => role)).toEqual(
    paragraphs.map(({ text }) => text.toLowerCase().match(/[a-z]+/)?.[0]),
  );
});

describe("links", () => {
  test("a link that names a heading by its text is not respelled", () => {
    expect(fix("See [Frist steps].\n\n## Frist steps", "markdown", "Frist", "First")).toBeUndefined();
  });
});

test.each<[Format, string]>([
  ["markdown", "to busy [*sic*] now"],
  ["markdown", "to busy [<i>sic</i>] now"],
  ["markdown", "to busy _[sic]_ now"],
  ["latex", tex`to busy\sic{} now`],
  ["latex", tex`to \sic{busy} now`],
  ["latex", tex`to busy [\emph{sic}] now`],
  ["latex", tex`\newcommand{\thus}{[\textit{sic}]}to busy \thus\ now`],
])("[sic] in %s %j", (format, source) => expect(read(source, format)).toBe("to busy [sic] now"));

test.each<[Format, string, string]>([
  ["latex", tex`The \csname no\endcsname{} and \expandafter\csname no@#1 \endcsname one`, "The ■ and ■■ one"],
  ["latex", tex`Set \%NO\% or \cs{no}`, "Set ■ or ■"],
  ["latex", tex`\showsym{stat}{\stat}⏎⏎\showsym{list of symbols}{\all}`, "list of symbols"],
  ["markdown", "Set %NO%, %(no)s, $(NO), @NO@ or :no to 5% or 10%", "Set ■, ■, ■, ■ or ■ to 5% or 10%"],
  ["text", "Dear {no}, #{no} or {{ no }}, run <your-no> and __NO__", "Dear ■, ■ or ■, run ■ and ■"],
  ["mdx", '<CodeBlock language="js">\n  no\n\n  no\n</CodeBlock>\n\nOne <InlineCode>no</InlineCode>', "One ■"],
  ["mdx", "<Code file={a} />\n\nOne\n\n<Code>no</Code>", "One"],
  ["mdx", "<Demo>{`\nno\n\nno\n`}</Demo>\n\nOne\n\n<Demo\n  code={`no\n\nno`}\n/>\n\nTwo", "One ¶ Two"],
  ["markdown", "{{<code>}}\nno\n\nno\n{{</code>}}\n\nOne {{< highlight go >}}no{{< /highlight >}}", "One ■"],
  ["markdown", '{% code title="a" %}\nno\n{% endcode %}\nOne {% highlight c %}no{% endhighlight %}', "One ■"],
])("code in %s %j", (format, source, prose) => expect(read(source, format)).toBe(prose));
