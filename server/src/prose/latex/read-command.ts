import { LONGEST_MENTION } from "../writer";
import { readArguments } from "./arguments";
import { parseDefinition } from "./definitions";
import { holdsSentence } from "./guess";
import { languageNameAt } from "./languages";
import { readMath, readMathUpToCloser } from "./math";
import { readEnvironment } from "./read-environment";
import type { Scan } from "./scan";
import { COMMAND } from "./syntax";

const ACCENTED = / ?(?:\{(?:\\([ij]) ?|([a-zA-Z]))\}|\\([ij])(?![a-zA-Z])(?: |\{\})?|([a-zA-Z]))/y;
const PREAMBLE_ENDS: Readonly<Record<string, RegExp>> = {
  documentclass: /^[^%\n]{0,200}\\begin[ \t]*\{document\}/gm,
  makeatletter: /\\makeatother/g,
  ExplSyntaxOn: /\\ExplSyntaxOff/g,
};
/** A penalty's number, and the white space that TeX drops after it or after a name. */
const AFTER_BREAKPOINT = /(?: ?-?\d+)?[ \t]*(?:\n[ \t]*(?=\w))?/y;

/** Reads the command at `start`, by its own syntax if it has one. */
export function readCommand(scan: Scan, start: number, limit: number): number {
  const { out, syntax } = scan;
  const { ahead, source } = syntax;
  const at = ahead.skip(COMMAND, start);
  const name = source.slice(start + 1, at);
  if (name.trim() === "") {
    out.space(start, at);
    return at;
  }
  if (name === "(" || name === "[") {
    const close = syntax.inParagraph(name === "(" ? /(?<!\\)\\\)/g : /(?<!\\)\\\]/g, at, limit);
    if (close) return readMath(scan, start, { start: at, end: close.start }, close.end);
    out.guess(at, syntax.paragraphEnd(at, limit));
    return at;
  }
  const command = scan.roles.command(name);
  switch (name === "if" && source[at] === "0" ? "falseBranch" : command.mark) {
    case "symbol": {
      // TeX drops the space after any name, but after dots or a dash a reader would not miss it.
      const end = /^[a-z]/i.test(name) && !/[…–—•©®™°†‡]/.test(command.text ?? "") ? ahead.skip(/ |\{\}/y, at) : at;
      out.symbol(command.text ?? "", start, end);
      return end;
    }
    case "accent": {
      const letter = ahead.match(ACCENTED, at);
      if (!letter) return scan.apply(name, { mark: "placeholder", parameters: [], rest: "guess" }, start, at, limit);
      out.symbol((letter.slice(1).join("") + command.text).normalize("NFC"), start, at + letter[0].length);
      return at + letter[0].length;
    }
    case "newline": {
      const end = ahead.skip(/\*?(?:\[[-\d.\\][^\]\n]{0,20}\])?/y, at);
      const goesOn = /\p{Ll}/u.test(source.charAt(syntax.argumentStart(end, limit)));
      if (goesOn && !scan.inTableRow) out.space(start, end);
      else {
        const { role } = out;
        out.break();
        out.role = role;
      }
      scan.inTableRow = false;
      return end;
    }
    case "begin":
    case "end":
      return readEnvironment(scan, command.mark === "begin", start, at, limit);
    case "mathOpener":
      return readMathUpToCloser(scan, start, at, limit);
    case "definition":
      return readDefinition(scan, name, at, limit);
    case "falseBranch": {
      const close = syntax.branchEnd(start, limit);
      if (!close) out.guess(at, limit);
      return close?.end ?? syntax.paragraphEnd(at, limit);
    }
    case "languageSwitch": {
      const { end } = readArguments(syntax, command, at, limit);
      const language = command.text ?? languageNameAt(syntax, at);
      if (language) out.language(language, start, syntax.languageEnd(end, language), "span");
      return end;
    }
    case "emphasis": {
      const end = syntax.outsideGroups("}", at, Math.min(syntax.paragraphEnd(at, limit), at + LONGEST_MENTION + 1));
      out.emphasis(at, end ?? Math.min(limit, at + LONGEST_MENTION + 1));
      return scan.apply(name, { ...command, mark: "none" }, start, at, limit);
    }
    case "breakpoint":
      return ahead.skip(AFTER_BREAKPOINT, at);
    case "commandName": {
      const end = syntax.inParagraph(/\\endcsname\b/g, at, limit)?.end ?? ahead.skip(/ ?[\w@]*/y, at);
      out.placeholder(start, end);
      return end;
    }
    case "typewriter": {
      const group = source[start - 1] === "{" ? syntax.braces(start - 1, limit, false) : undefined;
      if (!group) {
        out.guess(start, syntax.groupEnd(at));
        return at;
      }
      out.placeholder(start - 1, group.after);
      scan.argument({ ...group, start: at, role: "code" });
      return group.after;
    }
    case "input": {
      const end = Math.max(ahead.skip(/[ \t]+[\w./-]+/y, at), readArguments(syntax, command, at, limit).end);
      out.placeholder(start, end);
      return end;
    }
    case "preamble":
      scan.preambleEnd = Math.max(
        scan.preambleEnd,
        (PREAMBLE_ENDS[name] && ahead.find(PREAMBLE_ENDS[name], at)?.end) || 0,
      );
      return name === "documentclass" ? readArguments(syntax, scan.roles.command("usepackage"), at, limit).end : at;
    default:
      return scan.apply(name, command, start, at, limit);
  }
}

function readDefinition(scan: Scan, definer: string, at: number, limit: number): number {
  const { texts, end } = parseDefinition(scan.syntax, definer, at, limit);
  scan.out.guess(at, end);
  for (const text of texts) if (definer === "newtheorem" || holdsSentence(scan.syntax.text(text))) scan.aside(text);
  return end;
}
