import type { Span } from "../text/span";
import { enforceLimit } from "./limits";

/**
 * Searches ahead in one source. It remembers its answers, so that a thousand unclosed openers cost one search, and it
 * records how far they depend on the text, so that a block is read again when that text changes.
 */
export class Lookahead {
  /** The offset up to which answers have depended on the source. */
  reach = 0;
  private readonly matches = new Map<string, { from: number; match: Span | undefined }>();
  private readonly closers = new Map<RegExp, Map<number, Span | undefined>>();

  constructor(readonly source: string) {}

  /**
   * What a sticky pattern matches at an offset. It does not extend `reach`, so the caller has to stay within its block.
   */
  match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.source);
  }

  /** Where a sticky pattern's match at an offset ends; the offset itself if there is none. */
  skip(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    return pattern.test(this.source) ? pattern.lastIndex : at;
  }

  /** The next match of a global pattern. */
  find(pattern: RegExp, from: number): Span | undefined {
    let known = this.matches.get(pattern.source);
    if (!known || from < known.from || from > (known.match?.start ?? Infinity)) {
      const match = this.match(pattern, from);
      known = { from, match: match ? { start: match.index, end: pattern.lastIndex } : undefined };
      this.matches.set(pattern.source, known);
    }
    return this.seen(known.match);
  }

  lineEnd(from: number): number {
    return this.find(/\n/g, from)?.start ?? this.source.length;
  }

  /**
   * The token that closes the one at `opener`. `tokens` is a global pattern with the groups `open` and `close`, and
   * `name` where only tokens of one name pair up. What it matches without them is passed over.
   */
  closer(tokens: RegExp, opener: number): Span | undefined {
    const closers = this.closers.get(tokens) ?? new Map<number, Span | undefined>();
    this.closers.set(tokens, closers);
    const unclosed = new Map<string, number[]>();
    tokens.lastIndex = opener;
    while (!closers.has(opener)) {
      const token = tokens.exec(this.source);
      if (!token) {
        for (const start of [opener, ...[...unclosed.values()].flat()]) closers.set(start, undefined);
        break;
      }
      const { open, close, name = "" } = token.groups ?? {};
      const starts = unclosed.get(name) ?? [];
      unclosed.set(name, starts);
      const start = close === undefined ? undefined : starts.pop();
      if (start !== undefined) closers.set(start, { start: token.index, end: tokens.lastIndex });
      if (open !== undefined) enforceLimit("pieces", starts.push(token.index) + closers.size);
    }
    return this.seen(closers.get(opener));
  }

  private seen(match: Span | undefined): Span | undefined {
    this.reach = Math.max(this.reach, match?.end ?? this.source.length);
    return match;
  }
}
