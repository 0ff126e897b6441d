// Math, and the raw LaTeX that Pandoc passes on.

import type { Span } from "../../text/span";
import { Macros } from "../latex/macros";
import { Scanner } from "../latex/scanner";
import { Syntax } from "../latex/syntax";
import type { Lookahead } from "../lookahead";
import type { Writer } from "../writer";

const FINAL_STOP = /(?<!\\|\\right)[.,;](?=\s*(?:\$\$|\\\]|\\end\{[^}]*\})$)/;
const HOLDS_TEXT = ["prose", "quote", "aside", "language"];

export class EmbeddedLatex {
  private readonly syntax: Syntax;
  private readonly macros = Macros.of({}, []);

  constructor(ahead: Lookahead) {
    this.syntax = new Syntax(ahead);
  }

  /** The end of the environment that begins at an offset. */
  environmentEnd(begin: number): Span | undefined {
    return this.syntax.environmentEnd(begin, this.syntax.source.length);
  }

  isMath(environment: string): boolean {
    return this.macros.environment(environment).body === "math";
  }

  /** Display math keeps its final comma or full stop. */
  writeMath({ start, end }: Span, out: Writer): void {
    const math = this.syntax.text({ start, end });
    const stop = /^(?:\$\$|\\\[|\\begin)/.test(math) && FINAL_STOP.exec(math);
    out.placeholder(start, stop ? start + stop.index : end);
    if (stop) out.symbol(stop[0], start + stop.index, start + stop.index + 1);
    out.closer(end);
    if (math.includes("{")) this.scanner(out).textWithin({ start, end });
  }

  write({ start, end }: Span, out: Writer): void {
    this.scanner(out).scan(start, end);
  }

  /** A command that is not known to hold text may be only mentioned, and so keeps its place in the sentence. */
  writeCommand(span: Span, out: Writer): void {
    const [, name = "", environment] = /^\\(begin\{([^{}]+)|[a-zA-Z]+)/.exec(this.syntax.text(span)) ?? [];
    if (environment && this.isMath(environment)) this.writeMath(span, out);
    else if (environment || this.macros.command(name).parameters.some(({ role }) => HOLDS_TEXT.includes(role)))
      this.write(span, out);
    else out.placeholder(span.start, span.end);
  }

  private scanner(out: Writer): Scanner {
    return new Scanner(this.syntax, this.macros, out);
  }
}
