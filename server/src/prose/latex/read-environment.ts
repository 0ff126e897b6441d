import { readArguments } from "./arguments";
import { guessArguments } from "./guess";
import { readMath } from "./math";
import type { Scan } from "./scan";
import type { Syntax } from "./syntax";

const ENVIRONMENT_NAME = /[ \t]*\{([^{}\\\n]{1,80})\}/y;

/** Reads a `\begin` or an `\end`, whose name ends at `at`, and a body that is no prose. */
export function readEnvironment(scan: Scan, begins: boolean, start: number, at: number, limit: number): number {
  const { out, syntax } = scan;
  const [braced, name] = syntax.ahead.match(ENVIRONMENT_NAME, at) ?? [];
  if (!braced) return syntax.ahead.skip(/\{[^\s{}]*/y, at);
  const environment = scan.roles.environment(name);
  const { body } = environment;
  const bodyStart = at + braced.length;
  if (body === "prose" || body === "quote" || body === "code" || body === "skip") out.break();
  scan.inTableRow = false;
  if (!begins) return name === "document" && scan.depth === 0 && !isInSample(syntax, bodyStart) ? limit : bodyStart;
  const { list, end } = readArguments(syntax, environment, bodyStart, limit);
  const guessed = guessArguments(syntax, { name, mark: "break", list, start, end }, "", false);
  scan.commentsBetween(bodyStart, list);
  for (const argument of guessed.list) scan.argument(argument);
  const hasLanguage = environment.language !== undefined || list.some(({ role }) => role === "language");
  const isText = body === "prose" || body === "inline";
  if (environment.isGuessed) out.guess(start, syntax.environmentEnd(start, limit)?.end ?? limit);
  if (isText && !hasLanguage) return end;

  const close = syntax.environmentEnd(start, limit);
  const inside = { start: end, end: Math.max(end, close?.start ?? syntax.paragraphEnd(end, limit)) };
  const after = Math.max(close?.end ?? 0, inside.end);
  scan.declareLanguage(list, start, after, environment.language);
  if (body === "quote") out.blockQuotation(start, after);
  if (isText || body === "quote") return end;
  // The body may well go on after the paragraph at which the reader ends it.
  if (!close) out.guess(after, limit);
  if (body === "math") return readMath(scan, start, inside, after);
  if (body === "code") out.code.push(syntax.text(inside));
  if (body === "picture") {
    out.placeholder(start, after);
    scan.textWithin(inside, "caption");
  }
  return after;
}

/** Whether an environment ends next after an `\end{document}`, which then belongs to a document that is only shown. */
function isInSample({ ahead, source }: Syntax, afterEnd: number): boolean {
  const next = ahead.find(/^[^%\n]{0,200}?\\(?:begin|end)[ \t]*\{[^{}\n]{1,80}\}/gm, afterEnd);
  return next !== undefined && /\\end[ \t]*\{(?!document\})/.test(source.slice(next.start, next.end));
}
