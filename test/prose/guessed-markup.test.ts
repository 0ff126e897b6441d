// Which text of Typst, LaTeX and Markdown is only guessed to be prose, which blocks never close, and what is included.

import { describe, expect, test } from "vitest";
import { extract, type Format } from "../../server/src/prose/formats";
import { read } from "./read";

/** With ⏎ for a line break and ‵ for a backtick. */
const raw = (strings: TemplateStringsArray) => String.raw(strings).replaceAll("⏎", "\n").replaceAll("‵", "`");

/** In each source, the word "guess" has to be read as guessed prose, and the word "sure" as certain prose. */
function guesses(format: Format, sources: string[]) {
  test.each(sources)("%j", (source) => {
    for (const saved of [source, `\ufeff${source.replaceAll("\n", "\r\n")}`]) {
      const found = extract(saved, format).paragraphs.flatMap((paragraph) =>
        Array.from(paragraph.text.matchAll(/\b(?:guess|sure)\b/g), ({ 0: word, index }) => ({
          at: paragraph.sourceSpan({ start: index, end: index + word.length }).start,
          as: paragraph.isGuessed({ start: index, end: index + word.length }) ? "guess" : "sure",
        })),
      );
      expect(found.sort((a, b) => a.at - b.at).map(({ as }) => as)).toEqual(source.match(/\b(?:guess|sure)\b/g));
    }
  });
}

describe("guessed prose in Typst", () => {
  guesses("typst", [
    raw`= sure⏎sure #emph[sure] #footnote[sure] #figure(rect[so sure], caption: [sure]) #[sure]`,
    raw`#let a = [so sure]⏎#if a [so sure] else { [so sure] }`,
    raw`#get("we guess this one") sure #emph("we guess this one") #image("a.png", alt: "guess")`,
    raw`#let abstract = "We guess this one."⏎#let note = "We guess this one."⏎sure`,
    raw`#theorem[so guess⏎⏎#emph[guess]] sure #weblink("a")[guess] #todo[guess]`,
    raw`#show: paper.with(title: [guess], abstract: [guess])⏎sure #a.b().text[so guess]`,
    raw`sure⏎⏎/* guess⏎⏎guess`,
    raw`sure ‵guess⏎⏎guess‵`,
    raw`sure $x⏎⏎guess$`,
    raw`sure #let a = (⏎⏎We guess that it ends.`,
    raw`sure #let a = "b⏎guess" guess`,
  ]);
});

describe("guessed prose in LaTeX", () => {
  guesses("latex", [
    raw`\section{sure} sure \emph{sure}\footnote{sure} \begin{lemma}sure\end{lemma}`,
    raw`sure \foo{we guess so} sure \foo{we guess so} \cite[we guess so]{a}`,
    raw`sure \flqq guess\frqq{} sure⏎⏎sure \foo sure⏎⏎sure \foo sure`,
    raw`\newcommand{\oq}{\guillemotleft\,}\newcommand{\cq}{\,\guillemotright} sure \oq guess\cq{} sure`,
    raw`\newcommand{\us}{Our tool} \us{} sure \us{}`,
    raw`\begin{odd}guess⏎⏎guess\end{odd} sure \begin{algorithmic}\State guess\end{algorithmic}`,
    raw`\newtheorem{thm}{Theorem}\newenvironment{aside}{\par\small}{}\begin{thm}sure\end{thm}\begin{aside}sure\end{aside}`,
    raw`\newenvironment{a}{\obeylines}{}\newenvironment{b}{\begin{odd}}{\end{odd}}\begin{a}guess\end{a}\begin{b}guess\end{b}`,
    raw`\newcommand{\a}[1]{\textcolor{red}{#1}}\newcommand{\b}[1]{#1\label{#1}}\newcommand{\c}[1]{{\odd #1}}\a{sure} \b{guess} \c{guess}`,
    raw`\newcommand{\see}{Section~\ref}\see{guess} sure`,
    raw`\newcommand{\a}{We guess that it holds.} sure`,
    raw`{\odd guess} sure⏎⏎\pyth|guess| sure⏎⏎\starttyping⏎guess⏎⏎guess⏎\stoptyping sure`,
    raw`\DefineShortVerb{\+}sure +so guess+ sure \immediate\write18{echo guess}`,
    raw`\begin{center}sure \ttfamily guess\end{center} sure`,
    raw`\begin{lstlisting}[caption=guess]⏎no⏎\end{lstlisting} $a \text{ guess}$ sure`,
    raw`sure⏎⏎\begin{verbatim}⏎no⏎⏎guess`,
    raw`sure⏎⏎\iffalse no⏎⏎guess`,
    raw`sure $ guess⏎⏎sure`,
    raw`\begin{sample}⏎\begin{document}guess\end{document}⏎\end{sample}⏎sure`,
  ]);
});

