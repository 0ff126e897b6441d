import { createContext, Script } from "node:vm";
import type { Span } from "../text/span";

/** For one pattern on one text. A sound pattern reads the largest file in a fraction of it. */
const TIME_LIMIT_MS = 1_000;
/** Only a script can be stopped in the middle of a match. */
const RUN = new Script("work()");

/** Regular expressions whose matches in the source hold no findings. Each must have the flag "g". */
export class IgnoredPatterns {
  /** Those that ran out of time. They are not tried again, or each keystroke would wait for them. */
  readonly givenUp = new Set<RegExp>();
  private context?: { work?: () => void };

  constructor(private readonly patterns: readonly RegExp[]) {}

  /** Tells whether a span of the source touches a match. */
  matcher(source: string): (span: Span) => boolean {
    if (this.patterns.length === 0) return () => false;
    const covered = new Uint8Array(source.length);
    for (const pattern of this.patterns) {
      if (this.givenUp.has(pattern)) continue;
      this.context ??= createContext({});
      this.context.work = () => {
        for (const { index, 0: match } of source.matchAll(pattern)) covered.fill(1, index, index + match.length);
      };
      try {
        RUN.runInContext(this.context, { timeout: TIME_LIMIT_MS });
      } catch {
        this.givenUp.add(pattern);
      } finally {
        this.context.work = undefined;
      }
    }
    return ({ start, end }) => covered.subarray(start, end).includes(1);
  }
}
