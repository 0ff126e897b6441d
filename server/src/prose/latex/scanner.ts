import type { Span } from "../../text/span";
import { LONGEST_MENTION, type Writer } from "../writer";
import { type Argument, proseValues, readArguments, textWithin } from "./arguments";
import { parseDefinition } from "./definitions";
import { guessArguments, holdsSentence } from "./guess";
import { languageNameAt } from "./languages";
import type { ArgumentRole, ArgumentStyle, Command, Environment } from "./roles";
import { COMMAND, PARAGRAPH_END, type Syntax } from "./syntax";

export interface RoleTable {
  /** Whether `|x|` is short for `\verb|x|`. */
  readonly barsAreVerbatim: boolean;
  command(name: string): Command;
  environment(name: string): Environment;
}

const TOKEN = new RegExp(`${PARAGRAPH_END.source}|[\\\\{}\\]$%~&|]|#+\\d|\`\`?|''|---?|<<[^\\n]{0,200}>>=`, "g");
const LIGATURES: Readonly<Record<string, string>> = { "`": "‘", "``": "“", "''": "”", "--": "–", "---": "—" };
const ACCENTED = / ?(?:\{(?:\\([ij]) ?|([a-zA-Z]))\}|\\([ij])(?![a-zA-Z])(?: |\{\})?|([a-zA-Z]))/y;
const LENGTH = /(?: ?=)? ?[-+]?[\d.]+ ?(?:pt|e[mx]|[cm]m|in|fil+)\b(?: (?:plus|minus) ?[\d.]+[a-z]+)*/y;
const ENVIRONMENT_NAME = /[ \t]*\{([^{}\\\n]{1,80})\}/y;
const PREAMBLE_ENDS: Readonly<Record<string, RegExp>> = {
  documentclass: /^[^%\n]{0,200}\\begin[ \t]*\{document\}/gm,
  makeatletter: /\\makeatother/g,
  ExplSyntaxOn: /\\ExplSyntaxOff/g,
};

/** Arguments within arguments. Deeper ones are read as plain text. */
const DEEPEST = 40;

/** Reads LaTeX by the roles of its commands. It keeps no stack of open groups, so nothing half-typed can upset it. */
export class Scanner {
  /** Where the text is the body of a macro: what each of its parameters is used as. */
  readonly parameters = new Map<number, { role: ArgumentRole; style?: ArgumentStyle; at: number }>();
  private depth = 0;
  private inAside = false;
  private inTableRow = false;
  private preambleEnd = 0;

  constructor(
    private readonly syntax: Syntax,
    private readonly roles: RoleTable,
    private readonly out: Writer,
  ) {}