describe("guessed prose in Markdown", () => {
  guesses("markdown", [
    raw`---⏎title: sure⏎menu:⏎  title: guess⏎---⏎sure <b>sure</b> <img alt="sure"> <your-name> sure`,
    raw`<my-shell title="guess">⏎⏎guess⏎⏎</my-shell>⏎⏎sure`,
    raw`<div class="mermaid">⏎guess⏎</div>⏎⏎sure <span translate="no">guess</span> <pre>guess⏎⏎guess</pre> sure`,
    raw`{{< odd title="guess" >}}⏎⏎guess⏎⏎{{< /odd >}} sure {{< odd >}} sure {{% note %}} sure {{% /note %}}`,
    raw`{% capture a %}guess{% endcapture %} {% if a %}sure{% endif %} {% odd %}guess{% /odd %}`,
    raw`{% set a = [⏎⏎ guess ] %} sure`,
    raw`::: {.odd}⏎guess⏎⏎guess⏎:::⏎⏎::: {.callout-note}⏎sure⏎:::⏎⏎:::tip sure⏎sure⏎:::⏎⏎[guess]{.odd} sure`,
    raw`:::{odd}⏎guess⏎:::⏎⏎‵‵‵{odd}⏎:a: b⏎⏎We guess that it holds.⏎‵‵‵⏎⏎‵‵‵{note}⏎sure⏎‵‵‵`,
    raw`{odd}‵we guess so‵ {ref}‵so sure <a>‵ {term}‵guess‵ sure`,
    raw`‵‵‵{r, fig.cap="guess"}⏎#| tbl-cap: guess⏎‵‵‵⏎sure`,
    raw`sure⏎% guess⏎sure`,
    raw`+-------+⏎| guess |⏎+-------+⏎⏎sure`,
    raw`sure⏎⏎guess  guess⏎-----  -----⏎guess  guess⏎⏎sure`,
    raw`------------⏎guess  guess⏎-----  -----⏎guess  guess⏎⏎guess  guess⏎------------⏎⏎sure`,
    raw`sure⏎⏎<!-- guess⏎⏎guess`,
    raw`sure⏎⏎<script>⏎guess`,
    raw`sure⏎⏎$$⏎guess⏎⏎guess $$⏎⏎sure`,
  ]);
  guesses("mdx", [
    raw`<Shell title="guess">⏎⏎guess⏎⏎</Shell>⏎⏎sure <Key>guess</Key> <Key /> sure⏎⏎<Note>⏎sure⏎</Note>`,
    raw`{items.map((item) => {⏎⏎  return guess;⏎})}⏎⏎sure`,
  ]);
});

test.each([
  ['#big[A]lthough #big("I")t rains', "Although It rains"],
  ["infor#sym.hyph.soft;mation on e#sym.hyph;mail#sym.space.nobreak;use", "information on e-mail use"],
  ["#big(2)[Al]so un#stress[know]n in#h(0pt)for\\u{ad}mation", "Also unknown information"],
  ["Two #pkg[cetz]s and #name;ish", "Two ■ and ■"],
  ['#set text(lang: "de") if german\n\nOne', "One"],
  ['#set text(lang: "de")\n#set text(lang: "en") if english\n\nOne', "One"],
  ['#let font = "Some odd font"\n#let a = b.first().at("one of them")\n#let c = "one of them" + d', ""],
])("in Typst, %j is read", (source, prose) => {
  expect(read(source, "typst")).toBe(prose);
});

test("in LaTeX, a language that is chosen on a condition holds only for its branch", () => {
  expect(read(raw`\ifgerman\selectlanguage{german}Eins\fi⏎⏎Two`, "latex")).toBe("■■ ¶ Two");
  expect(read(raw`\selectlanguage{german}Eins \ifdraft Zwei\fi⏎⏎Drei`, "latex")).toBe("");
});

test.each([
  ["markdown", "One\n\n```\nTwo\n\nThree", true],
  ["markdown", "One\n\n```\nTwo\n```\nThree", false],
  ["typst", "One\n\n```\nTwo\n\nThree", true],
  ["typst", "One\n\n#f(a,\nTwo\nThree", true],
  ["typst", "One\n\n```\nTwo\n```\n#f(a) $b$", false],
] as const)("in %s, whether %j has a block that never closes: %s", (format, source, isOpen) => {
  expect(extract(source, format).passedOver.openBlock > 0).toBe(isOpen);
});

test.each([
  [
    "typst",
    raw`#include "a.typ"⏎#{ include("/b c.typ") }⏎#include "@preview/c:1.0"⏎#include "d" + e⏎// #include "f"`,
    ["a.typ", "/b c.typ"],
  ],
  ["markdown", raw`‵‵‵{include} ../a b.md⏎:start-line: 2⏎‵‵‵⏎⏎:::{include} /b.md⏎:::`, ["../a b.md", "/b.md"]],
  ["markdown", raw`{{< include _a.qmd >}}⏎⏎{{#include b.md:part}}⏎⏎‵‵‵rust⏎{{#include c.rs}}⏎‵‵‵`, ["_a.qmd", "b.md"]],
  [
    "markdown",
    raw`{% include a.md %} {% include_relative b.md %} {% include "c.md" %}`,
    ["/_includes/a.md", "b.md", "/c.md"],
  ],
  ["markdown", raw`--8<-- "a.md:part"⏎⏎--8<--⏎b.md⏎; c.md⏎d.md⏎--8<--⏎⏎{!e.md!}`, ["/a.md", "/b.md", "/d.md", "/e.md"]],
  ["markdown", raw`<!--@include: ./a.md{3,}-->⏎⏎[!INCLUDE [b](../b.md)]⏎⏎![[c d#part]]`, ["./a.md", "../b.md", "/c d"]],
  ["markdown", raw`‵‵‵{r, child=c("a.Rmd", 'b.Rmd')}⏎‵‵‵⏎‵‵‵{r}⏎#| child: c.qmd⏎‵‵‵`, ["a.Rmd", "b.Rmd", "c.qmd"]],
  ["mdx", raw`import A from "./a.mdx";⏎import B from "@site/b.md";⏎import C from "./c.js";`, ["./a.mdx", "/b.md"]],
  ["latex", raw`<<one, child="a.Rnw">>=⏎@`, ["a.Rnw"]],
] as const)("in %s, %j includes %j", (format, source, inputs) => {
  for (const saved of [source, source.replaceAll("\n", "\r\n")]) {
    expect(extract(saved, format)).toMatchObject({ inputs, paragraphs: [] });
  }
});
