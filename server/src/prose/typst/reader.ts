import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import { TypstMarkup } from "./markup";
import { TypstOutput } from "./output";

/** A block is a paragraph, a heading or an item, with all the code and content that start in it. */
export function typstReader(ahead: Lookahead): Reader {
  return { key: "typst", read: (start, out) => new TypstMarkup(new TypstOutput(ahead, out)).write(start, true) };
}
