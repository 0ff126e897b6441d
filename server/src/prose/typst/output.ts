import { keepMarks } from "../adapters/marks";
import type { Lookahead } from "../lookahead";
import type { ParagraphRole } from "../paragraph";
import { Writer } from "../writer";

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
