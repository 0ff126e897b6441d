// The tags that start a line in JSDoc, Javadoc, KDoc, PHPDoc, YARD, Doxygen and roxygen, and Sphinx's fields.

import { isSentence } from "./not-prose";

const set = (names: string) => new Set(names.split(" "));

/** The tags in which a name stands before the description, as in "@param count The number of rows". */
const NAMING = set(
  "param arg argument tparam typeparam prop property template throws throw exception raise retval field slot var " +
    "typedef see sa callback yieldparam option section subsection subsubsection page defgroup addtogroup describein",
);
/** The tags whose description starts at once. */
const PROSE = set(
  "brief short details description desc summary title classdesc file fileoverview overview note notes remark remarks " +
    "warning attention important deprecated todo bug return returns result yield yields yieldreturn pre post par li " +
    "invariant apinote implnote implspec internal constructor receiver abstract discussion format value seealso",
);
/** The tags that hold only names or dates. */
const LISTING = set("ingroup author authors date version since fn class struct def name copydoc example");
/** Doxygen's commands for a word inside a sentence, which start no section even at the start of a line. */
const INLINE = set("a b c e p em ref link");

/** Where a type in braces or brackets and the space behind it end. If no type stands at `start`, that is returned. */
function skipType(line: string, start: number): number {
  if (!"{[".includes(line[start] ?? " ") || line[start + 1] === "@") return start;
  let depth = 0;
  for (let index = start; index < line.length; index++) {
    if ("{[".includes(line[index])) depth++;
    else if ("}]".includes(line[index]) && --depth === 0) return skip(/\s*/y, line, index + 1);
  }
  return line.length;
}

function skip(pattern: RegExp, line: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(line) ? pattern.lastIndex : at;
}

export interface DocTag {
  /** What the lines up to the next tag are. "unknown" reads as prose, but a tool may compare it with something. */
  readonly body: "prose" | "unknown" | "example" | "other";
  /** Where the prose starts in the tag's own line. */
  readonly textStart: number;
}

/** Where a type without braces around it ends, such as "array<int, string>" or "callable(int): void". */
function skipBareType(line: string, start: number): number {
  let depth = 0;
  for (let index = start; index < line.length; index++) {
    if ("<{([".includes(line[index])) depth++;
    else if (">})]".includes(line[index])) depth--;
    else if (depth <= 0 && /\s/.test(line[index]) && line[index - 1] !== ":") return skip(/\s*/y, line, index);
  }
  return line.length;
}

const SENTENCE_START = /^(?:if|when|unless|on|in|an?|the|also|will|throws|thrown) /i;
const FIELD = /^:(\w+)(?: [^:`]{1,200})?:(?:\s+|$)/;

/** `typesFirst` is for PHPDoc, where a type has no braces. */
export function readTag(line: string, typesFirst: boolean): DocTag | undefined {
  const field = FIELD.exec(line);
  if (field) {
    const isProse = /^(?:param|arg|key|[ic]?var|return|raise|except|yield)(?!type)/.test(field[1]);
    return { body: isProse ? "prose" : "other", textStart: field[0].length };
  }
  const tag = /^([@\\])!?([A-Za-z][\w-]*)(?:\[[\w, ]*\])?(?::?\s+|$|(?=[({\\]))/.exec(line);
  if (!tag) return undefined;
  const name = tag[2].toLowerCase();
  const isKnown = NAMING.has(name) || PROSE.has(name) || LISTING.has(name);
  if (INLINE.has(name) || (tag[1] === "\\" && (!isKnown || line[tag[0].length] === "{"))) return undefined;
  if (/^(?:examples?|examplesif|usage)$/.test(name)) return { body: "example", textStart: line.length };
  let at = tag[0].length;
  const holdsProse = NAMING.has(name) || PROSE.has(name);
  if (!holdsProse) {
    // After another tag only a sentence is read, such as the reason for a "@ts-ignore".
    if (LISTING.has(name) || !isSentence(line.slice(at))) return { body: "other", textStart: line.length };
  }

  if (typesFirst && /^(?:param|property|var|return|throws)$/.test(name)) {
    at = skip(/[&.]*\$\w+\s*/y, line, skipBareType(line, at));
  } else {
    at = skipType(line, at);
    // An optional parameter's name stands in brackets too, and YARD may put the type behind the name.
    const isOptional = line[at] === "[";
    const hasNoName =
      /^(?:throws?|exception|raise|see)$/.test(name) && (at > tag[0].length || SENTENCE_START.test(line.slice(at)));
    if (NAMING.has(name) && !hasNoName && !/^(?:\{@|<a )/.test(line.slice(at))) {
      at = skipType(line, isOptional ? at : skip(/\S+\s*/y, line, at));
    }
    if (name === "file") at = skip(/\S+\.\w+\s*/y, line, at);
  }
  return { body: holdsProse ? "prose" : "unknown", textStart: skip(/[-–:]\s+/y, line, at) };
}
