// Prose is what pandoc turns into text. A command or an environment that it does not know stays raw, and must not change.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Parsed, Parser } from "../../parser";
import { definitionsFor, definitionsIn, withVerbatimListings } from "./definitions";
import { readWithPandoc } from "./pandoc";

const FORMAT = "latex+raw_tex-auto_identifiers";

/** Commands of LaTeX and of common packages that print their text by their manuals, and that pandoc does not know. */
const PRELUDE = String.raw`
% The logos are names that the source does not spell out as text.
\renewcommand{\TeX}{0}\renewcommand{\LaTeX}{0}
\newcommand{\lettrine}[3][]{#2#3}
\newcommand{\markboth}[2]{#1 #2}
\newcommand{\marginpar}[1]{#1}
\newcommand{\centerline}[1]{#1}
`;
/** Pandoc leaves these environments raw if it does not know them, or if one thing in them is not as it expects. */
const TEXT_ENVIRONMENT =
  /^\\begin\{(itemize|enumerate|description|center|flushleft|flushright|titlepage|figure|table|listing|frame|small|sloppypar|multicols|tabbing)\*?\}([\s\S]*)\\end\{\1\*?\}\s*$/;
/** Outside their environment, pandoc knows neither command. */
const INSIDE_ENVIRONMENT = String.raw`\newcommand{\item}[1][]{#1 }\newcommand{\caption}[2][]{#1 #2}`;

function parsed(home: string, source: string, definitions: ReadonlyMap<string, string>, prelude = PRELUDE): Parsed {
  const readRaw = (raw: string) => {
    const [, , body] = TEXT_ENVIRONMENT.exec(raw) ?? [];
    return body ? parsed(home, body, definitions, PRELUDE + INSIDE_ENVIRONMENT) : undefined;
  };
  const read = (own: string) => readWithPandoc(home, FORMAT, `${prelude}${own}\n${source}`, readRaw);
  return (
    read(definitionsFor(source, definitions)) ??
    read("") ?? { prose: [], markup: [], errors: ["pandoc cannot read it"] }
  );
}

export default {
  extensions: ["tex"],
  keywords: /\\(?:documentclass|usepackage)\b.*|\\(?:begin|end)\{[^{}]*\}|\\[a-zA-Z@]+|[\w-]+ ?=/g,
  async parse({ folder, files, home }) {
    const read = (file: string) => readFileSync(join(folder, file), "utf8");
    const packages = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
      /\.(?:sty|cls)$/.test(file),
    );
    // Each file is read alone, after the project's definitions of the names that it uses.
    const sources = [...packages.sort(), ...files].map(read);
    const definitions = new Map(sources.flatMap(definitionsIn));
    const prepared = (file: string) => withVerbatimListings(read(file), sources.join("\n"));
    return Object.fromEntries(files.map((file) => [file, parsed(home, prepared(file), definitions)]));
  },
} satisfies Parser;
