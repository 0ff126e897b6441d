import { type Command, type Mark, signature } from "./roles";

/** The kernel and the common packages: what a command leaves in the sentence, its arguments, and the names. */
const TABLE: readonly (readonly [Mark, string, string])[] = [
  // Text
  [
    "none",
    "prose",
    `emph textbf textit textsl textsc textrm textsf textup textmd textnormal text mbox hbox fbox underline uline uwave ul
     hl so caps alert structure MakeUppercase MakeLowercase uppercase lowercase textls smash rlap llap added highlight`,
  ],
  ["none", "quote", "enquote textquote say"],
  ["none", "skip prose", "textcolor colorbox hypertarget hyperlink raisebox rotatebox scalebox glslink glsdisp"],
  ["none", "verbatim prose", "href"],
  ["none", "prose", "hyperref makebox framebox"],
  ["none", "skip skip prose", "fcolorbox resizebox multicolumn multirow"],
  ["none", "prose skip", "texorpdfstring replaced"],
  ["placeholder", "aside", "sout st xout deleted"],
  ["space", "prose", "only uncover visible invisible onslide makecell thead shortstack"],
  ["space", "prose aside", "alt"],
  ["space", "[guess] [guess] skip quote", "blockcquote textcquote"],
  ["space", "quote", "blockquote"],
  ["none", "aside", "footnote footnotetext endnote thanks todo sidenote marginnote marginpar note tablefootnote"],
  ["placeholder", "guess", "textsuperscript textsubscript"],
  [
    "break",
    "[aside] aside",
    `part chapter section subsection subsubsection paragraph subparagraph addchap addsec minisec title subtitle caption
     subcaption frametitle framesubtitle keywords dedication centerline intertext shortintertext markright chaptermark
     sectionmark subfloat subfigure missingfigure`,
  ],
  ["break", "skip [aside] aside", "captionof parbox"],
  ["break", "aside aside", "epigraph markboth subcaptionbox"],
  ["break", "skip skip aside", "addcontentsline"],
  ["break", "[aside]", "item"],
  ["break", "math", "author address affiliation affil institute date email"],
  [
    "break",
    "",
    `par newpage clearpage cleardoublepage maketitle titlepage tableofcontents listoffigures listoftables printindex
     appendix frontmatter mainmatter backmatter hline toprule midrule bottomrule tabularnewline endhead endfirsthead
     endfoot endlastfoot bigskip medskip smallskip vfill and`,
  ],
  [
    "break",
    "[options]",
    "printbibliography printglossary printglossaries printacronyms printnomenclature addlinespace",
  ],
  ["break", "skip", "cline cmidrule hhline bibitem column bibliography"],
  ["newline", "", "\\ newline"],
  ["space", "", ", ; : > quad qquad enspace enskip thinspace space nobreakspace hfill hfil dotfill hrulefill tab"],
  ["space", "", "hskip vskip pause"],
  ["space", "[skip]", "linebreak pagebreak"],
  ["space", "skip", "hspace vspace phantom hphantom"],
  ["space", "skip skip", "rule"],
  [
    "none",
    "",
    `- / @ ! noindent indent centering raggedright raggedleft protect relax xspace leavevmode unskip ignorespaces nobreak
     allowbreak sloppy strut kern qedhere phantomsection begingroup endgroup bgroup egroup fi else iftrue makeatother
     ExplSyntaxOff em it bf sl sc rm sf itshape bfseries slshape scshape upshape mdseries rmfamily sffamily normalfont
     selectfont boldmath tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge singlespacing
     onehalfspacing doublespacing FloatBarrier nonumber notag endinput global long`,
  ],
  ["none", "[skip]", "footnotemark nopagebreak nolinebreak"],

  // Keys, lengths and settings
  [
    "none",
    "skip",
    `label index nocite glsadd color pagecolor rowcolor cellcolor arrayrulecolor pagestyle thispagestyle pagenumbering
     bibliographystyle addbibresource includeonly stepcounter refstepcounter newlength vphantom linespread setstretch
     enlargethispage selectlanguage theoremstyle usetheme usecolortheme usefonttheme useinnertheme useoutertheme urlstyle
     noalign newif`,
  ],
  [
    "none",
    "skip skip",
    `setlength addtolength settowidth setcounter addtocounter numberwithin counterwithin counterwithout colorlet fontsize
     addtocontents`,
  ],
  ["none", "skip [skip]", "newcounter setmainfont setsansfont setmonofont setmathfont usepackage RequirePackage"],
  ["none", "skip skip skip", "definecolor rowcolors crefname Crefname"],
  [
    "none",
    "setup...",
    `lstset lstdefinestyle lstdefinelanguage setminted tikzset tikzstyle usetikzlibrary usepgfplotslibrary pgfplotsset
     tcbset tcbuselibrary geometry newgeometry captionsetup sisetup setlist newlist graphicspath hyphenation titleformat
     titlespacing setbeamercolor setbeamerfont setbeamertemplate newcolumntype PassOptionsToPackage DeclareSIUnit
     DeclareMathOperator DeclarePairedDelimiter DeclareFieldFormat DeclareUnicodeCharacter newtheoremstyle SetKw
     SetKwInOut SetKwFunction SetKwData SetKwProg algnewcommand algrenewcommand directlua`,
  ],
  ["none", "options", "hypersetup"],
  ["break", "skip skip", "import subimport inputfrom subinputfrom includefrom subincludefrom inputminted"],
  ["break", "skip", "include subfile includepdf lstinputlisting verbatiminput"],
  ["placeholder", "skip", "includegraphics includesvg"],
  ["placeholder", "skip guess guess", "ifthenelse iftoggle ifbool IfFileExists"],

  // Citations and references
  [
    "placeholder",
    "[guess] [guess] skip",
    `cite Cite citet Citet citep Citep citealt citealp citeauthor Citeauthor citeyear citeyearpar citenum citetitle
     citeurl citedate parencite Parencite textcite Textcite autocite Autocite smartcite fullcite`,
  ],
  ["placeholder", "skip...", "cites parencites textcites autocites"],
  ["none", "[guess] [guess] skip", "footcite footcitetext footfullcite supercite"],
  [
    "placeholder",
    "skip",
    `ref Ref eqref pageref autoref Autoref autopageref nameref cref Cref cpageref Cpageref labelcref namecref nameCref
     vref Vref vpageref subref footref arabic roman Roman alph Alph`,
  ],
  ["placeholder", "skip skip", "crefrange Crefrange cpagerefrange"],

  // Glossaries
  [
    "placeholder",
    "skip",
    `gls Gls GLS glspl Glspl GLSpl glsdesc glssymbol glsname glstext glsentrytext glsentryshort glsentrylong acrshort
     Acrshort acrlong Acrlong acrfull Acrfull acrshortpl acrlongpl acrfullpl ac Ac acs acl Acl acf Acf acp Acp acsp aclp`,
  ],
  ["none", "skip options", "newglossaryentry DeclareAcronym"],
  ["none", "skip options aside", "longnewglossaryentry"],
  ["none", "skip code aside", "newacronym newabbreviation"],
  ["break", "code aside", "acro acrodef"],
  ["none", "math aside", "nomenclature"],

  // Math, units and code
  ["placeholder", "math", "ensuremath boxed mathbf mathrm mathit mathcal mathbb mathsf mathfrak boldsymbol bm ce tikz"],
  ["placeholder", "skip", "num si unit ang numlist"],
  ["placeholder", "skip skip", "SI qty numrange SIlist qtylist nicefrac sfrac"],
  ["placeholder", "skip skip skip", "SIrange qtyrange"],
  ["placeholder", "code", "texttt Sexpr"],
  ["placeholder", "verbatim", "verb Verb lstinline url nolinkurl path doi"],
  ["placeholder", "skip verbatim", "mintinline mint"],
  ["placeholder", "", "LaTeX LaTeXe TeX BibTeX today S P"],

  // Algorithms
  [
    "break",
    "",
    `State Statex STATE Require REQUIRE Ensure ENSURE Else ELSE EndIf ENDIF EndFor ENDFOR EndWhile ENDWHILE Repeat REPEAT
     Loop LOOP EndLoop ENDLOOP EndProcedure EndFunction Return RETURN BlankLine`,
  ],
  ["break", "aside", "If IF ElsIf ELSIF ElseIf eIf uIf For FOR ForAll FORALL ForEach While WHILE Until UNTIL"],
  ["break", "aside", "KwIn KwOut KwData KwResult tcp tcc"],
  ["none", "aside", "Comment COMMENT"],
  ["break", "code math", "Procedure Function"],
  ["placeholder", "code math", "Call"],

  // Syntax of their own
  ["begin", "", "begin"],
  ["end", "", "end"],
  ["falseBranch", "", "iffalse"],
  ["language", "", "foreignlanguage textlang"],
  ["typewriter", "", "tt ttfamily"],
  ["input", "skip", "input"],
  ["preamble", "", "documentclass makeatletter ExplSyntaxOn"],
];

