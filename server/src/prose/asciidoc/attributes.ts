import type { Span } from "../../text/span";

/** A value in the brackets above a block or after a macro, without its quotes. */
export interface AsciidocAttribute extends Span {
  /** An attribute without a name is named by its position, from "0" on. */
  readonly name: string;
  readonly value: string;
}

const ATTRIBUTE =
  /\s*(?:([\w-]{1,40})\s{0,9}=\s{0,9})?(?:"((?:[^"\\]|\\.){0,2000})"|'([^']{0,2000})'(?=\s*(?:,|$))|([^,]*))[^,]*,?/dy;
/** No real list is longer, and the limit bounds the work on odd input. */
const MOST_ATTRIBUTES = 50;

/** The attributes of a list whose text, without its brackets, starts at `start`. */
export function attributesOf(list: string, start: number): AsciidocAttribute[] {
  const attributes: AsciidocAttribute[] = [];
  ATTRIBUTE.lastIndex = 0;
  while (ATTRIBUTE.lastIndex < list.length && attributes.length < MOST_ATTRIBUTES) {
    const match = ATTRIBUTE.exec(list);
    const range = match?.indices?.slice(2).find((one) => one !== undefined);
    if (!match || !range) break;
    const name = match[1] ?? String(attributes.length);
    attributes.push({ name, value: list.slice(...range), start: start + range[0], end: start + range[1] });
  }
  return attributes;
}

export const PROSE_ATTRIBUTES = /^(?:alt|title|caption|reftext|description|doctitle|subtitle|navtitle|summary)$/;

export const CODE_STYLES =
  /^(?:source|listing|literal|pass|stem|latexmath|asciimath|plantuml|mermaid|graphviz|ditaa|synopsis)$/;
export const QUOTATION_STYLES = /^(?:quote|verse)$/;
/** The styles that leave a block prose. An extension may make anything of a block with another one. */
export const PROSE_STYLES =
  /^(?:|NOTE|TIP|IMPORTANT|WARNING|CAUTION|normal|example|sidebar|open|abstract|partintro|quote|verse|tabs|horizontal|qanda|glossary)$/;

export function attribute(attributes: readonly AsciidocAttribute[], name: string): string | undefined {
  return attributes.findLast((one) => one.name === name)?.value;
}

/** The first attribute without the "#id", ".role" and "%option" that may follow it. */
export function styleOf(attributes: readonly AsciidocAttribute[]): string {
  const styles = attributes.filter(({ name }) => name === "0").map(({ value }) => value.split(/[#.%]/, 1)[0].trim());
  return styles.findLast((style) => style !== "") ?? "";
}