  /** Writes the block at `start` and returns its end. */
  scanBlock(start: number): number {
    return this.scan(start, this.syntax.source.length, true);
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

  /** This and the methods below return the offset after what they have read. */
  private token(token: string, start: number, limit: number): number {
    const { out, syntax } = this;
    const end = start + token.length;
    switch (token[0]) {
      case "\\":
        return this.command(start, limit);
      case "$":
        return this.dollar(start, limit);
      case "%": {
        const lineEnd = syntax.ahead.lineEnd(start);
        out.comment(start, lineEnd);
        // A comment takes its line break along, so the text goes on without a space.
        return syntax.paragraphEnd(lineEnd, limit) === lineEnd ? lineEnd : syntax.ahead.skip(/\n[ \t]*/y, lineEnd);
      }
      case "<":
        return this.code(start, syntax.ahead.find(/\n@/g, end)?.end ?? end);
      case "\n":
        out.break();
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

  private dollar(start: number, limit: number): number {
    const { syntax } = this;
    const width = syntax.source[start + 1] === "$" ? 2 : 1;
    const close = syntax.outsideGroups("$", start + width, syntax.paragraphEnd(start, limit));
    if (close === undefined) return start + width;
    const end = close + (width === 2 && syntax.source[close + 1] === "$" ? 2 : 1);
    return this.math(start, { start: start + width, end: close }, end);
  }

  private math(start: number, body: Span, end: number): number {
    const { out, syntax } = this;
    const display = syntax.source[start] === "$" ? body.start - start > 1 : syntax.source[start + 1] !== "(";
    const tailStart = Math.max(body.start, body.end - 100);
    const tail = display ? syntax.source.slice(tailStart, body.end) : "";
    const stop = /(?<!\\|\\right)[.,;](?=(?:\s|\\label\{[^{}]*\}|\\(?:qedhere|nonumber|notag|\\))*$)/.exec(tail);
    if (display) out.space(start, start);
    out.placeholder(start, stop ? tailStart + stop.index : end);
    if (stop) out.symbol(stop[0], tailStart + stop.index, tailStart + stop.index + 1);
    if (display) out.space(end, end);
    this.textWithin(body);
    return end;
  }

  private code(start: number, end: number): number {
    this.out.code.push(this.syntax.source.slice(start, end));
    this.out.break();
    return end;
  }

  private command(start: number, limit: number): number {
    const { out, syntax } = this;
    const { ahead, source } = syntax;
    const at = ahead.skip(COMMAND, start);
    const name = source.slice(start + 1, at);
    if (name.trim() === "") {
      out.space(start, at);
      return at;
    }
    if (name === "(" || name === "[") {
      const close = syntax.inParagraph(name === "(" ? /(?<!\\)\\\)/g : /(?<!\\)\\\]/g, at, limit);
      return close ? this.math(start, { start: at, end: close.start }, close.end) : at;
    }
    const command = this.roles.command(name);
    switch (name === "if" && source[at] === "0" ? "falseBranch" : command.mark) {
      case "symbol": {
        // TeX drops the space after any name, but after dots or a dash a reader would not miss it.
        const end = /^[a-z]/i.test(name) && !/[…–—•©®™°†‡]/.test(command.text ?? "") ? ahead.skip(/ |\{\}/y, at) : at;
        out.symbol(command.text ?? "", start, end);
        return end;
      }
      case "accent": {
        const letter = ahead.match(ACCENTED, at);
        if (!letter) return this.apply(name, { mark: "placeholder", parameters: [], rest: "guess" }, start, at, limit);
        out.symbol((letter.slice(1).join("") + command.text).normalize("NFC"), start, at + letter[0].length);
        return at + letter[0].length;
      }
      case "newline": {
        const end = ahead.skip(/\*?(?:\[[-\d.\\][^\]\n]{0,20}\])?/y, at);
        const goesOn = /\p{Ll}/u.test(source.charAt(syntax.argumentStart(end, limit)));
        if (goesOn && !this.inTableRow) out.space(start, end);
        else {
          const { role } = out;
          out.break();
          out.role = role;
        }
        this.inTableRow = false;
        return end;
      }
      case "begin":
      case "end":
        return this.environment(command.mark === "begin", start, at, limit);
      case "mathOpener":
        return this.mathUpToCloser(start, at, limit);
      case "definition":
        return this.definition(name, at, limit);
      case "falseBranch":
        return syntax.branchEnd(start, limit)?.end ?? syntax.paragraphEnd(at, limit);
      case "languageSwitch": {
        const { end } = readArguments(syntax, command, at, limit);
        const language = command.text ?? languageNameAt(syntax, at);
        if (language) out.language(language, start, syntax.groupEnd(end), "span");
        return end;
      }
      case "emphasis": {
        const end = syntax.outsideGroups("}", at, Math.min(syntax.paragraphEnd(at, limit), at + LONGEST_MENTION + 1));
        out.emphasis(at, end ?? Math.min(limit, at + LONGEST_MENTION + 1));
        return this.apply(name, { ...command, mark: "none" }, start, at, limit);
      }
      case "commandName": {
        const end = syntax.inParagraph(/\\endcsname\b/g, at, limit)?.end ?? ahead.skip(/ ?[\w@]*/y, at);
        out.placeholder(start, end);
        return end;
      }
      case "typewriter": {
        const group = source[start - 1] === "{" ? syntax.braces(start - 1, limit, false) : undefined;
        if (!group) return at;
        out.placeholder(start - 1, group.after);
        this.argument({ ...group, start: at, role: "code" });
        return group.after;
      }
      case "input": {
        const end = Math.max(ahead.skip(/[ \t]+[\w./-]+/y, at), readArguments(syntax, command, at, limit).end);
        out.placeholder(start, end);
        return end;
      }
      case "preamble":
        this.preambleEnd = Math.max(
          this.preambleEnd,
          (PREAMBLE_ENDS[name] && ahead.find(PREAMBLE_ENDS[name], at)?.end) || 0,
        );
        return name === "documentclass" ? readArguments(syntax, this.roles.command("usepackage"), at, limit).end : at;
      default:
        return this.apply(name, command, start, at, limit);
    }
  }

