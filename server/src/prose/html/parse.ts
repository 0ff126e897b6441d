// Runs htmlparser2, and gives each element, attribute and text its place in the source.

import { Parser } from "htmlparser2";
import type { Span } from "../../text/span";
import { enforceLimit, PastLimit } from "../limits";

/** The parser searches the open elements at every tag. Browsers stop nesting at 512. */
const DEEPEST_NESTING = 2000;
/** Stands for each character of a template's tag. It is no white space, so an attribute's value stays in one piece. */
const FILLER = "\ue000";

/** The span of an attribute's value, without its quotation marks. */
export interface Attribute extends Span {
  readonly value: string;
  readonly quote: string | null | undefined;
}

export interface Element {
  /** In HTML it is in lower case. */
  readonly name: string;
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly parent?: Element;
  readonly start: number;
  /** Where its opening tag ends. */
  readonly contentStart: number;
  end: number;
  /** Whether words stand in it directly, and not only in its children. */
  hasText: boolean;
  /** Whether it has a closing tag of its own. */
  isClosed: boolean;
}

export type MarkupEvent = Span &
  ({ readonly type: "open" | "close"; readonly element: Element } | { readonly type: "text" | "comment" });

/**
 * Parses a span of the source as if the `hidden` spans were not markup. In the markup of components, which `isHtml` tells
 * from HTML, the case of a name matters and any element may close itself.
 */
export function parseMarkup(source: string, range: Span, hidden: readonly Span[], isHtml: boolean): MarkupEvent[] {
  const text = withFiller(source, range, hidden, isHtml);
  const events: MarkupEvent[] = [];
  const open: Element[] = [];
  let attributes = new Map<string, Attribute>();
  let position = range.start;
  const add = (event: MarkupEvent) => {
    enforceLimit("pieces", events.push(event));
    position = event.end;
  };
  const parsedEnd = () => Math.min(range.end, range.start + parser.endIndex + 1);
  const parser: Parser = new Parser(
    {
      onattribute(name, { length }, quote) {
        const end = range.start + parser.endIndex - (quote ? 1 : 0);
        const value = source.slice(end - length, end);
        const key = name.slice(name.lastIndexOf(FILLER) + 1);
        if (!attributes.has(key)) attributes.set(key, { start: end - length, end, value, quote });
      },
      onopentag(parsedName) {
        const [start, end] = [position, parsedEnd()];
        const name = isHtml ? parsedName.split(FILLER)[0] : (/<([\w.:-]+)/.exec(source.slice(start, end))?.[1] ?? "");
        const parent = open.at(-1);
        const element = { name, attributes, parent, start, contentStart: end, end, hasText: false, isClosed: false };
        attributes = new Map();
        if (open.push(element) > DEEPEST_NESTING) throw new PastLimit("not checked: its elements nest over 2,000 deep");
        add({ type: "open", element, start, end });
      },
      onclosetag(_, isImplied) {
        const element = open.pop();
        if (!element) return;
        element.isClosed = !isImplied;
        const tagEnd = isImplied ? 0 : range.start + text.indexOf(">", parser.endIndex) + 1;
        element.end = Math.max(position, tagEnd);
        add({ type: "close", element, start: position, end: element.end });
      },
      ontext(content) {
        const end = parsedEnd();
        const parent = open.at(-1);
        if (parent) parent.hasText ||= /[\p{L}\p{N}]/u.test(content);
        add({ type: "text", start: Math.max(position, end - content.length), end });
      },
      oncomment: () => add({ type: "comment", start: position, end: parsedEnd() }),
    },
    { decodeEntities: false, lowerCaseTags: isHtml, recognizeSelfClosing: !isHtml },
  );
  parser.end(text);
  return events;
}

function withFiller(source: string, range: Span, hidden: readonly Span[], isHtml: boolean): string {
  let text = "";
  let position = range.start;
  for (const { start, end } of hidden) {
    const before = source.slice(position, start);
    text += before + firstFiller(before).padEnd(end - start, FILLER);
    position = end;
  }
  text += source.slice(position, range.end);
  // The parser would take the components <Title>, <Script>, <Style> and <TextArea> for the elements that hold no markup.
  return isHtml ? text : text.replace(/(?<=<\/?)[ST]/g, "Z");
}

/** The parser has to see a name in "<{{ tag }}>", for which "z" is one of no element, and the end of one in "<li{% if %}". */
function firstFiller(before: string): string {
  const name = /<\/?([\w.:-]*)$/.exec(before.slice(-80))?.[1];
  return name === undefined ? FILLER : name ? " " : "z";
}
