import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import { BodyWriter } from "./body";
import { SourceLines } from "./lines";
import { referredNames } from "./references";

const BLANK_LINES = /\s*\n/y;

/** reStructuredText with Sphinx. A block is an element at the left margin, with all that is indented under it. */
export function rstReader(ahead: Lookahead): Reader {
  const referred = referredNames(ahead.source);
  return {
    key: `rst ${[...referred].join("\n")}`,
    read(start, out) {
      const lines = new SourceLines(ahead, start);
      const end = lines.offset(new BodyWriter(ahead.source, start, referred, out).element(lines, 0, 0));
      const next = ahead.skip(BLANK_LINES, end);
      ahead.lineEnd(next);
      return next;
    },
  };
}