  /** Writes a command that has no syntax of its own. Its name ends at `at`. */
  private apply(name: string, command: Command, start: number, at: number, limit: number): number {
    const { out, syntax } = this;
    if (this.depth >= DEEPEST) return at;
    let { list, end } = readArguments(syntax, command, at, limit);
    let { mark } = command;
    if (list.some(({ role }) => role === "guess") || mark === "unknown") {
      ({ list, mark } = guessArguments(syntax, { name, mark, list, start, end }, out.last, this.inPreamble(start)));
    }
    if (list.length === 0 && (mark === "space" || name === "kern" || syntax.source[end] === "=")) {
      end = syntax.ahead.skip(LENGTH, end);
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
      if (inline && printed) out.space(argument.start, argument.start);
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

  private declareLanguage(list: readonly Argument[], start: number, end: number, fixed?: string): void {
    const argument = list.find(({ role }) => role === "language");
    const name = argument ? languageNameAt(this.syntax, argument.start - 1) : fixed;
    if (name) this.out.language(name, start, end, "span");
  }

  private commentsBetween(start: number, list: readonly Argument[]): void {
    for (const [index, argument] of list.entries()) {
      const gap = { start: list[index - 1]?.after ?? start, end: argument.start - 1 };
      if (gap.start < gap.end) this.textWithin(gap);
    }
  }

  private argument(argument: Argument): void {
    const { out, syntax } = this;
    const { role, style, language, start, end, after } = argument;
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

  private aside(text: Span, style?: ArgumentStyle): void {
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

  private textWithin(region: Span, style?: ArgumentStyle): void {
    const { comments, texts } = textWithin(this.syntax, region);
    for (const comment of comments) this.out.comment(comment.start, comment.end);
    for (const text of texts) this.aside(text, style);
  }

  /** Prose wins, because a term is often both printed and indexed. */
  private used(parameter: number, role: ArgumentRole, at: number): void {
    const known = this.parameters.get(parameter)?.role;
    const style = this.out.role === "text" ? undefined : this.out.role;
    if (known !== "prose" && (known !== "aside" || role === "prose"))
      this.parameters.set(parameter, { role, style, at });
  }

  private definition(definer: string, at: number, limit: number): number {
    const { texts, end } = parseDefinition(this.syntax, definer, at, limit);
    for (const text of texts) if (definer === "newtheorem" || holdsSentence(this.syntax.text(text))) this.aside(text);
    return end;
  }

  /** Math between an author's shorthands for `\begin{equation}` and `\end{equation}`. */
  private mathUpToCloser(start: number, at: number, limit: number): number {
    const { syntax } = this;
    const text = syntax.source.slice(at, syntax.paragraphEnd(at, limit));
    for (const { 0: command, index } of text.matchAll(/\\[a-zA-Z]+/g)) {
      const { mark } = this.roles.command(command.slice(1));
      if (mark === "mathOpener") break;
      if (mark === "mathCloser") return this.math(start, { start: at, end: at + index }, at + index + command.length);
    }
    return at;
  }

  private environment(begins: boolean, start: number, at: number, limit: number): number {
    const { out, syntax } = this;
    const [braced, name] = syntax.ahead.match(ENVIRONMENT_NAME, at) ?? [];
    if (!braced) return syntax.ahead.skip(/\{[^\s{}]*/y, at);
    const environment = this.roles.environment(name);
    const { body } = environment;
    const bodyStart = at + braced.length;
    if (body === "prose" || body === "quote" || body === "code" || body === "skip") out.break();
    this.inTableRow = false;
    if (!begins) return name === "document" && this.depth === 0 ? limit : bodyStart;
    const { list, end } = readArguments(syntax, environment, bodyStart, limit);
    const guessed = guessArguments(syntax, { name, mark: "break", list, start, end }, "", false);
    this.commentsBetween(bodyStart, list);
    for (const argument of guessed.list) this.argument(argument);
    const hasLanguage = environment.language !== undefined || list.some(({ role }) => role === "language");
    const isText = body === "prose" || body === "inline";
    if (isText && !hasLanguage) return end;

    const close = syntax.environmentEnd(start, limit);
    const inside = { start: end, end: Math.max(end, close?.start ?? syntax.paragraphEnd(end, limit)) };
    const after = Math.max(close?.end ?? 0, inside.end);
    this.declareLanguage(list, start, after, environment.language);
    if (body === "quote") out.blockQuotation(start, after);
    if (isText || body === "quote") return end;
    if (body === "math") return this.math(start, inside, after);
    if (body === "code") this.code(inside.start, inside.end);
    if (body === "picture") {
      out.placeholder(start, after);
      this.textWithin(inside, "caption");
    }
    return after;
  }
}
