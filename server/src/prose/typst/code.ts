import { isEnglishName, isLanguageName } from "../languages";
import { roleOfArgument, shapeOfFunction, type TypstCall, textOfSymbol } from "./functions";
import type { TypstOutput } from "./output";
import { readString } from "./strings";
import { DOTTED_NAME, resumesMarkup } from "./syntax";

const TOKEN = new RegExp(String.raw`${DOTTED_NAME}|\x60+|/[/*]|[()[\]{}"$#,;\n]`, "g");
const NAME = new RegExp(DOTTED_NAME, "y");
const FIELD = new RegExp(String.raw`\.${DOTTED_NAME}`, "y");
const ONE_WORD = /\[[a-z][\w.:/-]{0,28}\]/y;
/** Letters as the only content of a call, with the rest of their word after it, as in "#big[A]lthough". */
const START_OF_WORD = /(?:\([^()\n]{0,20}\))?\[\p{Lu}\p{L}{0,5}\];?\p{Ll}|\("\p{Lu}\p{L}?"\);?\p{Ll}/uy;
/** The same for content that goes on with a word, as in "un#stress[known]". */
const PART_OF_WORD = /\[\p{Ll}{1,24}\]/uy;
const NO_WIDTH = /h\(0(?:pt|em|mm)(?:, *weak: true)?\);?/y;
const REST_OF_WORD = /[\p{L}\p{M}]*/uy;
const CONDITION = /[ \t]{1,20}if\b/y;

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
    const symbol = textOfSymbol(name);
    if (symbol !== undefined) {
      const end = ahead.skip(/;/y, start + name.length);
      if (symbol) out.symbol(symbol, hash, end);
      return end;
    }
    if (ahead.match(NO_WIDTH, start)) return ahead.skip(NO_WIDTH, start);
    let shape = shapeOfFunction(name || (source[start] === "[" ? "text" : ""));
    const isInWord = ahead.match(/\p{L}/u.test(out.last) ? PART_OF_WORD : START_OF_WORD, start + name.length);
    if (shape.isGuessed && shape.shows === "object" && isInWord) shape = { ...shape, shows: "text" };
    const inSentence = /text|emphasis/.test(shape.shows) || (shape.shows === "quotation" && out.last !== "");
    const call: TypstCall = { shape, inSentence };
    let end: number;
    if (/^(?:if|for|while)$/.test(name)) end = this.code(start, "body");
    else if (source[start] === '"') end = output.stringEnd(start);
    else if (source[start] === "{") end = this.bracket(start);
    else end = this.call(name, start, call);
    for (let field = ahead.skip(FIELD, end); field > end; field = ahead.skip(FIELD, end))
      end = this.call("", field, { shape: shapeOfFunction(source.slice(end, field)), inSentence: false });
    if (end === start) end = ahead.skip(/\d[\w.%]*\b%?/y, start);
    if (source[end] === ";") end++;

    const standsAlone =
      !out.last && end > start + name.length && /^[ \t]*(?:\n|<\w|$)/.test(source.slice(end, end + 8));
    if (call.hasWritten) out.closer(end);
    else if (shape.shows === "break") output.endParagraph();
    else if (shape.shows === "space" || (shape.shows === "nothing" && /\w/.test(source.charAt(end))))
      out.space(hash, end);
    else if (shape.shows !== "nothing" && !standsAlone) {
      // Letters that touch the code are only the end of a word, as in "#package;s".
      if (end > start) end = ahead.skip(REST_OF_WORD, end);
      out.placeholder(hash, end);
    }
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
    const { shows, isGuessed } = call.shape;
    if (isGuessed) out.guess(start, end);
    // Words that are struck out are often wrong on purpose.
    if (name === "strike") out.quotation(start, end);
    if (shows === "emphasis") out.emphasis(start, end);
    if (shows === "quotation") out[call.inSentence ? "quotation" : "blockQuotation"](start, end);
    // A rule with a condition may not hold, and then another language would hide English text.
    if (call.language === undefined || (output.ahead.match(CONDITION, end) && !isEnglishName(call.language)))
      return end;
    if (rule === "" && name === "text") out.language(call.language, start, end, "span");
    else if ((rule === "set" && name === "text") || (rule === "show:" && isLanguageName(call.language)))
      output.setLanguage(call.language, start, end);
    return end;
  }

  /** Notes the file that an "include" names. A path that starts with "@" is a package's. */
  private include(afterKeyword: number): void {
    const { ahead, out } = this.output;
    ahead.lineEnd(afterKeyword);
    const path = ahead.match(/[ \t]*\(?"([^"@\\\n][^"\\\n]*)"(?![ \t]*\+)/y, afterKeyword)?.[1];
    if (path) out.input(path);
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
    const leftOpen = (end: number) => {
      output.leftOpen(start);
      return finish(end);
    };
    for (let token = ahead.match(TOKEN, position); token; token = ahead.match(TOKEN, position)) {
      const { 0: mark, index: at } = token;
      position = at + mark.length;
      // These two belong to markup, so they end the code even if a bracket is still open.
      if (mark === "]" || mark === "#") return until === "bracket" ? leftOpen(at) : finish(at);
      if (mark === ")" || mark === "}") return finish(until === "bracket" ? position : at);
      if (mark === "\n" || mark === ";") {
        if (until !== "bracket") return finish(mark === ";" ? position : at);
        position = ahead.skip(/\s*\n/y, position);
        if (position > at + 1 && resumesMarkup(ahead, position)) return leftOpen(at);
        this.rule = "";
      } else if (mark === ",") argument = undefined;
      else if (mark === "$") position = output.mathEnd(at);
      else if (mark === '"') position = readString(output, at, call, argument);
      else if (mark[0] === "`") position = output.rawEnd(at, mark.length) ?? position;
      else if (mark[0] === "/") position = output.comment(at);
      else if ("([{".includes(mark)) {
        if (output.isTooDeep) continue;
        const inherited = roleOfArgument(argument ?? "") ?? call?.shape.content ?? "unknown";
        const inner: TypstCall = { shape: { shows: "object", content: inherited }, inSentence: false };
        position = mark === "[" ? this.content(at, call, argument) : this.bracket(at, inner);
        if (until === "body" && mark !== "(" && !ahead.match(/ {0,20}else\b/y, position)) return finish(position);
      } else if (mark === "show") this.rule = ahead.match(/ {0,20}:/y, position) ? "show:" : "show";
      else if (mark === "set") this.rule = this.rule === "show" ? "show" : "set";
      else if (mark === "include") this.include(position);
      else if (source[position] === ":" && until === "bracket") argument ??= mark;
      else if (source[position] === "(" || source[position] === "[") {
        const isMethod = source[at - 1] === "." && source[at - 2] !== ".";
        const shape = shapeOfFunction(isMethod ? `.${mark}` : mark);
        const content = roleOfArgument(argument ?? "") ?? shape.content;
        position = this.call(mark, at, { shape: { ...shape, content }, inSentence: false });
      } else if (call && argument === "block" && mark === "true") call.inSentence = false;
    }
    if (until === "bracket") output.out.neverCloses(start, source.length);
    return finish(source.length);
  }
}
