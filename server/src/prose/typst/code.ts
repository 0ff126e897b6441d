import { isLanguageName } from "../languages";
import { writePlain } from "../plain/reader";
import { type FunctionShape, roleOfArgument, shapeOfFunction } from "./functions";
import type { TypstOutput } from "./output";
import { commentEnd, DOTTED_NAME, isPhrase, mathEnd, rawEnd, resumesMarkup, stringEnd } from "./syntax";

const TOKEN = new RegExp(String.raw`${DOTTED_NAME}|\x60+|/[/*]|[()[\]{}"$#,;\n]`, "g");
const NAME = new RegExp(DOTTED_NAME, "y");
const FIELD = new RegExp(String.raw`\.${DOTTED_NAME}`, "y");
const ONE_WORD = /\[[a-z][\w.:/-]{0,28}\]/y;
const VALUE_END = /\s{0,24}[,)]/y;

/** A call whose arguments are being read. */
interface TypstCall {
  readonly shape: FunctionShape;
  /** Whether its content goes on with the open paragraph. */
  inSentence: boolean;
  hasWritten?: boolean;
  language?: string;
}

/** Reads code for the content and the strings in it that are prose. Each method returns where it ended. */
export class TypstCode {
  /** The kind of rule that is being read. "show:" is the rule for all that follows. */
  private rule = "";

  constructor(
    private readonly output: TypstOutput,
    /** Writes markup from after a "[" on, and returns the offset after its "]". */
    private readonly markup: (start: number) => number,
  ) {}

