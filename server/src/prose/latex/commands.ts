import { OTHER_LANGUAGES } from "../languages";
import { type Command, type Mark, signature } from "./roles";

/** The kernel and the common packages: what a command leaves in the sentence, its arguments, and the names. */
const TABLE: readonly (readonly [Mark, string, string])[] = [
  // Text
  ["none", "prose:emphasis", "emph textbf textit textsl textsc textsf underline uline uwave ul hl so alert highlight"],
  [
    "none",
    "prose",
    `textrm textup textmd textnormal text mbox hbox fbox caps structure MakeUppercase MakeLowercase uppercase lowercase
     textls smash rlap llap added`,
  ],
  ["emphasis", "", "em it bf sl sc itshape bfseries slshape scshape"],
  ["none", "skip prose", "textcolor colorbox hypertarget hyperlink raisebox rotatebox scalebox glslink glsdisp"],
  ["none", "verbatim prose", "href"],
  ["none", "prose", "hyperref makebox framebox"],
  ["none", "skip skip prose", "fcolorbox resizebox multicolumn multirow"],
  ["none", "prose skip", "texorpdfstring replaced"],
  ["placeholder", "aside", "sout st xout deleted"],
  ["space", "prose", "only uncover visible invisible onslide makecell thead shortstack"],
  ["space", "prose aside", "alt"],
  ["none", "aside", "footnote footnotetext endnote thanks todo sidenote marginnote marginpar note tablefootnote"],
  ["placeholder", "guess", "textsuperscript textsubscript"],
  [
    "break",
    "[aside:heading] aside:heading",
    `part chapter section subsection subsubsection paragraph subparagraph addpart addchap addsec minisec title subtitle
     frametitle framesubtitle markright chaptermark sectionmark`,
  ],
  ["break", "[aside:caption] aside:caption", "caption subcaption subfloat subfigure missingfigure"],
  ["break", "[aside] aside:item", "keywords"],
  ["break", "[aside] aside", "dedication centerline intertext shortintertext"],
  ["break", "skip [aside:caption] aside:caption", "captionof"],
  ["break", "skip [aside] aside", "parbox"],
  ["break", "aside:heading aside:heading", "markboth"],
  ["break", "aside:caption aside", "subcaptionbox"],
  ["break", "skip skip aside:heading", "addcontentsline"],
  ["item", "[aside:item]", "item"],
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
    `- / @ ! noindent indent centering raggedright raggedleft protect relax xspace leavevmode unskip ignorespaces
     sloppy strut kern qedhere phantomsection begingroup endgroup bgroup egroup fi else iftrue makeatother
     ExplSyntaxOff rm sf upshape mdseries rmfamily sffamily normalfont
     selectfont boldmath tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge singlespacing
     onehalfspacing doublespacing FloatBarrier nonumber notag endinput global long`,
  ],
  ["breakpoint", "", "allowbreak nobreak penalty textcompwordmark"],
  ["none", "skip skip prose", "discretionary"],
  ["none", "skip", "babelhyphen"],
  ["joined", "prose prose", "lettrine IEEEPARstart PARstart dropcap yinipar Lettrine"],
  ["none", "[skip]", "footnotemark nopagebreak nolinebreak"],

  // Quotations and languages
  ["none", "quote", "enquote textquote say"],
  ["space", "quote", "blockquote"],
  ["space", "[guess] [guess] skip quote", "blockcquote textcquote"],
  ["none", "language quote", "foreignquote hyphenquote foreigntextquote hyphentextquote"],
  ["space", "language quote", "foreignblockquote hyphenblockquote hybridblockquote"],
  [
    "space",
    "language [guess] [guess] skip quote",
    "foreigntextcquote hyphentextcquote foreignblockcquote hyphenblockcquote hybridblockcquote",
  ],
  ["break", "aside:quotation aside:quotation", "epigraph qitem chapterquote"],
  ["break", "[aside:quotation] aside:quotation", "dictum"],
  ["sic", "prose:quotation", "sic"],
  ["none", "language prose", "foreignlanguage textlang"],
  ["languageSwitch", "language", "selectlanguage"],
  ["none", "skip", "setmainlanguage setdefaultlanguage setotherlanguage setotherlanguages babelprovide babeltags"],

  // Keys, lengths and settings
  [
    "none",
    "skip",
    `label index nocite glsadd color pagecolor rowcolor cellcolor arrayrulecolor pagestyle thispagestyle pagenumbering
     bibliographystyle addbibresource includeonly stepcounter refstepcounter newlength vphantom linespread setstretch
     enlargethispage theoremstyle usetheme usecolortheme usefonttheme useinnertheme useoutertheme urlstyle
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
  ["placeholder", "code", "texttt Sexpr detokenize cs cmd csuse @nameuse"],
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
  ["commandName", "", "csname ifcsname"],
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
  ...[...OTHER_LANGUAGES, "english"].map((language): [string, Command] => [
    `text${language}`,
    { mark: "none", parameters: [{ role: "prose", optional: false, language }] },
  ]),
]);
