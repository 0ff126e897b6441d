import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import { readFrontMatter } from "../markdown/front-matter";
import { AsciidocBlocks } from "./blocks";
import { pathAttributesOf } from "./includes";

/** AsciiDoc as Asciidoctor reads it. A block is one of its blocks or items, with the attributes above it. */
export function asciidocReader(ahead: Lookahead): Reader {
  const pathAttributes = pathAttributesOf(ahead.source);
  return {
    key: `asciidoc ${[...pathAttributes]}`,
    read(start, out, first) {
      const hasFrontMatter = first && ahead.match(/---\t?\n/y, start);
      return (
        (hasFrontMatter && readFrontMatter(ahead, start, out)) ||
        new AsciidocBlocks(ahead, out, start, pathAttributes).block(start)
      );
    },
  };
}
