// Sorts the tree of a rendered page into prose and markup.

/** A node of HTML or of MDX, as far as it is looked into. */
export interface PageNode {
  readonly type: string;
  readonly tagName?: string;
  readonly name?: string;
  readonly value?: string;
  readonly properties?: Record<string, unknown>;
  readonly attributes?: readonly { readonly name?: string; readonly value?: string | { readonly value: string } }[];
  readonly children?: readonly PageNode[];
}

const CODE_ELEMENT = /^(?:pre|code|kbd|samp|tt|var|script|style|svg|math|textarea|CodeBlock)$/;
const SHOWN_ATTRIBUTE = /^(?:alt|title|placeholder|aria-?label|summary|caption|description)$/i;
const SHOWN_KEY = /^(\w*(?:title|description|summary|abstract|excerpt|caption|tagline|intro) *[:=])(.*(?:\n+ .*)*)/gim;
/** What a site's generator reads in the text before Markdown's parser does: templates, attributes and directives. */
const TEMPLATE = /(\{\{[\s\S]*?\}\}|\{%[\s\S]*?%\}|\{:? *[#.][^{}]*\}|^:::+ *[\w-]*|^--8<--.*|^\[!\w+\])/m;

export class Page {
  readonly prose: string[] = [];
  readonly optional: string[] = [];
  readonly markup: string[] = [];
  readonly errors: string[] = [];
  readonly links: string[] = [];
  private readonly anchors = new Set<string>();

  addFrontMatter(text: string): void {
    this.markup.push(text.replace(SHOWN_KEY, "$1"));
    for (const [, , value] of text.matchAll(SHOWN_KEY)) this.optional.push(value);
  }

  add(node: PageNode, inCode = false): void {
    const { type, value = "", children = [] } = node;
    if (type === "text" && !inCode) {
      for (const [index, part] of value.split(TEMPLATE).entries()) (index % 2 ? this.markup : this.prose).push(part);
      return;
    }
    const name = node.tagName ?? node.name ?? type;
    this.markup.push(`<${name}>${value}`);
    const attributes = node.attributes?.map(({ name = "", value }) => [
      name,
      typeof value === "object" ? value?.value : value,
    ]);
    for (const [key, given] of attributes ?? Object.entries(node.properties ?? {})) {
      (SHOWN_ATTRIBUTE.test(String(key)) ? this.optional : this.markup).push(`${key}=${given}`);
      if (key === "href") this.links.push(String(given));
      if (key === "id") this.anchors.add(lettersOf(String(given)));
    }
    if (/^h[1-6]$/.test(name)) this.anchors.add(lettersOf(textOf(node)));
    for (const child of children) this.add(child, inCode || CODE_ELEMENT.test(name));
    this.markup.push(`</${name}>`);
  }

  /** Sites differ in what they make of a heading's spaces and punctuation, so only the letters are compared. */
  hasAnchor(anchor: string): boolean {
    return this.anchors.has(lettersOf(anchor));
  }
}

function textOf({ value, children = [] }: PageNode): string {
  return value ?? children.map(textOf).join("");
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z]/g, "");
}
