// What a command that we do not know may do to the text after it. Such text is checked, but only guessed to be prose.

import type { Span } from "../../text/span";
import type { Writer } from "../writer";
import type { Syntax } from "./syntax";

/** An argument between two equal signs, as `\verb` takes it. */
const DELIMITED = /([|!+"=@/~])[^\n]{1,500}?\1/y;
/** What may stand between a command of TeX itself and its group, as in `\write18{…}` and `\toks0={…}`. */
const REGISTER = /\d{0,3}=?/y;
/** Commands that come in pairs, such as `\starttyping` and `\stoptyping`. */
const PAIRS = /\\(?:(?<open>start|begin|beg)|(?<close>stop|end))(?<name>[a-zA-Z]+)/g;

export class UnknownCommands {
  /** Whether the text has had one. */
  wasSeen = false;
  /** The end of the paragraph's last one that had no argument. */
  private lastBare: number | undefined;

  constructor(
    private readonly syntax: Syntax,
    private readonly out: Writer,
  ) {}

  /** `call` is the command with the arguments that were read for it. */
  add(name: string, call: Span, list: readonly Span[], limit: number): void {
    const { syntax, out } = this;
    const { ahead, source } = syntax;
    const { start, end } = call;
    this.wasSeen = true;
    out.guess(end, Math.min(ahead.lineEnd(end), ahead.skip(DELIMITED, end)));
    const closer = /^(?:start|beg)[a-zA-Z]/.test(name) && ahead.closer(PAIRS, start);
    if (closer) out.guess(end, closer.end);
    if (list.length > 0 && list[0].start < list[0].end && list[0].start === start + name.length + 2) return;

    // Two of them may be quotation marks, and one at the start of a group may switch to a font for code.
    if (this.lastBare !== undefined) out.guess(this.lastBare, start);
    this.lastBare = end;
    const group = source[start - 1] === "{" ? syntax.braces(start - 1, limit, true) : undefined;
    if (group) out.guess(end, group.end);
  }

  endParagraph(): void {
    this.lastBare = undefined;
  }

  /** Groups that touch the end of any command may be further arguments, of a definition that we have not seen. */
  guessGroupsAt(commandEnd: number, limit: number): void {
    const { syntax } = this;
    const next = (at: number) => syntax.braces(at, limit, true) ?? syntax.brackets(at, limit);
    let end = commandEnd;
    for (let group = next(syntax.ahead.skip(REGISTER, end)); group; group = next(end)) end = group.after;
    this.out.guess(commandEnd, end);
  }
}
