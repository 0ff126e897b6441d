// Quarto and R Markdown, as pandoc reads them once knitr has taken out the chunks of code.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Parsed, Parser } from "../../parser";
import { readWithPandoc } from "../latex/pandoc";

const CHUNK_HEADER = /^([ \t>]*`{3,}) *\{\{?[a-zA-Z].*\}[ \t]*$/gm;
const SHORTCODE = /\{\{<.*?>\}\}/g;

function parsed(home: string, source: string): Parsed {
  const code = [...(source.match(CHUNK_HEADER) ?? []), ...(source.match(SHORTCODE) ?? [])];
  const markdown = source.replace(CHUNK_HEADER, "$1").replace(SHORTCODE, "0");
  const result = readWithPandoc(join(home, "../latex"), "markdown-auto_identifiers", markdown);
  if (!result) return { prose: [], markup: [], errors: ["pandoc cannot read it"] };
  return { ...result, markup: [...code, ...result.markup] };
}

export default {
  extensions: ["qmd", "rmd"],
  keywords: /^(?:#\|)? *[\w-]+:|\{[^{}\n]*\}|<\/?\w+|[\w.-]+=|&\w+;|\\[a-zA-Z]+|https?:|^:::.*/gm,
  parse: async ({ folder, files, home }) =>
    Object.fromEntries(files.map((file) => [file, parsed(home, readFileSync(join(folder, file), "utf8"))])),
} satisfies Parser;
