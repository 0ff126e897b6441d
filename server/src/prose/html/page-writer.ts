import type { Span } from "../../text/span";
import { isLanguageName } from "../languages";
import type { ParagraphRole } from "../paragraph";
import type { Writer } from "../writer";
import { proseAttributes } from "./attributes";
import { type Display, displayOf, holdsCode, isGuessed, isTranslatable, roleOf, setApartAs } from "./elements";
import type { Element, MarkupEvent } from "./parse";
import type { TemplateTag } from "./template-tags";
import { TextWriter } from "./text-writer";

/** The language tag for text that is in no language. */
const NO_LANGUAGE = "zxx";

/** What holds inside an open element. */
interface OpenElement {
  readonly display: Exclude<Display, "either">;
  readonly role: ParagraphRole;
  /** Whether its children stand in running text. */
  readonly isRunningText: boolean;
  readonly isProse: boolean;
  readonly language: string;
  readonly isTranslatable: boolean;
}

const OUTSIDE: OpenElement = {
  display: "block",
  role: "text",
  isRunningText: false,
  isProse: true,
  language: "en",
  isTranslatable: true,
};

/** Makes paragraphs of parsed markup. It is given the events in order. */
export class PageWriter {
  private readonly text: TextWriter;
  private readonly scopes: OpenElement[] = [];
  /** The tag before the next text, if style sheets may set the two sides of it apart. */
  private joint?: Span;

  constructor(
    private readonly source: string,
    tags: readonly TemplateTag[],
    private readonly out: Writer,
  ) {
    this.text = new TextWriter(source, tags, out);
  }

  write(event: MarkupEvent): void {
    const { out, source } = this;
    if (event.type === "open") this.open(event.element);
    else if (event.type === "close") this.close(event.element, event);
    else if (event.type === "comment") out.comment(event.start, event.end);
    else if (this.scope.isProse) {
      if (this.joint && /\p{Lu}/u.test(source[event.start])) out.space(this.joint.start, this.joint.end);
      this.joint = undefined;
      this.text.write(event);
    } else if (this.scope.display === "code") out.code.push(source.slice(event.start, event.end));
    this.text.role = this.scope.role;
  }

  endParagraph(): void {
    this.text.endParagraph();
  }

  private get scope(): OpenElement {
    return this.scopes.at(-1) ?? OUTSIDE;
  }

  private open(element: Element): void {
    const { out, source, text, scope: outer } = this;
    if (!outer.isProse) {
      this.scopes.push(outer);
      return;
    }
    // No element says whether the text at the top of a fragment is running text.
    const isAmongWords =
      !element.parent && (out.last !== "" || /^[ ,]+[a-z]/.test(source.slice(element.end, element.end + 9)));
    const inner = scopeOf(element, isAmongWords ? { ...outer, isRunningText: true } : outer);
    this.scopes.push(element.name === "pre" ? { ...inner, display: "code" } : inner);
    const { start, contentStart, end, name } = element;
    const language = languageOf(inner);
    if (language !== languageOf(outer)) out.language(language, start, end, "span");
    if (isGuessed(element)) out.guess(start, end);
    if (setApartAs(element) === "emphasis") out.emphasis(contentStart, end - name.length - 3);
    else if (setApartAs(element)) out.quotation(start, end);
    if (name === "blockquote") out.blockQuotation(start, end);
    for (const attribute of proseAttributes(element)) {
      if (attribute.isGuessed) out.guess(attribute.start, attribute.end);
      text.attribute(attribute);
    }
    if (inner.display === "block") text.endParagraph();
    else if (inner.display === "code") text.placeholder(element);
    else if (inner.display === "object") text.interrupt(element);
    else if (name === "br") this.lineBreak(element);
    else if (!setApartAs(element)) this.joint = { start, end: contentStart };
  }

  private close(element: Element, tag: Span): void {
    const { display, isProse } = this.scopes.pop() ?? OUTSIDE;
    if (display === "block" && isProse) this.text.endParagraph();
    else if (display === "inline" && element.isClosed) {
      this.out.closer(tag.end);
      this.joint = tag;
    }
  }

  /** Lines that start with a capital are those of an address or a list, and others are a wrapped sentence. */
  private lineBreak({ start, end }: Span): void {
    if (/^\s*[a-z]/.test(this.source.slice(end, end + 80))) this.out.space(start, end);
    else this.text.endParagraph();
  }
}

function languageOf({ language, isTranslatable }: OpenElement): string {
  return isTranslatable ? language : NO_LANGUAGE;
}

function scopeOf(element: Element, outer: OpenElement): OpenElement {
  const own = displayOf(element);
  const display = own !== "either" ? own : outer.isRunningText ? "inline" : "block";
  const declared = (element.attributes.get("lang") ?? element.attributes.get("xml:lang"))?.value.trim() ?? "";
  return {
    display,
    role: roleOf(element) ?? outer.role,
    isRunningText: element.hasText || element.name === "p" || (display === "inline" && outer.isRunningText),
    isProse: display === "inline" || (display === "block" && !holdsCode(element)),
    language: isLanguageName(declared) || declared === NO_LANGUAGE ? declared : outer.language,
    isTranslatable: isTranslatable(element) ?? outer.isTranslatable,
  };
}
