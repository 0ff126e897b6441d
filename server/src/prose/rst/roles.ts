/**
 * How the content of a role is read. A title is the text before the target in "title <target>".
 * - code: the name of an object or of a key, also where it has a title.
 * - emphasis: words that the writer sets apart.
 * - link: a target, with prose only in its title.
 * - name: words that are shown, and are a target too unless they have a title.
 */
export type RoleKind = "code" | "math" | "emphasis" | "link" | "name" | "unknown";

const ROWS: [RoleKind, RegExp][] = [
  ["math", /^math$/],
  ["code", /^(?:(?:py|c|cpp|js|rst):.*|func|meth|class|mod|attr|data|const|exc|obj|code|literal)$/],
  ["code", /^(?:samp|file|kbd|command|program|option|envvar|regexp|any|keyword|token|manpage|spelling:.*)$/],
  ["emphasis", /^(?:emphasis|strong|dfn|title-reference|title|t|guilabel)$/],
  ["link", /(?:^|:)(?:ref|numref|doc|download)$|^(?:pep|rfc|cve|cwe)$/],
  ["name", /^(?:term|index|abbr|menuselection)$/],
];

/** The default role, whose name is empty, is unknown, since each project sets it for itself. */
export function kindOfRole(role: string): RoleKind {
  return ROWS.find(([, names]) => names.test(role))?.[0] ?? "unknown";
}
