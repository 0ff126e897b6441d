// MyST's directives and roles, which bring Sphinx to Markdown.

import type { Span } from "../../text/span";
import { writeChunkOptions } from "../chunk-options";
import type { Lookahead } from "../lookahead";
import { writeValue } from "../values";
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
/** Directives of code, and the engines of chunks whose code may look like a sentence. */
const CODE = names(`code code-block code-cell sourcecode literalinclude parsed-literal include raw eval-rst math mermaid
  graphviz uml tikz toctree bibliography csv-table index meta doctest test(?:code|output|setup) ipython jupyter-execute plot
  auto[a-z0-9-]+ tab-set-code asis bash cat comment embed sas sh sql stata verbatim`);
const QUOTATION = names("epigraph pull-quote blockquote");
/** Roles whose content is printed, where that of all others is a name. */
const TEXT_ROLE = names("emphasis strong dfn abbr u underline sc smallcaps del");
const LINK_ROLE = names(
  "ref numref doc term download any external\\S* (?:py|js|c|cpp|std):\\w+ func class meth mod obj",
);

const CODE_ROLE = names("code literal samp file command program kbd math eval raw guilabel menuselection cite\\S*");

/** A directive's options, as fields or as YAML. */
export const OPTIONS =
  /(?:\n[ \t>]*:[\w-]+:(?:[ \t].*)?(?=\n)){1,100}|\n[ \t>]*---[ \t]*(?:\n.*){0,100}?\n[ \t>]*---[ \t]*(?=\n)/y;
const SENTENCE = /\s{1,40}[*_]{0,2}[A-Z][a-z']*(?:[,*_]{0,3} (?:[A-Za-z][a-z'-]*|\$[^$\n]{1,80}\$)){3}/y;
const OPENER = /^(`{3,}|~{3,}|:{3,}) ?\{([a-z][\w:-]*)\}[ \t]*/;

export interface MystDirective {
  readonly fence: string;
  readonly name: string;
  /** One that we do not know is taken for prose between colons, and for a chunk of code between backticks. */
  readonly holdsProse: boolean;
  readonly isUnknown: boolean;
  readonly isTitled: boolean;
  /** Where its argument starts in the line. */
  readonly argument: number;
}

export function mystDirective(line: string): MystDirective | undefined {
  const [opener, fence, name] = OPENER.exec(line) ?? [];
  if (!opener) return undefined;
  const isProse = TITLED.test(name) || UNTITLED.test(name);
  const isUnknown = !isProse && !CODE.test(name);
  const holdsProse = isProse || (isUnknown && fence[0] === ":");
  return { fence, name, holdsProse, isUnknown, isTitled: TITLED.test(name), argument: opener.length };
}

/** Whether the body of the directive at `start` begins as a sentence does, and as code does not. */
export function startsWithSentence(ahead: Lookahead, start: number): boolean {
  const body = ahead.skip(OPTIONS, ahead.lineEnd(start));
  ahead.lineEnd(ahead.skip(/\s*/y, body));
  return ahead.match(SENTENCE, body) !== null;
}

/** `head` is the first line and the options of a directive that holds prose, and `end` the end of its body. */
export function writeDirectiveHead(source: string, head: Span, end: number, out: Writer): void {
  const { name = "", isUnknown } = mystDirective(source.slice(head.start, head.end)) ?? {};
  if (isUnknown) out.guess(head.start, end);
  if (QUOTATION.test(name)) out.blockQuotation(head.start, end);
  writeChunkOptions(source, head, out);
}

/** A line that starts with "%" is a comment in MyST, a part of the title block in Pandoc, and text elsewhere. */
export function guessCommentLines(source: string, { start, end }: Span, out: Writer): void {
  for (const { 0: line, index } of source.slice(start, end).matchAll(/^[ \t>]*%.*/gm))
    out.guess(start + index, start + index + line.length);
}

/** Writes "{name}`content`". */
export function writeRole(source: string, { start, end }: Span, out: Writer): void {
  const [name, content] = source.slice(start + 1, end - 1).split("}`");
  const from = end - 1 - content.length;
  const target = content.endsWith(">") ? content.lastIndexOf("<") : -1;
  const isPrinted = TEXT_ROLE.test(name) || (name === "term" && target < 0);
  const label = isPrinted ? content : LINK_ROLE.test(name) && target > 0 ? content.slice(0, target) : "";
  // The one word that labels a function or a class is its name.
  if (label.trim() === "" || (!/^(?:ref|doc)$/.test(name) && target > 0 && !label.trim().includes(" "))) {
    const isUnknown = ![TEXT_ROLE, LINK_ROLE, CODE_ROLE].some((roles) => roles.test(name));
    if (isUnknown && /^[\p{L}'’,.;-]+(?: [\p{L}'’,.;-]+){2,}$/u.test(content)) {
      out.guess(start, end);
      writeValue(source, from, end - 1, out, "item");
    }
    out.placeholder(start, end);
    return;
  }
  out.text(from, from + label.trimEnd().length);
  if (target < 0) out.emphasis(from, end);
  // Without a target of its own, the text is the name of one.
  if (target < 0) out.guess(from, end);
  out.closer(end);
}
