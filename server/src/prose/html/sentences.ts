import type { Span } from "../../text/span";
import { hasRunningText, isCode, isSentence } from "../comments/not-prose";
import type { PageWriter } from "./page-writer";

const VALUE = /\{\{.{0,200}?\}\}+|<%=.{0,200}?%>/g;
const STATEMENT = /\{[%#].{0,200}?[%#]\}|<%.{0,200}?%>/g;

/** A template without HTML may make an e-mail, but also a program's settings, so only its sentences are written. */
export function writeSentences(source: string, { start, end }: Span, page: PageWriter): void {
  for (const { 0: line, index } of source.slice(start, end).matchAll(/[^\n]+\n?|\n/g)) {
    const text = line.replace(VALUE, "it").replace(STATEMENT, "").trim();
    const endsClause = /^\p{L}.*\p{L}[.?!,:]$/u.test(text) && /^\p{Lu}| /u.test(text) && !isCode(text);
    if (endsClause || isSentence(text) || hasRunningText(text)) {
      page.write({ type: "text", start: start + index, end: start + index + line.length });
    } else page.endParagraph();
  }
}
