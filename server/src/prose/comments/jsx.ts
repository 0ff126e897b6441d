// Gives the elements of JSX to the reader of HTML, with the code between them in the place of a template's tags.

import type { IToken } from "vscode-textmate";
import type { Span } from "../../text/span";
import { PageWriter } from "../html/page-writer";
import { parseMarkup } from "../html/parse";
import type { TemplateTag } from "../html/template-tags";
import type { Writer } from "../writer";

const ELEMENT_OR_CODE = /^(?:meta\.(?:tag|jsx|embedded|type)|punctuation\.section\.embedded|comment)/;
const FRAGMENT = /^<\/?>/;

/** Collects the tags and texts of one block. */
export class JsxMarkup {
  /** An element that is the value of an attribute stands inside a tag, so it is in the next layer and is parsed apart. */
  private readonly layers: Span[][] = [];

  add(line: string, lineStart: number, tokens: readonly IToken[]): void {
    let fragmentEnd = 0;
    for (const { scopes, startIndex, endIndex } of tokens) {
      if (!/^meta\.tag.*\.tsx$/.test(scopes[1] ?? "")) continue;
      const innermost = scopes.findLastIndex((scope) => ELEMENT_OR_CODE.test(scope));
      if (!/^meta\.(?:tag|jsx)/.test(scopes[innermost])) continue;
      const fragment = FRAGMENT.exec(line.slice(startIndex, startIndex + 3));
      if (fragment) fragmentEnd = startIndex + fragment[0].length;
      if (startIndex < fragmentEnd) continue;
      const depth = scopes.slice(0, innermost).filter((scope) => scope.startsWith("meta.tag.attributes")).length;
      this.layers[depth] ??= [];
      this.layers[depth].push({ start: lineStart + startIndex, end: lineStart + Math.min(endIndex, line.length) });
    }
  }

  write(source: string, out: Writer): void {
    this.layers.forEach((spans, depth) => {
      const range = { start: spans[0].start, end: spans[spans.length - 1].end };
      // What a component does with an element that it is given is unknown.
      if (depth > 0) for (const { start, end } of spans) out.guess(start, end);
      const tags = spans.slice(1).flatMap((span, index) => codeBetween(source, spans[index].end, span.start) ?? []);
      const page = new PageWriter(source, tags, out);
      for (const event of parseMarkup(source, range, tags, false)) page.write(event);
      out.break();
    });
  }
}

function codeBetween(source: string, from: number, to: number): TemplateTag | undefined {
  const between = source.slice(from, to);
  const code = between.trim();
  if (!code) return undefined;
  const start = from + between.length - between.trimStart().length;
  return { start, end: start + code.length, kind: kindOf(code) };
}

function kindOf(code: string): TemplateTag["kind"] {
  if (/^\{\s*(?:(["'`]) \1|\/\*(?:(?!\*\/).)*\*\/)\s*\}$/s.test(code)) return "space";
  const [opens, closes] = [code.startsWith("{"), code.endsWith("}")];
  return opens && closes ? "value" : opens || closes ? "statement" : "boundary";
}