  /** The expression or statement after a "#" in markup. */
  embedded(hash: number): number {
    const { output } = this;
    const { ahead, out } = output;
    const { source } = ahead;
    const start = ahead.skip(/context +/y, hash + 1);
    const name = ahead.match(NAME, start)?.[0] ?? "";
    if (/^(?:let|set|show|import|include|return)$/.test(name)) {
      if (name === "import" || name === "let") out.code.push(ahead.match(/[^\n=[]{0,200}/y, start)?.[0] ?? "");
      return this.code(start, "line");
    }
    const shape = shapeOfFunction(name || (source[start] === "[" ? "text" : ""));
    const inSentence = /text|emphasis/.test(shape.shows) || (shape.shows === "quotation" && out.last !== "");
    const call: TypstCall = { shape, inSentence };
    let end: number;
    if (/^(?:if|for|while)$/.test(name)) end = this.code(start, "body");
    else if (source[start] === '"') end = stringEnd(ahead, start);
    else if (source[start] === "{") end = this.bracket(start);
    else end = this.call(name, start, call);
    for (let field = ahead.skip(FIELD, end); field > end; field = ahead.skip(FIELD, end))
      end = this.call("", field, { shape: shapeOfFunction(""), inSentence: false });
    if (end === start) end = ahead.skip(/\d[\w.%]*\b%?/y, start);
    if (source[end] === ";") end++;

    const standsAlone =
      !out.last && end > start + name.length && /^[ \t]*(?:\n|<\w|$)/.test(source.slice(end, end + 8));
    if (call.hasWritten) out.closer(end);
    else if (shape.shows === "break") output.endParagraph();
    else if (shape.shows === "space" || (shape.shows === "nothing" && /\w/.test(source.charAt(end))))
      out.space(hash, end);
    else if (shape.shows !== "nothing" && !standsAlone) out.placeholder(hash, end);
    return end;
  }

  /** A name with all the arguments that follow it. */
  private call(name: string, start: number, call: TypstCall): number {
    const { output, rule } = this;
    const { source } = output.ahead;
    let end = start + name.length;
    while (!output.isTooDeep && (source[end] === "(" || source[end] === "["))
      end = source[end] === "(" ? this.bracket(end, call) : this.content(end, call);
    const { out } = output;
    const { shows } = call.shape;
    if (shows === "emphasis") out.emphasis(start, end);
    if (shows === "quotation") out[call.inSentence ? "quotation" : "blockQuotation"](start, end);
    if (call.language === undefined) return end;
    if (rule === "" && name === "text") out.language(call.language, start, end, "span");
    else if ((rule === "set" && name === "text") || (rule === "show:" && isLanguageName(call.language)))
      output.setLanguage(call.language, start, end);
    return end;
  }

  private bracket(start: number, call?: TypstCall): number {
    return this.output.scope(() => this.code(start + 1, "bracket", call));
  }

  private content(start: number, call?: TypstCall, argument?: string): number {
    const { output, rule } = this;
    const read = () => output.scope(() => this.markup(start + 1));
    this.rule = "";
    let end: number;
    if (call?.inSentence && argument === undefined) {
      call.hasWritten = true;
      end = read();
    } else {
      const given = roleOfArgument(argument ?? "") ?? call?.shape.content ?? "unknown";
      const name = given === "unknown" && output.ahead.match(ONE_WORD, start);
      if (name) output.out.code.push(name[0]);
      const role = output.out.last ? "item" : output.role;
      end = output.aside(name ? "code" : given === "unknown" ? role : given, read);
    }
    this.rule = rule;
    return end;
  }

  /** Up to a closing bracket, the end of the line, or the end of the last body of an "if" or a loop. */
  private code(start: number, until: "bracket" | "line" | "body", call?: TypstCall): number {
    const { output, rule } = this;
    const { ahead } = output;
    const { source } = ahead;
    let argument: string | undefined;
    let position = start;
    this.rule = "";
    const finish = (end: number) => {
      this.rule = rule;
      return end;
    };
    for (let token = ahead.match(TOKEN, position); token; token = ahead.match(TOKEN, position)) {
      const { 0: mark, index: at } = token;
      position = at + mark.length;
      // These two belong to markup, so a bracket was left open.
      if (mark === "]" || mark === "#") return finish(at);
      if (mark === ")" || mark === "}") return finish(until === "bracket" ? position : at);
      if (mark === "\n" || mark === ";") {
        if (until !== "bracket") return finish(mark === ";" ? position : at);
        position = ahead.skip(/\s*\n/y, position);
        if (position > at + 1 && resumesMarkup(ahead, position)) return finish(at);
        this.rule = "";
      } else if (mark === ",") argument = undefined;
      else if (mark === "$") position = mathEnd(ahead, at);
      else if (mark === '"') position = this.string(at, call, argument);
      else if (mark[0] === "`") position = rawEnd(ahead, at, mark.length) ?? position;
      else if (mark[0] === "/") {
        position = commentEnd(ahead, at);
        output.out.comment(at, position);
      } else if ("([{".includes(mark)) {
        if (output.isTooDeep) continue;
        const inherited = roleOfArgument(argument ?? "") ?? call?.shape.content ?? "unknown";
        const inner: TypstCall = { shape: { shows: "object", content: inherited }, inSentence: false };
        position = mark === "[" ? this.content(at, call, argument) : this.bracket(at, inner);
        if (until === "body" && mark !== "(" && !ahead.match(/ {0,20}else\b/y, position)) return finish(position);
      } else if (mark === "show") this.rule = ahead.match(/ {0,20}:/y, position) ? "show:" : "show";
      else if (mark === "set") this.rule = this.rule === "show" ? "show" : "set";
      else if (source[position] === ":" && until === "bracket") argument ??= mark;
      else if (source[position] === "(" || source[position] === "[") {
        const shape = shapeOfFunction(mark);
        const content = roleOfArgument(argument ?? "") ?? shape.content;
        position = this.call(mark, at, { shape: { ...shape, content }, inSentence: false });
      } else if (call && argument === "block" && mark === "true") call.inSentence = false;
    }
    return finish(source.length);
  }

  private string(start: number, call: TypstCall | undefined, argument = ""): number {
    const { ahead } = this.output;
    const end = stringEnd(ahead, start);
    const text = ahead.source.slice(start + 1, end - 1);
    if (call && /^lang(?:uage)?$/.test(argument)) call.language = text;
    // A string that is compared, or joined to another, is no text.
    const isValue =
      ahead.source[end - 1] === '"' && followsSeparator(ahead.source, start) && ahead.match(VALUE_END, end) !== null;
    if (!isValue) return end;
    const given = roleOfArgument(argument) ?? (call && isPhrase(text) ? call.shape.content : "code");
    if (given === "code") return end;
    const write = () => this.writeString(start + 1, end - 1);
    if (call?.inSentence && !argument) {
      call.hasWritten = true;
      write();
    } else this.output.aside(given === "unknown" ? "item" : given, write);
    return end;
  }

  private writeString(start: number, end: number): number {
    const { ahead, out } = this.output;
    let done = start;
    for (const { 0: escaped, index } of ahead.source.slice(start, end).matchAll(/\\(?:u\{\w*\}|.)/g)) {
      writePlain(ahead.source, done, start + index, out);
      done = start + index + escaped.length;
      if (escaped[1] === "u") out.placeholder(start + index, done);
      else out.symbol(/[nrt]/.test(escaped[1]) ? " " : escaped[1], start + index, done);
    }
    writePlain(ahead.source, done, end, out);
    return end;
  }
}

function followsSeparator(source: string, offset: number): boolean {
  let before = offset - 1;
  while (/\s/.test(source.charAt(before))) before--;
  return /[(,:]/.test(source.charAt(before));
}
