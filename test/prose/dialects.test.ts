// The syntax that MyST, Obsidian, Quarto, knitr and LaTeX packages add.

import { describe, expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { fix, read } from "./read";

/** With ⏎ for a line break and ‵ for a backtick. */
const raw = (strings: TemplateStringsArray) => String.raw(strings).replaceAll("⏎", "\n").replaceAll("‵", "`");

function reads(format: "markdown" | "latex", cases: [source: string, prose: string][]) {
  test.each(cases)("%j", (source, prose) => {
    expect(read(source, format)).toBe(prose);
    expect(read(source.replaceAll("\n", "\r\n"), format)).toBe(prose);
  });
}

describe("MyST", () => {
  reads("markdown", [
    [raw`‵‵‵{note}⏎One⏎⏎# Two⏎‵‵‵⏎⏎Three`, "One ¶ Two ¶ Three"],
    [raw`‵‵‵‵{admonition} *Title*⏎:class: no⏎⏎One⏎‵‵‵py⏎no⏎‵‵‵⏎⏎- Two⏎‵‵‵‵⏎Three`, "Title ¶ One ¶ Two ¶ Three"],
    [raw`‵‵‵{figure} no no⏎:alt: Alt text⏎:name: no⏎⏎Caption⏎‵‵‵`, "Alt text ¶ Caption"],
    [raw`‵‵‵{figure} no⏎---⏎name: no⏎---⏎Caption⏎‵‵‵`, "Caption"],
    [raw`‵‵‵{list-table}⏎* - One⏎  - ‵‵‵⏎    no⏎    ‵‵‵⏎‵‵‵⏎Two`, "One ¶ Two"],
    [raw`- One⏎  ‵‵‵{tip}⏎  Two⏎  ‵‵‵⏎- Three`, "One ¶ Two ¶ Three"],
    [raw`One⏎:::{code-block} python⏎:caption: Caption⏎no⏎⏎no⏎:::⏎Two`, "One ¶ Caption ¶ Two"],
    [raw`::::{tab-set}⏎:::{tab-item} Title⏎:sync: no⏎One⏎:::⏎::::⏎Two`, "Title ¶ One ¶ Two"],
    [raw`‵‵‵{toctree}⏎no⏎‵‵‵⏎‵‵‵{python}⏎no⏎‵‵‵⏎‵‵‵{note}⏎not closed`, ""],
    [raw`(no)=⏎# One⏎⏎+++ {"tags": ["no"]}⏎⏎Two`, "One ¶ Two"],
    [raw`See {ref}‵the guide <no>‵, {doc}‵no‵, {py:func}‵no <a.no>‵ and {dfn}‵this‵.`, "See the guide, ■, ■ and this."],
  ]);

  test("an epigraph is a quotation", () => {
    const { paragraphs } = extract(raw`‵‵‵{epigraph}⏎Said⏎‵‵‵⏎Own {ref}‵a:First steps‵`, "markdown");
    expect(paragraphs.map(({ quoted }) => quoted)).toEqual([true, false]);
  });
});

describe("Obsidian", () => {
  reads("markdown", [
    ["One ^no-no\n\n- Two ^no\n\nx^2 is ^this one", "One ¶ Two ¶ x^2 is ^this one"],
    ["One #no/no-no and no:: two", "One ■ and ■:: two"],
    ["One %%no%% two\n\n%%\nno\n\nno\n%%\nThree <% no %>", "One two ¶ Three ■"],
    ["One ==*two* three== if a == b == c", "One two three if a == b == c"],
    ["> [!to-do]- Title\n> One\n> two", "Title ¶ One two"],
  ]);

  test("a callout is the writer's own, unless it quotes", () => {
    const { paragraphs } = extract("> [!faq]\n> Own\n\nOwn\n\n> [!quote]\n> Said", "markdown");
    expect(paragraphs.map(({ quoted }) => quoted)).toEqual([false, false, true]);
  });
});

describe("captions of chunks", () => {
  reads("markdown", [
    [raw`‵‵‵{r}⏎#| fig-subcap:⏎#|   - "One"⏎#|   - Two⏎#| label: no⏎#| layout:⏎#|   - no⏎no⏎‵‵‵`, "One ¶ Two"],
    [raw`‵‵‵{ojs}⏎//| fig-cap: >-⏎//|   One⏎//|   two⏎//| tbl-cap: ["Three", 'Four']⏎‵‵‵`, "One two ¶ Three ¶ Four"],
    [raw`‵‵‵{r}⏎#| fig-cap: "One⏎#|   two"⏎#| fig-alt: !expr no(no)⏎title = "no"⏎‵‵‵`, "One two"],
    [raw`‵‵‵{r no, fig.cap=c("One \"a\"", 'Two')}⏎#| fig.alt = "Three"⏎‵‵‵`, 'One "a" ¶ Two ¶ Three'],
  ]);
  reads("latex", [
    [
      raw`One⏎<<no, fig.cap="Two 5\\% up", fig.subcap=c('Three')>>=⏎#| fig.scap: Four⏎no⏎@⏎Five`,
      raw`One ¶ Two 5\% up ¶ Three ¶ Four ¶ Five`,
    ],
  ]);

  test.each([raw`‵‵‵{r, fig.cap='We dont'}⏎‵‵‵`, "<img alt='We dont'>", "+++\ntitle = 'We dont'\n+++\n"])(
    "no fix ends the string in %j",
    (source) => expect(fix(source, "markdown", "dont", "don't")).toBeUndefined(),
  );
});

describe("LaTeX in Markdown", () => {
  reads("markdown", [
    [raw`\begin{figure}[ht]⏎\includegraphics{no}⏎⏎\caption{One *two*}⏎\end{figure}⏎Three`, "One *two* ¶ Three"],
    [
      raw`\begin{itemize}⏎\item One\begin{itemize}\item Two⏎\end{itemize}⏎\item Three\label{no}⏎\end{itemize}`,
      "One ¶ Two ¶ Three",
    ],
    [raw`‵‵‵{=latex}⏎\section{One}\label{no}⏎‵‵‵⏎‵‵‵latex⏎no⏎‵‵‵`, "One"],
    [raw`A \textbf{b c}\footnote{Note} as \cite[p. 3]{no, no} and \no{no no} say`, "A b c as ■ and ■ say ¶ Note"],
    [
      raw`If $x_\text{no} \text{ is odd}$ then⏎$$⏎y \quad \text{for all} \mathrm{no}.⏎$$`,
      "If ■ then ■. ¶ is odd ¶ for all",
    ],
    [raw`‵‵‵math⏎a \text{if odd}⏎‵‵‵`, "if odd"],
  ]);
});

describe("LaTeX packages", () => {
  reads("latex", [
    [raw`\IEEEPARstart{R}{ecent} work \lettrine[lines=2]{T}{he} end \dropcap{A}nd`, "Recent work The end And"],
    [raw`\newcommand{\start}[2]{\lettrine{#1}{#2}}\start{O}{nce} \mydropcap{U}{pon}`, "Once Upon"],
    [
      raw`a\allowbreak b\allowbreak{}c\penalty0 d\hspace{0pt}e\hskip0pt f\discretionary{-}{}{}g\nobreak⏎h i`,
      "abcdefgh i",
    ],
    [raw`a\hspace{0.5em}b \allowbreak c`, "a b c"],
    [
      raw`\begin{tikzpicture}\begin{axis}[title=One two, xlabel={Three, four}, ylabel style={no}, ylabel=$a,b$ five,⏎legend entries={Six,{Seven, eight}}, symbolic x coords={no}]\legend{Nine}\end{axis}\end{tikzpicture}`,
      "One two ¶ Three, four ¶ ■ five ¶ Six ¶ Seven, eight ¶ Nine",
    ],
  ]);

  test("a fix keeps a drop capital and a break inside the word", () => {
    expect(fix(raw`\lettrine{R}{ecnet} work`, "latex", "Recnet", "Recent")).toBe(raw`\lettrine{R}{ecent} work`);
    expect(fix(raw`im\allowbreak plment`, "latex", "implment", "implement")).toBe(raw`im\allowbreak plement`);
  });
});
