import { describeFixes, describeReader, pieces } from "./properties";

const MARKDOWN =
  pieces(String.raw`* ¦ ** ¦ _ ¦ ~~ ¦ [ ¦ ](x) ¦ ] ¦ ![ ¦ ⏎#␣ ¦ ⏎-␣ ¦ ⏎1.␣ ¦ ⏎>␣ ¦ ⏎␣␣ ¦ ⏎␣␣␣␣ ¦ ⏎---⏎ ¦ ---⏎title:␣ ¦
  ⏎|a|b|⏎|-|-|⏎ ¦ | ¦ $ ¦ ⏎$$⏎ ¦ <b> ¦ </b> ¦ ⏎<div>⏎ ¦ ⏎<Tab a={1}>⏎ ¦ <img alt=" ¦ "> ¦ ⏎<pre> ¦ </pre> ¦ ⏎<!-- ¦ --> ¦ &amp; ¦ \ ¦
  { ¦ } ¦ {{ ¦ }} ¦ ⏎:::⏎ ¦ [^a] ¦ ⏎[^a]:␣ ¦ ^[ ¦ ⏎!!! note⏎ ¦ ⏎import a from 'b' ¦ ⏎~~~⏎ ¦
  <div lang="de"> ¦ <p lang=en> ¦ </div> ¦ </p> ¦ <blockquote> ¦ </blockquote> ¦ ⏎::: {lang=fr}⏎ ¦ ⏎<Code> ¦ </Code> ¦ /> ¦ {lang=fr} ¦
  ⏎:::{tip}⏎ ¦ ⏎:::{code}⏎ ¦ :alt:␣ ¦ %% ¦ == ¦ ⏎\begin{figure} ¦ \end{figure} ¦ \text{ ¦ \caption{ ¦
  <!-- misprint: disable --> ¦ <!-- misprint: enable --> ¦ <!-- misprint: disable-next-line -->`).concat(
    "`",
    "\n```\n",
    "\n```{note} ",
    "\n```{r}\n#| fig-cap: ",
    "{ref}`a guide <b>`",
  );
const LATEX =
  pieces(String.raw`{ ¦ } ¦ } ¦ [ ¦ ] ¦ $ ¦ $$ ¦ \[ ¦ \] ¦ % ¦ \ ¦ \\ ¦ & ¦ ~ ¦ -- ¦ \"o ¦ \- ¦ \emph{ ¦ \footnote{ ¦ \cite{ ¦
  \label{ ¦ \foo ¦ \foo{ ¦ \text{ ¦ \section{ ¦ ⏎\item␣ ¦ \verb| ¦ \url{ ¦ {\tt␣ ¦ \begin{align} ¦ \end{align} ¦ \begin{quote} ¦ \end{quote} ¦
  \begin{verbatim} ¦ \end{verbatim} ¦ \begin{box} ¦ \iffalse␣ ¦ \else␣ ¦ \fi␣ ¦ \newcommand{\foo}[1]{ ¦ \def\foo#1{\ref{#1}} ¦ #1 ¦
  \selectlanguage{german} ¦ \selectlanguage{english} ¦ \begin{french} ¦ \end{french} ¦ \textenglish{ ¦ {\it␣ ¦ \csname␣ ¦ \endcsname ¦
  \allowbreak␣ ¦ \lettrine{A}{ ¦ \begin{axis}[title= ¦ \legend{ ¦ \end{axis} ¦ ⏎<<fig.cap=" ¦ ">>=⏎ ¦ ⏎@ ¦
  \documentclass{a} ¦ ⏎\begin{document} ¦ \end{document} ¦ \hypersetup{title= ¦ % misprint: disable⏎ ¦ % misprint: enable⏎`);
const PLAIN = pieces(
  "⏎-␣ ¦ ⏎>␣ ¦ ⏎#␣ ¦ ⏎␣␣␣␣ ¦ ⏎```⏎ ¦ ` ¦ fix:␣ ¦ ⏎Acked-by:␣ ¦ ⏎# - >8 -⏎ ¦ ⏎misprint: disable-next-line⏎",
);

describeReader("markdown", MARKDOWN);
describeReader("mdx", MARKDOWN);
describeReader("latex", LATEX);
describeReader("text", PLAIN);
describeReader("commit", PLAIN);

describeFixes(
  "markdown",
  ["$", "**$**", "*$*", "[$](x)", "<b>$</b>", "$<!-- c -->"],
  [" ", "\n", "  ", "\r\n", "&nbsp;"],
);
describeFixes("latex", ["$", "\\emph{$}", "{\\bf $}", "$\\-", "$\\index{x}", "$% c\n"], [" ", "\n", "  ", "\r\n", "~"]);