const ACCENTS: Readonly<Record<string, string>> = {
  "`": "\u0300",
  "'": "\u0301",
  "^": "\u0302",
  "~": "\u0303",
  "=": "\u0304",
  u: "\u0306",
  ".": "\u0307",
  '"': "\u0308",
  r: "\u030a",
  H: "\u030b",
  v: "\u030c",
  d: "\u0323",
  c: "\u0327",
  k: "\u0328",
  b: "\u0331",
};

const SYMBOLS = `ss ß ae æ AE Æ oe œ OE Œ aa å AA Å o ø O Ø l ł L Ł i i j j dh ð th þ $ $ % % & & # # _ _ { { } }
  dots … ldots … textellipsis … textendash – textemdash — slash / textbackslash \\ textunderscore _ textasciitilde ~
  textquoteleft ‘ textquoteright ’ textquotesingle ' textquotedblleft “ textquotedblright ” textless < textgreater >
  textbar | textbullet • textdegree ° pounds £ euro € copyright © textcopyright © textregistered ® texttrademark ™
  dag † ddag ‡ hyp -`;

/** By the names that babel and polyglossia give them. */
export const OTHER_LANGUAGES = `arabic bulgarian catalan chinese croatian czech danish dutch finnish french german greek
  hebrew hindi hungarian italian japanese korean latin ngerman norwegian polish portuguese romanian russian slovak
  spanish swedish turkish ukrainian`.split(/\s+/);

export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ...TABLE.flatMap(([mark, roles, names]) => {
    const command = { mark, ...signature(roles) };
    return names.split(/\s+/).map((name): [string, Command] => [name, command]);
  }),
  ...Object.entries(ACCENTS).map(([name, text]): [string, Command] => [name, { mark: "accent", parameters: [], text }]),
  ...Array.from(SYMBOLS.matchAll(/(\S+) (\S)/g), ([, name, text]): [string, Command] => [
    name,
    { mark: "symbol", parameters: [], text },
  ]),
  ...OTHER_LANGUAGES.map((name): [string, Command] => [`text${name}`, { mark: "placeholder", ...signature("setup") }]),
]);
