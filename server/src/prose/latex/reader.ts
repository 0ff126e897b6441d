import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import { latexContext } from "./context";
import type { Definition } from "./definitions";
import { mainLanguage } from "./languages";
import { Macros } from "./macros";
import { isLink, outlineOf } from "./outline";
import { Scanner } from "./scanner";
import { Syntax } from "./syntax";

/** A block ends at the first end of a paragraph that no argument or skipped environment runs over. */
export function latexReader(ahead: Lookahead, context = latexContext()): Reader {
  const { entries, mainLanguages } = outlineOf(ahead.source);
  const definitions = entries.filter((entry): entry is Definition => !isLink(entry));
  const macros = Macros.of(context.settings, [...context.definitions, ...definitions]);
  const syntax = new Syntax(ahead);
  return {
    key: JSON.stringify([context.key, definitions]),
    links: [
      ...entries.filter(isLink).map(({ kind, path }) => `${kind} ${path}`),
      // The context weighs these against what other files say.
      ...mainLanguages.map(({ by, name }) => `${by} ${name}`),
    ],
    language: context.language ?? mainLanguage(mainLanguages),
    read: (start, out) => new Scanner(syntax, macros, out).scanBlock(start),
  };
}
