import { describe, expect, test } from "vitest";
import { extract } from "../../server/src/prose/formats";
import { extractBibliography } from "../../server/src/prose/latex/bibliography";
import { latexContext } from "../../server/src/prose/latex/context";
import { read } from "./read";

const tex = (parts: TemplateStringsArray) => parts.raw[0].replaceAll("⏎", "\n");
const reads = (cases: readonly (readonly [string, string])[]) =>
  test.each(cases)("%j", (source, prose) => expect(read(source, "latex")).toBe(prose));

describe("text", () => {
  reads([
    [
      tex`na\"ive Schr\"{o}dinger {\'e}t\'e Fran\c cois na\"\i ve Stra\ss e hy\-phen`,
      "naïve Schrödinger été François naïve Straße hyphen",
    ],
    ["``One''~two -- three---`four' \\& \\$5 9\\% so\\dots", "“One” two – three—‘four' & $5 9% so…"],
    [tex`one % cmmnt⏎  two su%⏎  per%⏎⏎three`, "one two super ¶ three"],
    [tex`\textbf{R}andom ({\em so}) \textcolor{red}{it} \enquote{is}`, "Random (so) it “is”"],
    [tex`home.\\\noindent We wait\\until\\[2pt] Then\quad go\hspace{1cm}on`, "home. ¶ We wait until ¶ Then go on"],
    [
      tex`\section*[Short]{Long}\label{sec:x}Long text\footnote{A note.} goes\index{gose} on`,
      "Short ¶ Long ¶ Long text goes on ¶ A note.",
    ],
    [tex`\begin{itemize}[nosep]\item one⏎\item[Two] three\end{itemize}`, "one ¶ Two ¶ three"],
    [tex`\begin{theorem}[Big one]\label{a} It holds.\end{theorem}`, "Big one ¶ It holds."],
    [
      tex`\begin{tabular}{l|p{2cm}}\toprule one & two\\ two & \multicolumn{1}{c}{six}\\\cmidrule(lr){1-2}\end{tabular}`,
      "one ¶ two ¶ two ¶ six",
    ],
    [tex`One \index{x}, two \footnote{Note}. Six \[ x \], ten , end`, "One, two. Six ■, ten , end ¶ Note"],
    [tex`One\footnote{First.⏎⏎Second.} two`, "One two ¶ First. ¶ Second."],
    [tex`\vskip 1em plus 2pt \parindent=0pt \setlength\parskip{1ex} Text`, "■ Text"],
  ]);

  test("marks quotations", () => {
    const { paragraphs } = extract(tex`Own\begin{quote}Said⏎⏎Said\end{quote}Own\begin{quote}Open⏎⏎Own`, "latex");
    expect(paragraphs.map(({ quoted }) => quoted)).toEqual([false, true, true, false, true, false]);
  });
});

describe("math", () => {
  reads([
    [tex`About $40~\%$ of \(abc\) or $a \text{ if $b$ holds}$-fold`, "About ■ of ■ or ■-fold ¶ if ■ holds"],
    [
      tex`given by⏎\begin{align*}q_{\text{abs}} &= kdT,\end{align*}and\[ xyz. \]So $$ab$$ too`,
      "given by ■, and ■. So ■ too",
    ],
    [tex`\begin{align}a\intertext{and so}b\end{align}`, "and so"],
  ]);
});

