import type { Discovery } from "../project/discover";
import { formatOfName } from "../prose/choose-format";
import { FORMATS } from "../prose/formats";
import { PAGE_FORMATS } from "../prose/html/formats";
import { note, plural } from "./terminal";

/** Images, fonts, media and archives. Nobody expects them to be checked, so they are passed over in silence. */
const NO_TEXT =
  /^\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|svg|eps|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|mov|zip|t?gz|xz|bz2|tar|lock)$/;
const MOST_NAMED_REPOSITORIES = 3;

/** What a walk through folders left out without being told to, a line for each cause. */
export function describePassedOver(
  { types, repositories, hidden, code }: Discovery["passedOver"],
  nameOf: (path: string) => string,
) {
  const lines: string[] = [];
  const useOf = (type: string) => {
    const format = formatOfName(type);
    return format && FORMATS[format].use;
  };
  const isPage = (type: string) => Object.hasOwn(PAGE_FORMATS, formatOfName(type) ?? "");
  const sources = new Map([...types].filter(([type]) => useOf(type) === "comments" && !isPage(type)));
  const pages = new Map([...types].filter(([type]) => isPage(type)));
  const others = new Map([...types].filter(([type]) => !useOf(type) && !NO_TEXT.test(type)));
  if (sources.size > 0) {
    lines.push(
      `Passed over ${countOf(sources, "source file")} (${listOf(sources)}). Set "comments" to true to check their comments.`,
    );
  }
  if (pages.size > 0) {
    lines.push(
      `Passed over ${countOf(pages, "web page")} (${listOf(pages)}). Set "comments" to true to check their text.`,
    );
  }
  if (others.size > 0) {
    lines.push(
      `Passed over ${countOf(others, "file")} of other types (${listOf(others)}). Name them or set "include" to check them.`,
    );
  }
  if (repositories.length > 0) {
    const names = repositories.slice(0, MOST_NAMED_REPOSITORIES).map(nameOf);
    const list = [...names, ...(repositories.length > names.length ? ["…"] : [])].join(", ");
    const noun = repositories.length === 1 ? "repository" : "repositories";
    lines.push(`Passed over ${repositories.length} nested ${noun} (${list}). Name one to check it.`);
  }
  for (const [file, count] of hidden) {
    lines.push(
      `Passed over ${plural(count, "document")} that ${nameOf(file)} excludes. A glob with "!" in "ignorePaths" takes files back.`,
    );
  }
  if (code) {
    lines.push(
      'Passed over names and strings, which typos or codespell checks here. Set "code" to true, or add --code, to check them.',
    );
  }
  return lines;
}

export function noteUnfollowed(count: number): void {
  if (count > 0)
    note(`Passed over ${plural(count, "input file")}. Add --follow-inputs to check what the named files load.`);
}

function countOf(types: ReadonlyMap<string, number>, noun: string): string {
  return plural(
    [...types.values()].reduce((sum, count) => sum + count, 0),
    noun,
  );
}

/** The most frequent first. */
function listOf(types: ReadonlyMap<string, number>): string {
  const sorted = [...types].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));
  return sorted.map(([type, count]) => `${count} ${type || "without an extension"}`).join(", ");
}
