// Finds a project's definitions, so that pandoc can read a chapter without its root file.

const DEFINER =
  /^[ \t]*\\(?:(?:new|provide)command\*?\s*(?:\{(\\[a-zA-Z]+)\}|(\\[a-zA-Z]+))|new(?:environment|theorem)\*?(\{[a-zA-Z*]+\}))/gm;
/** Pandoc cannot run TeX's internals, nor put a parameter into verbatim text. */
const INTERNALS = /@|\\(?:if|[egx]?def|let|expandafter|catcode|[vV]erb|mint|lstinline|(?:re)?newcommand)/;
const LISTING_DEFINER = /\\(?:DefineVerbatimEnvironment|lstnewenvironment|newtcblisting)\{(\w+)\}/g;
const NAME = /\\[a-zA-Z]+|(?<=\\begin)\{[a-zA-Z*]+\}/g;

/** Each definition that starts a line and can hold text, by the command's name, or the environment's name in braces. */
export function definitionsIn(source: string): [name: string, definition: string][] {
  return Array.from(source.matchAll(DEFINER)).flatMap((match): [string, string][] => {
    const name = match[1] ?? match[2] ?? match[3];
    const definition = source.slice(match.index, argumentsEnd(source, match.index + match[0].length));
    return INTERNALS.test(definition.slice(match[0].length)) || (name[0] === "\\" && !definition.includes("#"))
      ? []
      : [[name, definition]];
  });
}

/** Renames the project's own kinds of listing to `verbatim`, since pandoc would look for math and braces in them. */
export function withVerbatimListings(source: string, allSources: string): string {
  const names = new Set(Array.from(allSources.matchAll(LISTING_DEFINER), ([, name]) => name));
  return source.replace(/\\(begin|end)\{(\w+)\}/g, (whole, side, name) =>
    names.has(name) ? `\\${side}{verbatim}` : whole,
  );
}

/** The definitions that a source needs, directly or through others, and does not hold itself. */
export function definitionsFor(source: string, definitions: ReadonlyMap<string, string>): string {
  const names = new Set(source.match(NAME));
  for (const name of names) for (const inner of definitions.get(name)?.match(NAME) ?? []) names.add(inner);
  const needed = [...definitions].filter(([name, definition]) => names.has(name) && !source.includes(definition));
  return needed.map(([, definition]) => definition).join("\n");
}

/** The end of the groups in braces and brackets that follow each other from `start` on. */
function argumentsEnd(source: string, start: number): number {
  const gap = /\s*(?:%.*\s*)*(?=[{[])/y;
  const closers: string[] = [];
  for (let at = start; at < source.length; at++) {
    if (closers.length === 0) {
      gap.lastIndex = at;
      if (!gap.test(source)) return at;
      at = gap.lastIndex;
      closers.push(source[at] === "[" ? "]" : "}");
    } else if (source[at] === "\\") at++;
    else if (source[at] === "%") at = Math.max(at, source.indexOf("\n", at));
    else if (source[at] === "{") closers.push("}");
    else if (source[at] === closers.at(-1)) closers.pop();
  }
  return source.length;
}
