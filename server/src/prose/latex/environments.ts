import { OTHER_LANGUAGES } from "../languages";
import { type Body, type Environment, signature } from "./roles";

/** What an environment's body is, its arguments, and the names. A starred name has the role of the plain one. */
const TABLE: readonly (readonly [Body, string, string])[] = [
  [
    "math",
    "",
    `math displaymath equation eqnarray align alignat aligned alignedat flalign gather gathered multline split cases array
     matrix pmatrix bmatrix vmatrix dmath empheq IEEEeqnarray prooftree mathpar tikzcd CD`,
  ],
  [
    "picture",
    "",
    "tikzpicture pgfpicture picture pspicture circuitikz axis semilogxaxis semilogyaxis loglogaxis polaraxis groupplot forest",
  ],
  [
    "code",
    "[options]",
    `verbatim Verbatim BVerbatim semiverbatim alltt lstlisting minted tcblisting filecontents asy asydef luacode pycode
     sageblock gnuplot thebibliography CCSXML`,
  ],
  ["skip", "", "comment CJK"],
  ["inline", "language", "otherlanguage lang"],
  ["quote", "[guess]", "quote quotation quoting verse displayquote savequote epigraphs"],
  ["quote", "[guess] [guess] skip", "displaycquote"],
  ["quote", "language [guess]", "foreigndisplayquote hyphendisplayquote"],
  ["quote", "language [guess] [guess] skip", "foreigndisplaycquote hyphendisplaycquote"],
  ["inline", "", "subequations em small footnotesize sloppypar"],
  ["prose", "", "document abstract center flushleft flushright titlepage landscape tabbing"],
  [
    "prose",
    "[options]",
    `itemize enumerate description figure table sidewaysfigure sidewaystable algorithm algorithmic listing columns
     tcolorbox mdframed acronym`,
  ],
  ["prose", "skip", "tabular longtable tblr longtblr minipage subfigure subtable column multicols spacing adjustbox"],
  ["prose", "skip skip", "tabular* tabularx tabulary xltabular wrapfigure wraptable list adjustwidth"],
  ["prose", "aside:heading", "block alertblock exampleblock"],
  ["prose", "[aside:heading]", "proof"],
  [
    "prose",
    "guess...",
    `frame theorem lemma corollary proposition definition remark conjecture claim appendices acknowledgments
     acknowledgements`,
  ],
];
/** Pseudocode mixes sentences with the names of variables. */
const PSEUDOCODE = /^algorithm/;

export const ENVIRONMENTS: ReadonlyMap<string, Environment> = new Map([
  ...TABLE.flatMap(([body, roles, names]) => {
    const environment = { body, ...signature(roles) };
    return names
      .split(/\s+/)
      .map((name): [string, Environment] => [name, { ...environment, isGuessed: PSEUDOCODE.test(name) }]);
  }),
  ...[...OTHER_LANGUAGES, "Arabic", "english"].map((language): [string, Environment] => [
    language,
    { body: "prose", language, ...signature("[options]") },
  ]),
]);

/** Authors name their own listings and drawings after what they hold. */
export function guessEnvironment(name: string): Environment {
  if (/code$|^code|verbatim|listing|minted|console|terminal/i.test(name)) return { body: "code", parameters: [] };
  if (/tikz|picture$/i.test(name)) return { body: "picture", parameters: [] };
  if (/equation$|eqn|align$/i.test(name)) return { body: "math", parameters: [] };
  const body = /quot(?:e|ation|ing)|epigraph|poem|^verse/i.test(name) ? "quote" : "prose";
  return { body, isGuessed: true, ...signature("guess...") };
}
