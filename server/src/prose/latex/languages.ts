// What babel and polyglossia are told about a document's languages.

import { isEnglishName, isLanguageName } from "../languages";
import type { Syntax } from "./syntax";

/** Languages named among the options of the class or of babel, or declared to be the main one. */
export interface MainLanguage {
  readonly by: "class" | "babel" | "declaration";
  readonly name: string;
}

const OPTIONS = String.raw`\s*(?:\[([^\]]{0,2000})\]\s*)?`;
const ARGUMENTS = new RegExp(String.raw`${OPTIONS}\{([^{}]{0,2000})\}(?:\s*\{([^{}]{0,200})\})?`, "y");
const NAME = new RegExp(String.raw`${OPTIONS}\{\s*([a-zA-Z][\w-]*)\s*\}`, "y");

/** Commands other than loaders that may name the main language. */
export const LANGUAGE_SETTER = String.raw`set(?:main|default)language|babelprovide|PassOptionsToPackage|DocumentMetadata|AtBeginDocument\s*\{\s*\\selectlanguage`;

/** What the command whose name ends at `at` says of the main language. */
export function mainLanguageAt(syntax: Syntax, command: string, at: number): MainLanguage | undefined {
  const [, options = "", first = "", second] = syntax.ahead.match(ARGUMENTS, at) ?? [];
  if (/class$/i.test(command)) return fromOptions(options, "class");
  if (command === "DocumentMetadata") return fromOptions(first, "class");
  if (command === "PassOptionsToPackage") return second === "babel" ? fromOptions(first, "babel") : undefined;
  if (/package$/i.test(command)) return /\bbabel\b(?!-)/.test(first) ? fromOptions(options, "babel") : undefined;
  const declares = command.endsWith("language") || (command === "babelprovide" && /\bmain\b/.test(options));
  return declares && /^[\w-]+$/.test(first) ? { by: "declaration", name: first } : undefined;
}

/** The last language counts, unless `main=` names one. */
function fromOptions(list: string, by: MainLanguage["by"]): MainLanguage | undefined {
  const options = list.replace(/%.*|\s/g, "").split(",");
  const main = options.find((option) => /^main=[\w-]+$/.test(option));
  if (main) return { by: "declaration", name: main.slice(5) };
  // A bare tag may be any other option, such as "ms" for a master's thesis.
  const names = options.map((option) => /^lang(?:uage)?=([\w-]+)$|^([a-zA-Z]{4,})(?:\.|$)/.exec(option));
  const name = names.map((match) => match?.[1] ?? match?.[2] ?? "").findLast(isLanguageName);
  return name ? { by, name } : undefined;
}

/** Templates set up each of their languages in a branch of its own. Where the branches differ, English is checked. */
export function mainLanguage(all: readonly MainLanguage[]): string | undefined {
  for (const by of ["declaration", "babel", "class"]) {
    const names = all.filter((one) => one.by === by).map(({ name }) => name);
    if (names.length > 0) return names.find(isEnglishName) ?? names.at(-1);
  }
  return undefined;
}

/** The language in the argument at `at`; undefined where a macro stands for it. */
export function languageNameAt(syntax: Syntax, at: number): string | undefined {
  const match = syntax.ahead.match(NAME, at);
  // A switch that ends a branch of a conditional is a template's offer.
  const isOffer = match && syntax.ahead.match(/\s{0,20}\\(?:else|fi)\b/y, at + match[0].length);
  return isOffer && !isEnglishName(match[2]) ? undefined : match?.[2];
}
