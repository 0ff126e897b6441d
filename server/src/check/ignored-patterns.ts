import { createContext, Script } from "node:vm";
import { firstIndex } from "../prose/mapped-text";
import type { Span } from "../text/span";
import { KINDS, type Kind } from "./kinds";
import { type Pattern, parseCspellPattern } from "./patterns";

/** For one pattern on one text. A sound pattern reads the largest file in a fraction of it. */
const TIME_LIMIT_MS = 1_000;
/** Only a script can be stopped in the middle of a match. */
const RUN = new Script("work()");
/** cspell's directive for a pattern that holds in one file. */
const DIRECTIVE = /\b(?:spell-?checker|c?spell)::?[ \t]*ignore_?Reg_?Exp[ \t]+(\/.*\/[gimuy]*|\S+)/gi;
/** How far an identifier is followed on each side of a finding, in UTF-16 units. */
const IDENTIFIER_REACH = 200;

let context: { work?: () => void } | undefined;

/** Regular expressions whose matches in the source hold no findings. */
export class IgnoredPatterns {
  constructor(
    private readonly patterns: readonly Pattern[],
    /** Those that ran out of time, as they are printed. They are not tried again, or each keystroke would wait for them. */
    readonly givenUp = new Set<string>(),
  ) {}

  /** Tells whether a finding touches a match. Patterns see each line ending as "\n". */
  matcher(source: string): (finding: Span & { readonly kind: Kind }) => boolean {
    const patterns = [...this.patterns, ...patternsInDirectives(source)];
    if (patterns.length === 0) return () => false;
    const covered = this.cover(source.replace(/\r\n?/g, "\n"), patterns);
    const returns = Array.from(source.matchAll(/\r\n/g), ({ index }) => index);
    const withoutReturns = (offset: number) => offset - firstIndex(returns.length, (at) => returns[at] >= offset);
    const forNames = patterns.filter(({ target }) => target === "word" || target === "identifier");
    return (finding) => {
      if (covered.subarray(withoutReturns(finding.start), withoutReturns(finding.end)).includes(1)) return true;
      // Like another checker's list, these say that a word exists, and not that it is right in its place.
      if (!["terms", "lists"].includes(KINDS[finding.kind].silencedBy)) return false;
      return forNames.some(({ regex, target }) => {
        const name = target === "word" ? source.slice(finding.start, finding.end) : identifierAround(source, finding);
        return this.inTime(regex, () => name.search(regex) >= 0);
      });
    };
  }

  /** A 1 for each UTF-16 unit of the text that lies in a match. */
  private cover(text: string, patterns: readonly Pattern[]): Uint8Array {
    const covered = new Uint8Array(text.length);
    for (const { regex, target } of patterns) {
      if (target !== "file" && target !== "line") continue;
      this.inTime(regex, () => {
        let offset = 0;
        for (const part of target === "file" ? [text] : text.split("\n")) {
          for (const { index, 0: match } of part.matchAll(regex))
            covered.fill(1, offset + index, offset + index + match.length);
          offset += part.length + 1;
        }
      });
    }
    return covered;
  }

  private inTime<Result>(regex: RegExp, work: () => Result): Result | undefined {
    if (this.givenUp.has(String(regex))) return undefined;
    context ??= createContext({});
    context.work = work;
    try {
      return RUN.runInContext(context, { timeout: TIME_LIMIT_MS });
    } catch {
      this.givenUp.add(String(regex));
      return undefined;
    } finally {
      context.work = undefined;
    }
  }
}

function patternsInDirectives(source: string): Pattern[] {
  return [...source.matchAll(DIRECTIVE)].flatMap(([, written]) => {
    try {
      // The end of a block comment would pass for the end of the pattern.
      const regex = parseCspellPattern(written.replace(/\s+\*\/$/, ""));
      return regex ? { regex, target: "file" } : [];
    } catch {
      // cspell passes over a wrong one too.
      return [];
    }
  });
}

function identifierAround(source: string, { start, end }: Span): string {
  const before = source.slice(Math.max(0, start - IDENTIFIER_REACH), start).split(/[^\p{L}\p{N}_]/u);
  const after = source.slice(end, end + IDENTIFIER_REACH).split(/[^\p{L}\p{N}_]/u, 1);
  return before.at(-1) + source.slice(start, end) + after[0];
}
