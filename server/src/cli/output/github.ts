import { printable } from "../terminal";
import { messageWithSuggestions, type Printer } from "./printer";

/** Workflow commands, which GitHub Actions shows as annotations on the lines. */
export function githubPrinter(): Printer {
  return {
    file: ({ name, source, entries }) =>
      entries
        .map((entry) => {
          const { start, end } = source.range(entry);
          // Columns count from 1 and include the last one; GitHub takes them only within a line.
          const columns = start.line === end.line && { col: start.character + 1, endColumn: end.character };
          const place = { file: name, line: start.line + 1, endLine: end.line + 1, ...columns };
          return command("warning", { ...place, title: `misprint (${entry.kind})` }, messageWithSuggestions(entry));
        })
        .join(""),
    end: (failures) =>
      failures
        .map(({ name, reason, line = 0 }) =>
          command("error", { file: name, line: line + 1, title: "misprint" }, reason),
        )
        .join(""),
  };
}

function command(level: string, properties: Record<string, string | number>, message: string): string {
  const list = Object.entries(properties).map(([key, value]) => `${key}=${encode(String(value), /[%\r\n:,]/g)}`);
  return `::${level} ${list.join(",")}::${encode(message, /[%\r\n]/g)}\n`;
}

function encode(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}
