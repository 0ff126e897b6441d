import type { Span } from "../../text/span";
import type { TemplateTag } from "./template-tags";

/** The blocks that show their body as it is. Any other may look it up, as `blocktrans` does in a catalogue, or run it. */
const SHOWS_BODY =
  /^(?:if|ifchanged|ifequal|ifnotequal|unless|case|for|each|tablerow|with|block|macro|raw|verbatim|spaceless|autoescape|cache|form|paginate)$/;
/** Their body is a key even while the closing tag is not typed yet. */
const TRANSLATED = /^blocktrans(?:late)?$/;
const NAMED = /^(?:\{%[-+]?\s*(?<end>end)?|\{\{~?\s*(?:[#^][>*]?|(?<slash>\/))\s*)(?<name>[\w.-]+)/;
const RUBY_STATEMENT = /^<%[-=]*\s*(?:(?<end>end\b|\})|(?:if|unless|case|while|until|for|begin)\b(?![^%]*\bend\b))/;
const RUBY_BLOCK = /(?:\bdo|\{)\s*(?:\|[^|]{0,200}\|\s*)?-?%>$/;
const RUBY_SHOWS_BODY = /\.(?:each|times|map)\w*|\b(?:form_(?:with|for|tag)|fields_for|link_to|button_to|cache)\b/;

/** The bodies of the blocks whose text may be a key or code. `end` is where the template ends. */
export function guessedBlocks(source: string, tags: readonly TemplateTag[], end: number): Span[] {
  const spans: Span[] = [];
  /** Where the open blocks of each name start. Ruby's have no name, and no start if they show their body. */
  const open = new Map<string, (number | undefined)[]>();
  for (const tag of tags) {
    const { name, closes, showsBody } = blockOf(source.slice(tag.start, tag.end)) ?? {};
    if (name === undefined) continue;
    const starts = open.get(name) ?? [];
    open.set(name, starts);
    if (!closes) starts.push(showsBody ? undefined : tag.end);
    const start = closes ? starts.pop() : undefined;
    if (start !== undefined) spans.push({ start, end: tag.start });
  }
  for (const [name, [start]] of open) if (TRANSLATED.test(name) && start !== undefined) spans.push({ start, end });
  return spans;
}

/** Any tag with a name may open a block. Only a closing tag of that name shows that it did. */
function blockOf(tag: string): { name: string; closes: boolean; showsBody: boolean } | undefined {
  const named = NAMED.exec(tag)?.groups;
  if (named)
    return { name: named.name, closes: Boolean(named.end ?? named.slash), showsBody: SHOWS_BODY.test(named.name) };
  const statement = RUBY_STATEMENT.exec(tag);
  if (statement) return { name: "", closes: statement.groups?.end !== undefined, showsBody: true };
  return RUBY_BLOCK.test(tag) ? { name: "", closes: false, showsBody: RUBY_SHOWS_BODY.test(tag) } : undefined;
}