describe("packages", () => {
  reads([
    [tex`As\citep[see also][12]{vndrk} and \Cref{a,b}, \textcite{x} in~\eqref{e}`, "As ■ and ■, ■ in ■ ¶ see also"],
    [tex`It says \blockcquote[12]{vndrk}{they are apart}.`, "It says “they are apart”."],
    [tex`See \href{http://a.b/x%20y#z}{the site}, \url{a.b/%} or \hyperref[sec:x]{this}`, "See the site, ■ or this"],
    [tex`Add \SI{3}{\kilo\gram} or \qtyrange{1}{2}{mol} now`, "Add ■ or ■ now"],
    [
      tex`Run \verb|a{%| or \lstinline{b%} or \mintinline{c}|{| or {\tt kode} or \texttt{kode}`,
      "Run ■ or ■ or ■ or ■ or ■",
    ],
    [tex`\begin{lstlisting}[language=C, caption={A loop}]⏎kode $ {⏎⏎more⏎\end{lstlisting}Text`, "A loop ¶ Text"],
    [tex`\begin{minted}{py}⏎kode⏎\end{minted}\begin{pythoncode}kode\end{pythoncode}Text`, "Text"],
    [tex`\begin{tikzpicture}\draw[thick] (a) -- (b) node[above] {Heat flow};\end{tikzpicture}`, "Heat flow"],
    [
      tex`\begin{algorithmic}[1]\State $x$ grows \Comment{slowly}\While{it lasts}\EndWhile\end{algorithmic}`,
      "■ grows ¶ slowly ¶ it lasts",
    ],
    [
      tex`\newacronym{svm}{SVM}{support machine}\newglossaryentry{k}{name=k,description={A key}}A \gls{svm}`,
      "support machine ¶ A key ¶ A ■",
    ],
    [tex`\begin{frame}[fragile]{Title}\item<2-> one \alert<3>{two}\only<1>{six}\end{frame}`, "Title ¶ one two six"],
    [tex`\input{frnt/ackn}\subimport{chps/}{relwrk}Text\include{appx}\includegraphics[width=1cm]{fg}`, "Text"],
  ]);
});

describe("what is not printed, or not English", () => {
  reads([
    [
      tex`\documentclass[twoside]{scrbook}⏎\usepackage{microtype}⏎⏎\hypersetup{colorlinks=true,⏎⏎pdftitle={My book}}\foo{bar} stray⏎\title{A title}\author{Jo Nme\thanks{For tea}}\newtheorem{thm}{Theorem}[section]⏎\begin{document}Text\end{document}nts`,
      "My book ¶ A title ¶ For tea ¶ Theorem ¶ Text",
    ],
    [tex`One \iffalse nte \ifx a \else b \fi⏎⏎nte \else two \fi six`, "One two six"],
    [tex`One\begin{comment}nte⏎⏎nte\end{comment}two`, "One ¶ two"],
    [tex`A \foreignlanguage{german}{Haus} \foreignlanguage{british}{house} \textfrench{maison}`, "A ■ house ■"],
    [
      tex`\begin{otherlanguage*}{french}Bonjour\end{otherlanguage*}⏎⏎\begin{otherlanguage}{english}Hello\end{otherlanguage}`,
      "Hello",
    ],
    [tex`<<nme, echo=FALSE>>=⏎kode⏎@⏎Text`, "Text"],
  ]);
});

describe("unknown commands", () => {
  reads([
    [tex`The \term{mean} of \method{} is \claim{not so \emph{bad}}.`, "The mean of ■ is not so bad."],
    [tex`In \secref{intro}, \foo{grpStats} or \foo{a_b} by \mycode{git add} \plot{0.5}{possum}`, "In ■, ■ or ■ by ■ ■"],
    [tex`The \col{loan\us{}amount} and loan\us{}rate`, "The ■ and ■"],
    [tex`\mysection{Results}⏎Results show\mynote{Check this} more`, "Results ¶ Results show more ¶ Check this"],
    [
      tex`A \tint{red}{big deal} and \entry{Trees}{tree} \box[A long text]{x.png}`,
      "A big deal and Trees ■ ¶ red ¶ tree ¶ A long text",
    ],
    [tex`\begin{mybox}[colback=red, title=Take care]{htbp}Body\end{mybox}`, "Take care ¶ Body"],
  ]);
});

