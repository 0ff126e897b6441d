import { keepMarks } from "../adapters/marks";
import type { Lookahead } from "../lookahead";
import type { ParagraphRole } from "../paragraph";
import { Writer } from "../writer";
import { commentEnd, mathEnd, rawEnd, stringEnd } from "./syntax";

/** Brackets within each other. Deeper ones are read as text. */
const DEEPEST = 100;

/** What markup and code share while one block is read. */
export class TypstOutput {
  /** Of the open paragraph. */
  role: ParagraphRole = "text";
  /** For each open bracket, the languages that set rules have chosen in it. */
  private readonly scopes: { name: string; start: number }[][] = [];

  constructor(
    readonly ahead: Lookahead,
    public out: Writer,
  ) {}

  get isTooDeep(): boolean {
    return this.scopes.length >= DEEPEST;
  }

  /** Notes the directives in the comment at `start`, and returns its end. */
  comment(start: number): number {
    const end = commentEnd(this.ahead, start);
    if (end === start + 2 && this.ahead.source[start + 1] === "*") this.leftOpen(start);
    this.out.comment(start, end);
    return end;
  }

  /** The end of the raw text that starts with so many backquotes; undefined if its paragraph does not close it. */
  rawEnd(start: number, marks: number): number | undefined {
    const { source } = this.ahead;
    const end = rawEnd(this.ahead, start, marks);
    if (end !== undefined) return end;
    this.leftOpen(start);
    if (marks === 1) return undefined;
    this.out.neverCloses(start, source.length);
    return source.length;
  }

  mathEnd(start: number): number {
    const end = mathEnd(this.ahead, start);
    if (this.ahead.source[end - 1] === "$" && end > start + 1) return end;
    this.leftOpen(start);
    this.out.neverCloses(start, end);
    return end;
  }

  stringEnd(start: number): number {
    const end = stringEnd(this.ahead, start);
    if (this.ahead.source[end - 1] !== '"' || end === start + 1) this.leftOpen(start);
    return end;
  }

  /** Something that opens here was ended by a guess, so Typst may read all that follows in another way than we do. */
  leftOpen(start: number): void {
    this.out.guess(start, Infinity);
  }

  endParagraph(): void {
    this.out.role = this.role;
    this.out.adaptEdits = keepMarks;
    this.out.break();
  }

  /** Reads paragraphs of their own, or, for "code", only finds their end. */
  aside(role: ParagraphRole | "code", read: () => number): number {
    const { out, role: outerRole } = this;
    let end = 0;
    if (role === "code") this.out = new Writer(this.ahead.source, 0);
    else this.role = role;
    this.out.aside(() => {
      end = read();
      this.endParagraph();
    });
    this.out = out;
    this.role = outerRole;
    return end;
  }

  /** Reads what stands in a bracket, up to the offset that `read` returns. Set rules hold that far. */
  scope(read: () => number): number {
    this.scopes.push([]);
    const end = read();
    for (const { name, start } of this.scopes.pop() ?? []) this.out.language(name, start, end, "span");
    return end;
  }

  setLanguage(name: string, start: number, end: number): void {
    const scope = this.scopes.at(-1);
    if (scope) scope.push({ name, start });
    else this.out.language(name, start, end);
  }
}
