import type { Span } from "../../text/span";
import { writeChunkOptions } from "../chunk-options";
import type { Writer } from "../writer";
import { type Argument, proseValues, readArguments, textWithin } from "./arguments";
import { guessArguments } from "./guess";
import { languageNameAt } from "./languages";
import { readDollar } from "./math";
import { readCommand } from "./read-command";
import type { ArgumentRole, ArgumentStyle, Command } from "./roles";
import type { RoleTable, Scan } from "./scan";
import { PARAGRAPH_END, type Syntax } from "./syntax";
import { UnknownCommands } from "./unknown-commands";

const TOKEN = new RegExp(
  `${PARAGRAPH_END.source}|[\\\\{}\\]$%~&|]|#+\\d|\`\`?|''|---?|<<(?!<)(?:[^\\n<]|<(?!<)){0,2000}>>=`,
  "g",
);
const LIGATURES: Readonly<Record<string, string>> = { "`": "‘", "``": "“", "''": "”", "--": "–", "---": "—" };
const LENGTH = /(?: ?=)? ?[-+]?[\d.]+ ?(?:pt|e[mx]|[cm]m|in|fil+)\b(?: (?:plus|minus) ?[\d.]+[a-z]+)*/y;
const NO_WIDTH = /^\\h(?:space\*?\{|skip ?)0(?:pt|e[mx]|[cm]m)\b/;

/** Arguments within arguments. Deeper ones are read as plain text. */
const DEEPEST = 40;

/** Reads LaTeX by the roles of its commands. It keeps no stack of open groups, so nothing half-typed can upset it. */
export class Scanner implements Scan {
  /** Where the text is the body of a macro: what each of its parameters is used as. */
  readonly parameters = new Map<number, { role: ArgumentRole; style?: ArgumentStyle; at: number }>();
  /** The offsets of the parameters that are printed as text. */
  readonly printedParameters = new Set<number>();
  readonly unknown: UnknownCommands;
  depth = 0;
  private inAside = false;
  inTableRow = false;
  preambleEnd = 0;

  constructor(
    readonly syntax: Syntax,
    readonly roles: RoleTable,
    readonly out: Writer,
  ) {
    this.unknown = new UnknownCommands(syntax, out);
  }

  /** Writes the block at `start` and returns its end. */
  scanBlock(start: number): number {
    const end = this.scan(start, this.syntax.source.length, true);
    const { otherShortVerbs } = this.roles;
    for (const { 0: code, index } of otherShortVerbs ? this.syntax.text({ start, end }).matchAll(otherShortVerbs) : [])
      this.out.guess(start + index, start + index + code.length);
    return end;
  }

  scan(start: number, limit: number, oneBlock = false): number {
    const { out, syntax } = this;
    let at = start;
    while (at < limit) {
      const token = syntax.ahead.match(TOKEN, at);
      const tokenStart = Math.min(token?.index ?? limit, limit);
      if (!this.inPreamble(at)) out.text(at, tokenStart);
      if (!token || tokenStart === limit) break;
      at = Math.min(limit, this.token(token[0], tokenStart, limit));
      if (oneBlock && token[0][0] === "\n" && at >= this.preambleEnd) return at;
    }
    return limit;
  }

  private inPreamble(at: number): boolean {
    return at < this.preambleEnd && !this.inAside;
  }

  /** Returns the offset after what it has read. */
  private token(token: string, start: number, limit: number): number {
    const { out, syntax } = this;
    const end = start + token.length;
    switch (token[0]) {
      case "\\": {
        const commandEnd = readCommand(this, start, limit);
        this.unknown.guessGroupsAt(commandEnd, limit);
        return commandEnd;
      }
      case "$":
        return readDollar(this, start, limit);
      case "%": {
        const lineEnd = syntax.ahead.lineEnd(start);
        out.comment(start, lineEnd);
        // A comment takes its line break along, so the text goes on without a space.
        return syntax.paragraphEnd(lineEnd, limit) === lineEnd ? lineEnd : syntax.ahead.skip(/\n[ \t]*/y, lineEnd);
      }
      case "<": {
        const chunk = { start, end: syntax.ahead.find(/\n@/g, end)?.end ?? end };
        out.break();
        if (chunk.end === end) out.guess(start, limit);
        out.code.push(syntax.text(chunk));
        writeChunkOptions(syntax.source, chunk, out);
        return chunk.end;
      }
      case "\n":
        out.break();
        this.unknown.endParagraph();
        this.inTableRow = false;
        break;
      case "&":
        out.role = "cell";
        out.break();
        out.role = "cell";
        this.inTableRow = true;
        break;
      case "~":
        out.space(start, end);
        break;
      case "}":
        out.closer(end);
        break;
      case "|":
        if (this.roles.barsAreVerbatim) return this.apply("", this.roles.command("verb"), start, start, limit);
        out.text(start, end);
        break;
      case "]":
        out.text(start, end);
        break;
      case "#":
        this.printedParameters.add(start);
        if (token.length === 2) this.used(Number(token[1]), this.inAside ? "aside" : "prose", start);
        out.placeholder(start, end);
        break;
      case "{":
        break;
      default:
        out.symbol(LIGATURES[token], start, end);
    }
    return end;
  }

  apply(name: string, command: Command, start: number, at: number, limit: number): number {
    const { out, syntax } = this;
    if (this.depth >= DEEPEST) return at;
    let { list, end } = readArguments(syntax, command, at, limit);
    let { mark } = command;
    if (list.some(({ role }) => role === "guess") || mark === "unknown") {
      ({ list, mark } = guessArguments(syntax, { name, mark, list, start, end }, out.last, this.inPreamble(start)));
    }
    if (command.mark === "unknown" || command.isOpaque) this.unknown.add(name, { start, end }, list, limit);
    if (list.length === 0 && (mark === "space" || name === "kern" || syntax.source[end] === "=")) {
      end = syntax.ahead.skip(LENGTH, end);
    }
    // Space of no width only lets a line break, often inside a word.
    if (mark === "space" && NO_WIDTH.test(syntax.source.slice(start, Math.min(end, start + 20)))) {
      return syntax.ahead.skip(/(?<=[a-z])(?: |\\relax\b ?)/y, end);
    }
    if (mark === "symbol") out.symbol("_", start, end);
    else if (mark === "break" || mark === "item") out.break();
    else if (mark === "space") out.space(start, start);
    else if (mark === "placeholder") {
      if (/\p{L}/u.test(out.last)) out.space(start, start);
      out.placeholder(start, end);
    }
    if (mark === "item") out.role = "item";
    this.declareLanguage(list, start, end);
    this.commentsBetween(at, list);
    let printed = mark === "placeholder";
    for (const argument of list) {
      const inline = argument.role === "prose" || argument.role === "quote";
      if (inline && printed && mark !== "joined") out.space(argument.start, argument.start);
      printed ||= inline;
      this.argument(argument);
    }
    if (mark === "sic") {
      const from = list.at(-1)?.end ?? start;
      out.space(from, from);
      out.symbol("[sic]", from, end);
    }
    // TeX drops the space after a command's name, which matters at the start of a group: "({\em so})".
    const bare = end === at && mark === "none" && /^[a-z]/i.test(name) && syntax.source[start - 1] === "{";
    return bare ? syntax.ahead.skip(/[ \t]*/y, end) : end;
  }

  declareLanguage(list: readonly Argument[], start: number, end: number, fixed?: string): void {
    const argument = list.find(({ role }) => role === "language");
    const name = argument ? languageNameAt(this.syntax, argument.start - 1) : fixed;
    if (name) this.out.language(name, start, end, "span");
  }

  commentsBetween(start: number, list: readonly Argument[]): void {
    for (const [index, argument] of list.entries()) {
      const gap = { start: list[index - 1]?.after ?? start, end: argument.start - 1 };
      if (gap.start < gap.end) this.textWithin(gap);
    }
  }

  argument(argument: Argument): void {
    const { out, syntax } = this;
    const { role, style, language, start, end, after } = argument;
    if (argument.isGuessed || role === "options") out.guess(start, end);
    if (language) out.language(language, start, end, "span");
    if (style === "emphasis") out.emphasis(start, end);
    if (style === "quotation" || role === "quote") out.quotation(start, end);
    if (style === "quotation" && role === "aside") out.blockQuotation(start, end);
    if (role === "prose" && !this.inPreamble(start)) this.inline(argument);
    else if (role === "quote") {
      out.symbol("“", start - 1, start);
      this.inline(argument);
      out.symbol("”", end, after);
    } else if (role === "aside") this.aside(argument, style);
    else if (role === "math") this.textWithin(argument);
    else if (role === "options") for (const value of proseValues(syntax, argument)) this.aside(value, "caption");
    else if (role === "guess" || role === "code" || role === "verbatim") {
      const text = syntax.text(argument);
      if (role !== "guess") out.code.push(text);
      const parameter = /#(\d)/.exec(text);
      if (parameter) this.used(Number(parameter[1]), role, start);
    }
  }

  private inline({ start, end }: Span): void {
    this.depth++;
    this.scan(start, end);
    this.depth--;
    this.out.closer(end + 1);
  }

  aside(text: Span, style?: ArgumentStyle): void {
    if (this.depth >= DEEPEST) return;
    const { inAside, inTableRow } = this;
    this.inAside = true;
    this.inTableRow = false;
    this.out.aside(() => {
      if (style && style !== "emphasis" && style !== "quotation") this.out.role = style;
      this.inline(text);
    });
    this.inAside = inAside;
    this.inTableRow = inTableRow;
  }

  textWithin(region: Span, style?: ArgumentStyle): void {
    const { comments, texts } = textWithin(this.syntax, region);
    for (const comment of comments) this.out.comment(comment.start, comment.end);
    for (const text of texts) {
      // A few words there are as often the name of a quantity.
      this.out.emphasis(text.start, text.end);
      this.out.guess(text.start, text.end);
      this.aside(text, style);
    }
  }

  /** Prose wins, because a term is often both printed and indexed. */
  private used(parameter: number, role: ArgumentRole, at: number): void {
    const known = this.parameters.get(parameter)?.role;
    const style = this.out.role === "text" ? undefined : this.out.role;
    if (known !== "prose" && (known !== "aside" || role === "prose"))
      this.parameters.set(parameter, { role, style, at });
  }
}
