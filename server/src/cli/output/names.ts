import { type Colors, clip, plural, printable } from "../terminal";
import type { Printer } from "./printer";

/** How many places of one name are listed after its first. */
const MOST_PLACES = 3;
/** In UTF-16 units. */
const LONGEST_MESSAGE = 200;

interface MisspelledName {
  /** The line about its first use, up to the count. */
  readonly opening: string;
  readonly kind: string;
  readonly files: Set<string>;
  readonly otherPlaces: string[];
  count: number;
}

/** Takes the misspelled names out of a printer's findings, and prints one line for each at the end, with its count. */
export function withNamesCounted(printer: Printer, colors: Colors): Printer {
  const names = new Map<string, MisspelledName>();
  return {
    file(file) {
      for (const { identifier, start, message, kind, suggestions } of file.entries) {
        if (identifier === undefined) continue;
        const { line, character } = file.source.position(start);
        const place = `${printable(file.name)}:${line + 1}:${character + 1}`;
        const fixes = suggestions.length > 0 ? `: ${colors.green(suggestions.map(({ text }) => text).join(", "))}` : "";
        const opening = `${colors.bold(`${place}:`)} ${colors.yellow("warning:")} ${clip(printable(message), LONGEST_MESSAGE)}${fixes}`;
        // The message holds both the name and its misspelled part.
        const name: MisspelledName = names.get(message) ?? {
          opening,
          kind,
          files: new Set(),
          otherPlaces: [],
          count: 0,
        };
        names.set(message, name);
        name.files.add(file.name);
        if (name.count++ > 0 && name.otherPlaces.length < MOST_PLACES) name.otherPlaces.push(place);
      }
      return printer.file({ ...file, entries: file.entries.filter(({ identifier }) => identifier === undefined) });
    },
    end(failures) {
      const lines = [...names.values()].map(
        (name) => `${name.opening}${countOf(name)} ${colors.dim(`[${name.kind}]`)}\n`,
      );
      return lines.join("") + printer.end(failures);
    },
  };
}

function countOf({ count, files, otherPlaces }: MisspelledName): string {
  if (count === 1) return "";
  const more = count > otherPlaces.length + 1 ? ", …" : "";
  return ` (${count} times in ${plural(files.size, "file")}; also at ${otherPlaces.join(", ")}${more})`;
}
