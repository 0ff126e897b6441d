import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract, formatOfPath } from "./core.mjs";

const SHORTEST_PARAGRAPH = 80;
const PARAGRAPHS_IN_A_SECTION = 8;
const MARKUP = {
  md: { heading: (text) => `## ${text}`, inline: "`x`" },
  tex: { heading: (text) => `\\section{${text}}`, inline: "$x$" },
  rst: { heading: (text) => `${text}\n${"=".repeat(text.length)}`, inline: "``x``" },
  typ: { heading: (text) => `== ${text}`, inline: "$x$" },
  adoc: { heading: (text) => `== ${text}`, inline: "`x`" },
};
/** What is markup in any of the formats. */
const SPECIAL = /[\\`*_<>[\]$#|{}%&^~@+]|::+|;;|--+|\/\//g;

let probes = 0;

/** The paragraph that is edited. Each has another number, so that no cache holds it. */
export function probe() {
  return (
    `In week ${1000 + ++probes} the ferry left the harbour an hour late, and the passengers who had waited on the ` +
    "pier did not recieve any word of the reason until the captain came down from the bridge to tell them."
  );
}

/** LaTeX blocks after a preamble that defines a macro for every eight of them, each built on the one before. */
export function withMacros(blocks) {
  const name = (number) => `\\term${[...`${number}`].map((digit) => "abcdefghij"[digit]).join("")}`;
  const count = Math.ceil(blocks.length / PARAGRAPHS_IN_A_SECTION);
  const definitions = Array.from(
    { length: count },
    (_, number) => `\\newcommand{${name(number)}}[1]{\\ensuremath{${number % 10 ? name(number - 1) : "\\hat"}{#1}}}`,
  );
  return [definitions.join("\n"), ...blocks.map((block, at) => block.replaceAll("$x$", `${name(at % count)}{x}`))];
}

/** The benchmark's inputs, and documents of any size made from their prose. */
export class Texts {
  #paragraphs;
  #used = 0;

  constructor(folder, denseFile) {
    const names = readdirSync(folder, { recursive: true }).filter(formatOfPath).sort();
    this.documents = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
    this.denseLines = readFileSync(denseFile, "utf8").trimEnd().split(/\r?\n/);
    this.#paragraphs = Object.entries(this.documents)
      .flatMap(([name, source]) => extract(source, formatOfPath(name)).paragraphs.map(({ text }) => text))
      .filter((text) => text.length >= SHORTEST_PARAGRAPH);
    if (this.#paragraphs.length === 0) throw new Error(`there is no prose in ${folder}`);
  }

  /** The blocks of a document of `size` characters or just over. No paragraph comes twice, in it or in another. */
  blocks(extension, size) {
    return this.inEachFormat(size)[extension];
  }

  /** The same, with the same prose for every extension, so that the models read it only once. */
  inEachFormat(size) {
    const parts = [];
    for (let length = 0; length < size; length += parts.at(-1).text.length + 2) {
      const number = ++this.#used;
      // A stride, so that a small document mixes its sources as a large one does.
      const prose = this.#paragraphs[(number * 7919) % this.#paragraphs.length];
      if (number % PARAGRAPHS_IN_A_SECTION === 0) parts.push({ text: `Section ${number}`, isHeading: true });
      parts.push({ text: `In ${number}: ${prose.replace(SPECIAL, " ")}` });
    }
    const blocksIn = ({ heading, inline }) =>
      parts.map(({ text, isHeading }) => (isHeading ? heading(text) : text.replaceAll("\uFFFC", inline)));
    return Object.fromEntries(Object.entries(MARKUP).map(([extension, markup]) => [extension, blocksIn(markup)]));
  }

  /** Files of about 1 kB, fifty to a folder, half of them in each format. */
  project(count) {
    const files = Array.from({ length: count }, (_, index) => {
      const extension = index % 2 ? "tex" : "md";
      return [`part-${Math.floor(index / 50)}/${index}.${extension}`, this.blocks(extension, 800).join("\n\n")];
    });
    return Object.fromEntries(files);
  }
}