describe("definitions", () => {
  reads([
    [tex`\newcommand{\key}[1]{\textbf{#1}\index{#1}}A \key{grp} here`, "A grp here"],
    [tex`\newcommand\tbl[1]{Table~\ref{#1}}In \tbl{some words}.`, "In ■."],
    [tex`\def\both#1#2{\cite{#1}\footnote{#2}}So \both{two keys}{A note} on`, "So ■ on ¶ A note"],
    [tex`\newcommand{\hide}[2][x]{}One \hide[a b]{some words} two`, "One two"],
    [tex`\newcommand{\a}[1]{\b{#1}}\newcommand{\b}[1]{\texttt{#1}}Run \a{some words} now`, "Run ■ now"],
    [tex`\NewDocumentCommand{\x}{s O{a} m m}{\label{#3}\emph{#4}}A \x*[b]{two keys}{word}`, "A word"],
    [tex`\newcommand{\ii}{\item}\let\see\ref one \ii two \see{a b}`, "one ¶ two ■"],
    [tex`\def\be{\begin{equation}}\def\ee{\end{equation}}So \be abc \ee holds`, "So ■ holds"],
    [
      tex`\newenvironment{eq}{\begin{align}}{\end{align}}\lstnewenvironment{sh}{}{}So\begin{eq}abc\end{eq}\begin{sh}ls\end{sh}`,
      "So ■",
    ],
    [tex`\newenvironment{task}[2]{\label{#1}\textbf{#2}}{}\begin{task}{two keys}{Name}Body\end{task}`, "Name ¶ Body"],
    [tex`\newcommand{\ask}{Is it really so?}\renewcommand{\section}[1]{}\section{Kept}`, "Is it really so? ¶ Kept"],
    [tex`\MakeShortVerb{\|}Type |kode{| or \textbackslash kode`, "Type ■ or ■"],
    [tex`\def\sub#1{\gdef\@sub{#1}}\sub{Some words}`, "Some words"],
    [tex`\def\a#1{\a{#1}\b{#1}}\def\b#1{\a{#1}}One \a{two words}`, "One two words"],
  ]);

  test("settings win", () => {
    const latex = latexContext({
      commands: { "\\term": "placeholder", emph: "skip", pair: ["skip", "prose"], texttt: "prose" },
      environments: { poem: "skip", eq: "math", verbatim: "prose", box: ["skip", "prose"] },
    });
    const source = tex`A \term{one}{two} \emph{no} \pair{two keys}{yes} \texttt{so} \begin{eq}abc\end{eq}\begin{poem}no\end{poem}\begin{verbatim}yes\end{verbatim}\begin{box}{Two keys}Body\end{box}\constructor{x_y}`;
    expect(read(source, "latex", { context: latex })).toBe("A ■ yes so ■ ¶ yes ¶ Body");
  });
});

describe("half-typed input disturbs only its own paragraph", () => {
  const rest = tex`⏎⏎Next $x$ is \emph{fine}\label{a}.⏎\begin{verbatim}kode\end{verbatim}\[ y \] Last.`;
  const openers = String.raw`{ } $ $$ \( \[ \ \cite{ \cite[ \footnote{ \label{ \foo{ \verb| \url{ \iffalse \begin \begin{
    \begin{align} \begin{verbatim} \begin{tikzpicture} \end{align} \newcommand{ \newcommand{\x}{ \documentclass`;
  test.each(openers.split(/\s+/))("%s", (opener) => {
    expect(read(`First.\n\nOpen ${opener} here${rest}`, "latex")).toMatch(
      /^First\. ¶ Open.* ¶ Next ■ is fine\. ¶ ■ Last\.$/,
    );
  });
});

test("a bibliography gives its names and titles", () => {
  const source = tex`@book{ky, author = {G{\"o}del, Kurt}, url = {http://x}, Title="On {K}ubernetes", year = 1931}`;
  expect(extractBibliography(source).code).toEqual(["Gödel, Kurt", "On Kubernetes"]);
});
