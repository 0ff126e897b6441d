import { CONTROLS } from "../terminal";
import type { Printer } from "./printer";

/** One array, printed as it grows, with a finding on each line. */
export function jsonPrinter(): Printer {
  let count = 0;
  return {
    file: ({ name, source, entries }) =>
      entries
        .map((entry) => {
          const { text, kind, confidence, suggestions } = entry;
          const range = source.range(entry);
          const finding = { file: name, range, text, kind, confidence, suggestions: suggestions.map((s) => s.text) };
          return `${count++ ? "," : "["}\n  ${toJson(finding)}`;
        })
        .join(""),
    end: () => (count ? "\n]\n" : "[]\n"),
  };
}

/** JSON on one line. It also escapes the controls that JSON allows and terminals obey. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
