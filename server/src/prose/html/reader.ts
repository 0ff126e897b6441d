import type { Span } from "../../text/span";
import type { Reader } from "../blocks";
import { commentReader } from "../comments/reader";
import type { Lookahead } from "../lookahead";
import type { Writer } from "../writer";
import { holdsCode, isComponent } from "./elements";
import { PageWriter } from "./page-writer";
import { type Element, type MarkupEvent, parseMarkup } from "./parse";
import { writeSentences } from "./sentences";
import { guessedBlocks } from "./template-blocks";
import { findTemplateTags, type PageSyntax } from "./template-tags";

/** The settings that Jekyll and Hugo read at the top of a page. */
const FRONT_MATTER = /(---|\+\+\+)[ \t]*\n(?:.*\n){0,500}?\1[ \t]*(?=\n|$)/y;

/** A template with this tag has its elements in the one that it extends. */
const EXTENDS = /\{%-? *extends\s/;

/** An open element changes how all that follows it is read, so a page is one block. */
export function pageReader(ahead: Lookahead, syntax: PageSyntax): Reader {
  const { source } = ahead;
  return {
    key: syntax,
    read(blockStart, out) {
      const range = { start: ahead.skip(FRONT_MATTER, blockStart), end: source.length };
      const tags = findTemplateTags(ahead, range.start, syntax);
      for (const { start, end } of guessedBlocks(source, tags, range.end)) out.guess(start, end);
      const page = new PageWriter(source, tags, out);
      const events = parseMarkup(source, range, tags, syntax === "html");
      const hasHtml =
        syntax !== "html" ||
        EXTENDS.test(source) ||
        events.some((event) => event.type === "open" && !isComponent(event.element));
      /** The outermost open element. */
      let top: Element | undefined;
      for (const event of events) {
        if (event.type === "open") top ??= event.element;
        if (syntax !== "html" && top?.name === "script" && event.type === "text") writeScript(ahead, top, event, out);
        else if (!hasHtml && event.type === "text") writeSentences(source, event, page);
        else if (syntax !== "vue" || isInVueTemplate(top, event)) page.write(event);
        // Another template may put this text anywhere, also into an attribute or a script.
        if (!top && event.type === "text" && syntax === "html" && tags.length > 0) out.guess(event.start, event.end);
        if (event.type === "close" && event.element === top) top = undefined;
      }
      const unclosed = unclosedSpan(source, events, range);
      if (unclosed.start < unclosed.end) out.neverCloses(unclosed.start, unclosed.end);
      return range.end;
    },
  };
}

/** The other blocks of a Vue file hold styles, translations or tests, and a template may be in another language. */
function isInVueTemplate(top: Element | undefined, event: MarkupEvent): boolean {
  if (!top) return event.type === "comment";
  return top.name === "template" && (top.attributes.get("lang")?.value ?? "html") === "html";
}

function writeScript(ahead: Lookahead, script: Element, { start, end }: Span, out: Writer): void {
  const language = script.attributes.get("lang")?.value ?? "js";
  if (!/^(?:[jt]sx?|typescript)$/.test(language)) return;
  const reader = commentReader(ahead, language.endsWith("x") ? "tsx" : "typescript", end);
  out.aside(() => {
    for (let position = start; position < end; ) position = reader.read(position, out, position === start);
  });
}

/** A comment, a tag or an element of code that is still open at the end, and so has hidden all that follows its start. */
function unclosedSpan(source: string, events: readonly MarkupEvent[], { start, end }: Span): Span {
  const last = events.at(-1);
  const code = events.find(
    (event) =>
      event.type === "open" && holdsCode(event.element) && !event.element.isClosed && event.element.end === end,
  );
  if (code) return { start: code.end, end };
  const comment = events.findLast(({ type }) => type === "comment");
  if (comment?.end === end && source.startsWith("<!--", comment.start) && !source.endsWith("-->")) return comment;
  // The parser reports nothing for a tag that it is still in, nor for a closing tag that closes nothing.
  const rest = last?.end ?? start;
  return { start: /<[a-z]/i.test(source.slice(rest, end)) ? rest : end, end };
}
