/** In UTF-16 units. */
const LONGEST_NAME = 200;

/** Names that differ in case or white space are the same. */
export function normalName(name: string): string {
  return name.trim().replace(/\s+/g, " ").toLowerCase();
}

/** The names that a source refers to, as in `a title`_, name_ and `text <name_>`_. It runs on every edit. */
export function referredNames(source: string): Set<string> {
  const names = new Set<string>();
  for (const { index } of source.matchAll(/_(?<=[^\s_>]_)(?!\w)/g)) {
    const before = source.slice(Math.max(0, index - LONGEST_NAME), index);
    const phrase = before.endsWith("`");
    const opener = phrase ? "`" : source[index + 1] === ">" ? "<" : undefined;
    const name = opener
      ? before.slice(before.lastIndexOf(opener, before.length - 2) + 1, phrase ? -1 : undefined)
      : /(?<=([\w.\u00c0-\u1fff-]*))$/.exec(before)?.[1];
    if (name) names.add(normalName(name));
  }
  return names;
}
