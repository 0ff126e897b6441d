import stringWidth from "string-width";
import { withSureness } from "../../check/sureness";
import type { LineIndex } from "../line-index";
import { type Colors, clip, printable } from "../terminal";
import type { PrintedFinding, Printer } from "./printer";

/** UTF-16 units shown of the wrong text, and of its line on either side of it. */
const EXCERPT = 50;
/** Lines up to this length are shown whole. */
const WHOLE_LINE = 120;

export function textPrinter(colors: Colors): Printer {
  return {
    file: ({ name, source, entries }) => entries.map((entry) => describe(name, source, entry, colors)).join(""),
    end: () => "",
  };
}

/** One finding as a compiler would put it: its place and message, its line, and a caret with the suggestions. */
export function describe(name: string, source: LineIndex, entry: PrintedFinding, colors: Colors): string {
  const { start, end } = source.range(entry);
  const line = source.line(start.line);
  const [before, wrong, after] = excerpt(line, start.character, end.line > start.line ? line.length : end.character);
  const place = colors.bold(`${printable(name)}:${start.line + 1}:${start.character + 1}:`);
  const message = withSureness({ ...entry, message: clip(printable(entry.message), 4 * EXCERPT) });
  const number = `  ${start.line + 1}`;
  const caret = " ".repeat(stringWidth(before)) + colors.red("^".repeat(stringWidth(wrong) || 1));
  const suggestions = entry.suggestions.map(({ text }) => clip(printable(text), EXCERPT)).join(", ");
  return (
    `${place} ${colors.yellow("warning:")} ${message} ${colors.dim(`[${entry.kind}]`)}\n` +
    `${colors.dim(`${number} |`)} ${before}${colors.red(wrong)}${after}\n` +
    `${colors.dim(`${" ".repeat(number.length)} |`)} ${caret}${suggestions && ` ${colors.green(suggestions)}`}\n`
  );
}

function excerpt(line: string, start: number, end: number): string[] {
  const reach = line.length > WHOLE_LINE ? EXCERPT : WHOLE_LINE;
  const before =
    start > reach ? `…${line.slice(start - reach, start).replace(/^\p{Surrogate}/u, "")}` : line.slice(0, start);
  return [before, clip(line.slice(start, end), reach), clip(line.slice(end), reach)].map(printable);
}
