import { basename, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { extract, type Format } from "../../server/src/prose/formats";
import { loadLatexContext } from "../../server/src/prose/latex/context";
import { read } from "./read";

const tex = (strings: TemplateStringsArray) => String.raw(strings).replaceAll("⏎", "\n");

describe("LaTeX", () => {
  const isChecked = (preamble: string) =>
    read(`${preamble}\n\\begin{document}\nText\n\\end{document}`, "latex") === "Text";

  test.each([
    tex`\documentclass{a}\usepackage[english,ngerman]{babel}`,
    tex`\documentclass{a}\usepackage[main=french, english]{babel}`,
    tex`\documentclass[12pt,spanish,ms]{a}\usepackage{babel}`,
    tex`\documentclass[english]{a}\usepackage[⏎  brazil % the main one⏎]{babel}`,
    tex`\documentclass[language=english,language=french]{acmart}`,
    tex`\PassOptionsToPackage{italian}{babel}\documentclass{a}`,
    tex`\DocumentMetadata{lang=de-AT}\documentclass{a}`,
    tex`\documentclass{a}\usepackage[english]{babel}\babelprovide[import,main]{hindi}`,
    tex`\documentclass{a}\setmainlanguage[variant=swiss]{german}\setotherlanguage{english}`,
    tex`% !TeX spellcheck = de_DE⏎\documentclass{a}\usepackage[english]{babel}`,
  ])("the main language is another: %s", (preamble) => expect(isChecked(preamble)).toBe(false));

  test.each([
    tex`\documentclass{a}\usepackage[ngerman,british]{babel}`,
    tex`\documentclass[french]{a}\usepackage[main=USenglish,greek]{babel}`,
    tex`\documentclass[ms,twoside]{a}\usepackage[german]{isodate}`,
    tex`\documentclass{a}\setdefaultlanguage{english}\setotherlanguages{french,greek}`,
    tex`\documentclass{a}% \usepackage[ngerman]{babel}`,
    tex`\documentclass{a}\ifen\usepackage[english]{babel}\else\usepackage[czech]{babel}\fi`,
    tex`\documentclass{a}\ifen\selectlanguage{english}\else\selectlanguage{czech}\fi`,
    tex`\documentclass{a}\usepackage[english,dutch]{babel}\AtBeginDocument{\selectlanguage{english}}`,
    tex`\documentclass{a}\usepackage[english,dutch]{babel}\selectlanguage{english}`,
    tex`\documentclass{a}\newcommand{\de}{\selectlanguage{german}}\selectlanguage{\mine}`,
    tex`% !TEX spellcheck = en-GB⏎\documentclass{a}\usepackage[english,dutch]{babel}`,
  ])("the main language is English: %s", (preamble) => expect(isChecked(preamble)).toBe(true));

  test.each([
    [tex`One⏎⏎\selectlanguage{ngerman}⏎\section{Nein}⏎⏎Nein⏎⏎\selectlanguage{english}⏎Two`, "One ¶ Two"],
    [tex`\begin{abstract}\selectlanguage{french}Non {non}⏎⏎\begin{a}Non\end{a} non\end{abstract}One`, "One"],
    [tex`One {\selectlanguage{french}non \} non} two`, "One ■ two"],
    [tex`\begingroup\selectlanguage{french}\begingroup Non\endgroup⏎⏎Non\endgroup⏎⏎One`, "One"],
    [
      tex`\begin{otherlanguage*}{french}Non⏎⏎Non \foreignlanguage{english}{but this}\end{otherlanguage*}⏎⏎One`,
      "■ but this ¶ One",
    ],
    [tex`\begin{otherlanguage}{french}Non\footnote{Non}⏎⏎One`, "One"],
    [tex`\begin{german}[spelling=new]Nein⏎⏎\begin{english}One\end{english}Nein\end{german}Two`, "One ¶ Two"],
    [
      tex`A \textfrench{non}, \textlang{de}{nein}, \foreignquote*{french}{non} or \hyphenquote{british}{this}`,
      "A ■, ■, ■ or “this”",
    ],
    [tex`A \foreignblockcquote{german}[12]{key}{nein} b`, "A ■ b"],
    [tex`\begin{foreigndisplayquote}{german}Nein⏎⏎Nein\end{foreigndisplayquote}One`, "One"],
    [tex`\usepackage[french]{babel}Non \textenglish{but this} non`, "■ but this ■"],
    [tex`\newcommand{\fr}[1]{\emph{\foreignlanguage{french}{#1}}}A \fr{non non} b`, "A ■ b"],
    [tex`\newcommand{\de}{\selectlanguage{german}}\def\en{\selectlanguage{english}}One \de nein \en two`, "One ■ two"],
    [
      tex`\newenvironment{zus}{\begin{otherlanguage}{german}}{\end{otherlanguage}}\begin{zus}Nein⏎⏎Nein\end{zus}One`,
      "One",
    ],
    [tex`\newenvironment{res}{\selectlanguage{french}}{}\begin{res}Non⏎⏎Non\end{res}One`, "One"],
    [tex`One⏎⏎% LTeX: language=de-DE⏎Nein⏎⏎% LTeX: language=auto⏎Two`, "One ¶ Two"],
    [tex`Nein⏎⏎%%% Local Variables:⏎%%% ispell-local-dictionary: "deutsch8"⏎%%% End:`, ""],
    [tex`% -*- mode: latex; ispell-dictionary: "francais" -*-⏎Non`, ""],
    [tex`% -*- ispell-local-dictionary: "british-ise" -*-⏎One`, "One"],
  ])("%s", (source, prose) => expect(read(source, "latex")).toBe(prose));

  const book = (preamble: string, body: string) =>
    `\\documentclass{book}${preamble}\\begin{document}${body}\\end{document}`;
  test.each<[string, Record<string, string>, string]>([
    ["the root's babel", { "main.tex": book(tex`\usepackage[ngerman]{babel}`, tex`\input{a}`) }, ""],
    [
      "a class of the project",
      { "main.tex": book("", tex`\input{a}`), "book.cls": tex`\RequirePackage[czech]{babel}` },
      "",
    ],
    [
      "a switch before its input",
      { "main.tex": book("", tex`\selectlanguage{french}\include{a}\selectlanguage{english}`) },
      "",
    ],
    [
      "an environment around its input",
      { "main.tex": book("", tex`\begin{otherlanguage}{french}\input{b}\end{otherlanguage}`), "b.tex": tex`\input{a}` },
      "",
    ],
    [
      "not from a switch that has ended",
      { "main.tex": book("", tex`\begin{french}\input{b}\end{french}\input{a}`) },
      "Text",
    ],
    [
      "a switch to English",
      { "main.tex": book(tex`\usepackage[ngerman]{babel}`, tex`\selectlanguage{english}\input{a}`) },
      "Text",
    ],
    [
      "a switch to English in an earlier input",
      {
        "main.tex": book(tex`\usepackage[ngerman]{babel}\input{b}`, tex`\input{a}`),
        "b.tex": tex`\selectlanguage{english}`,
      },
      "Text",
    ],
  ])("a chapter takes its language from %s", async (_, texts, prose) => {
    const files = {
      read: async (path: string) => texts[basename(path)],
      list: async (folder: string) => (folder === resolve("/book") ? Object.keys(texts) : []),
    };
    const context = await loadLatexContext({
      source: "Text",
      settings: {},
      location: { path: resolve("/book/a.tex"), files },
    });
    expect(read("Text", "latex", { context })).toBe(prose);
  });

  test("a change of the main language makes the context stale", () => {
    const links = (language: string) => extract(`\\usepackage[${language}]{babel}`, "latex").links;
    expect(links("french")).not.toEqual(links("english"));
  });
});

test.each<[Format, string, string]>([
  ["markdown", "---\ntitle: Non\nlang: fr\n---\n\n# Non\n\n- Non", ""],
  ["markdown", '+++\nlanguage = "pt_BR" # here\n+++\nNao', ""],
  ["markdown", "---\nlanguage: German\n---\nNein\n\n<p lang='en'>One</p>", "One"],
  ["markdown", "---\nlang: en-GB\n---\nOne", "One"],
  ["markdown", "---\nlanguage: python\nlang: ts\nother:\n  lang: fr\n---\nOne", "One"],
  ["markdown", 'A <span lang="fr">non <span>non</span> <i lang="en">this</i> non</span> b', "A ■ this ■ b"],
  ["markdown", '<div lang="de">\n\n# Nein\n\n<div>\n\nNein\n\n</div>\n\nNein\n\n</div>\n\nOne', "One"],
  ["markdown", '<html lang="es">\n\nNo\n\n<p lang="en">One</p>\n\nNo', "One"],
  ["markdown", '<p xml:lang="es">No\n\nOne <img lang=es alt="No"> two', "One ■ two"],
  ["mdx", '<Note lang="de">\n\nNein\n\n</Note>\n\n<Tab lang="js">\n\nOne\n\n</Tab>', "One"],
  ["markdown", "A [non *non*]{.x lang=fr} b\n\n# Nein {lang=de}\n\nOne", "A ■ b ¶ One"],
  ["markdown", ":::: {lang=fr}\nNon\n\n::: note\nNon\n:::\n\n::: {lang=en}\nOne\n:::\nNon\n::::\n\nTwo", "One ¶ Two"],
  ["markdown", "One\n\n<!-- LTeX: language=fr -->\n\nNon\n\n<!-- ltex: language=en-US -->\nTwo", "One ¶ Two"],
  ["markdown", "Non\n\n<!-- cspell:locale fr,de -->", ""],
  ["markdown", "One\n\n<!-- cSpell:language fr,en-GB -->", "One"],
  ["markdown", '`<p lang="fr">` One\n\n```\n<html lang="fr">\n```\nTwo', "■ One ¶ Two"],
  ["text", "Nein\n\nvim: set spell spelllang=de:", ""],
  ["text", "Nein\n\nLocal IspellDict: german", ""],
])("%s %j", (format, source, prose) => expect(read(source, format)).toBe(prose));
