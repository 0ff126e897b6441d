// MyST's directives and roles, which bring Sphinx to Markdown.

import type { Span } from "../../text/span";
import { writeChunkOptions } from "../chunk-options";
import type { Writer } from "../writer";

const names = (list: string) => new RegExp(`^(?:${list.trim().split(/\s+/).join("|")})$`);

/** Directives whose body is prose, and whose first line is too. */
const TITLED =
  names(`admonition attention caution danger error hint important note seealso tip todo warning topic sidebar
  margin aside rubric dropdown toggle card grid-item-card tab-item tab tabbed table list-table epigraph highlights pull-quote
  exercise prf:[a-z]+`);
/** Directives whose body is prose, but whose first line is a path, a label or a number. */
const UNTITLED =
  names(`figure figure-md subfigure image glossary grid grid-item tab-set card-carousel container div only
  compound hlist solution versionadded versionchanged versionremoved deprecated (?:py|js|c|cpp):[a-z]+ function class option`);
/** Between colons, any other is prose. Between backticks, any other is a chunk of code. */
const CODE = names(`code code-block code-cell sourcecode literalinclude parsed-literal include raw eval-rst math mermaid
  graphviz uml tikz toctree bibliography csv-table index meta doctest test(?:code|output|setup) ipython jupyter-execute plot
  auto[a-z0-9-]+ tab-set-code`);
const QUOTATION = names("epigraph pull-quote blockquote");
/** Roles whose content is printed, where that of all others is a name. */
const TEXT_ROLE = names("emphasis strong dfn abbr u underline sc smallcaps del");
const LINK_ROLE = names(
  "ref numref doc term download any external\\S* (?:py|js|c|cpp|std):\\w+ func class meth mod obj",
);

const OPENER = /^(`{3,}|~{3,}|:{3,}) ?\{([a-z][\w:-]*)\}[ \t]*/;

export interface MystDirective {
  readonly fence: string;
  readonly name: string;
  readonly holdsProse: boolean;
  readonly isTitled: boolean;
  /** Where its argument starts in the line. */
  readonly argument: number;
}

export function mystDirective(line: string): MystDirective | undefined {
  const [opener, fence, name] = OPENER.exec(line) ?? [];
  if (!opener) return undefined;
  const holdsProse = fence[0] === ":" ? !CODE.test(name) : TITLED.test(name) || UNTITLED.test(name);
  return { fence, name, holdsProse, isTitled: TITLED.test(name), argument: opener.length };
}

/** `head` is the first line and the options of a directive that holds prose, and `end` the end of its body. */
export function writeDirectiveHead(source: string, head: Span, end: number, out: Writer): void {
  const name = mystDirective(source.slice(head.start, head.end))?.name ?? "";
  if (QUOTATION.test(name)) out.blockQuotation(head.start, end);
  writeChunkOptions(source, head, out);
}

/** Writes "{name}`content`". */
export function writeRole(source: string, { start, end }: Span, out: Writer): void {
  const [name, content] = source.slice(start + 1, end - 1).split("}`");
  const from = end - 1 - content.length;
  const target = content.endsWith(">") ? content.lastIndexOf("<") : -1;
  const label = TEXT_ROLE.test(name) ? content : LINK_ROLE.test(name) && target > 0 ? content.slice(0, target) : "";
  // The one word that labels a function or a class is its name.
  if (label.trim() === "" || (!/^(?:ref|doc)$/.test(name) && target > 0 && !label.trim().includes(" "))) {
    out.placeholder(start, end);
    return;
  }
  out.text(from, from + label.trimEnd().length);
  if (target < 0) out.emphasis(from, end);
  // Without a target of its own, the text is the name of one.
  if (target < 0) out.guess(from, end);
  out.closer(end);
}
