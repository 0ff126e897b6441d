import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import { latexContext } from "./context";
import type { Definition } from "./definitions";
import { Macros } from "./macros";
import { isLink, outlineOf } from "./outline";
import { Scanner } from "./scanner";
import { Syntax } from "./syntax";

/** A block ends at the first end of a paragraph that no argument, skipped environment or quotation runs over. */
export function latexReader(ahead: Lookahead, context = latexContext()): Reader {
  const { entries } = outlineOf(ahead.source);
  const definitions = entries.filter((entry): entry is Definition => !isLink(entry));
  const macros = Macros.of(context.settings, [...context.definitions, ...definitions]);
  const syntax = new Syntax(ahead);
  return {
    key: JSON.stringify([context.key, definitions]),
    links: entries.filter(isLink).map(({ kind, path }) => `${kind} ${path}`),
    read: (start, out) => new Scanner(syntax, macros, out).scanBlock(start),
  };
}
