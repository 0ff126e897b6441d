// The parts of a comment that read as prose, but that a fix may break: commands, text for tools, and aligned text.

import type { Span } from "../../text/span";
import type { SourceComment } from "./comment-lines";
import { countWords, simplified } from "./not-prose";

/** The rule under a heading, or the border of a table or a drawing. */
const RULE = /^(?:([-=~^*"'+#_.`:])\1{2,}(?: +\1{2,})*|\+[-=+]{3,}|[─-╿].*)$/;
const TABLE_BORDER = /^(?:=+(?: +=+)+|-{3,}(?: +-{3,})+|\+[-=+]{3,})$/;
const RIGHT_BORDER = /^(?:[ \t]+[*#]+| {2,}\*\/)[ \t]*(?:\n|$)/;
/** Text that has to end where it does, since a further column or a border follows. */
const BEFORE_COLUMN = /^.*(?:[^\s.:!?] {2,}|\S {3,}|\S\t+)(?=\S)|^.*\S(?= *[|│]$)/;
/** What test runners compare with a program's output, as in "expected-error", "~ ERROR", "CHECK-NEXT:" or "=> 2". */
const EXPECTATION =
  /^(?:[~^$%!?+]|[=-]>|→|want\b|expected-|(?:ERROR|WARN|dg-\w+)\b|[EWN]: |(?:[Ee]rror|[Ww]arning|[Pp]anic): [a-z]|(?!TODO|FIXME|XXX|HACK|NOTE|NB|BUG|MARK|SAFETY|WARNING|IMPORTANT)[A-Z][A-Z\d_-]+:)/;
/** What follows these, up to a blank line, is typed or printed. */
const BEFORE_OUTPUT =
  /^(?:usage|(?:expect(?:ed)? )?(?:outputs?|prints|stdout|stderr|expect(?:ed)?))(?::|$)|(?:\\|<<-?\S+)$/i;

/** The lines whose length or wording something may depend on. */
export function guessedLines(source: string, { lines }: SourceComment): Span[] {
  const spans: Span[] = [];
  const tableStart = lines.findIndex(({ text }) => TABLE_BORDER.test(text));
  const tableEnd = lines.findLastIndex(({ text }) => TABLE_BORDER.test(text));
  let isOutput = false;
  for (const [index, { start, end, text }] of lines.entries()) {
    isOutput = text !== "" && (isOutput || BEFORE_OUTPUT.test(text));
    const below = lines[index + 1]?.text ?? "";
    // A rule that is much longer than the line above it parts two sections of the file, and underlines nothing.
    const isUnderlined = RULE.test(below) && below.length < text.length + 10;
    const isBoxed = RIGHT_BORDER.test(source.slice(end, end + 200));
    const isInTable = tableStart <= index && index <= tableEnd;
    if (isOutput || isUnderlined || isBoxed || isInTable || EXPECTATION.test(text)) spans.push({ start, end });
    else spans.push({ start, end: start + (BEFORE_COLUMN.exec(text.slice(0, 300))?.[0].length ?? 0) });
  }
  return spans;
}

/** Words that sentences are full of, and that are neither keywords of a language nor usual in a command. */
const SENTENCE_WORD =
  /(?:^|\s)(?:the|an?|we|you|it|its|they|that|these|those|our|your|their|of|to|are|was|were|be|been|has|have|does|can|will|would|should|must|may|which|because|but|so|than|there|\w+n't)(?=[\s,]|$)/;
/** These are keywords too, so they count only among several plain words. */
const JOINING_WORD = /(?:^|\s)(?:if|for|with|in|is|not|no|and|or|when|from|by|on|at|as|into|this|all|only)(?=\s|$)/;
const COMMAND_SIGN = /(?:^|\s)(?:--?[A-Za-z]|&&|\||[<>]|\.?\/\w)|[=;{}$■]|\w\(/;
/** Programs whose names are no ordinary words, with their arguments up to the end of the clause. */
const KNOWN_COMMAND =
  /(?<![\w`-])(?:(?:echo|printf|puts) .*|(?:sudo|git|svn|npm|npx|pnpm|yarn|pip3?|pipx|conda|cargo|rustup|gem|mvn|gradle|dotnet|docker|kubectl|helm|systemctl|apt(?:-get)?|brew|curl|wget|ssh|grep|mkdir|cd|rm)(?: (?!(?:the|an?|is|are|to|and|or|in|for|of|that|will)\b)[^\s,]+)+)/g;

/**
 * The parts of a paragraph that may be a command or a statement. No list could name every program, so a line is certain
 * prose only with a sign of that: a capital, a full stop, or the small words of a sentence.
 */
export function possibleCommands(source: string, lines: readonly Span[]): Span[] {
  const spans: Span[] = [];
  let inSentence = false;
  for (const line of lines) {
    const text = source.slice(line.start, line.end);
    for (const { 0: command, index } of text.matchAll(KNOWN_COMMAND)) {
      spans.push({ start: line.start + index, end: line.start + index + command.length });
    }
    // A command often follows a colon or "e.g.".
    let { start } = line;
    for (const clause of text.split(/(?<=: |\be\.g\.,? )/)) {
      const isProse = readsAsProse(clause, inSentence);
      if (!isProse) spans.push({ start, end: start + clause.length });
      inSentence = isProse && !/[.:]\s*$/.test(clause);
      start += clause.length;
    }
  }
  return spans;
}

function readsAsProse(clause: string, inSentence: boolean): boolean {
  const text = simplified(clause.replace(/`+[^`]*`+/g, "X"));
  const isCapitalized = /^\P{L}{0,3}\p{Lu}(?:\p{Ll}+|(?= \p{Ll}))(?![\w(=.-]\S)/u.test(text);
  if (isCapitalized) return true;
  const endsSentence = /[\p{L})][.?!](?: |$)/u.test(text);
  const hasSentenceWord = SENTENCE_WORD.test(text);
  if (COMMAND_SIGN.test(text)) return inSentence ? hasSentenceWord || endsSentence : hasSentenceWord && endsSentence;
  const leastRun = JOINING_WORD.test(text) ? (inSentence ? 1 : 5) : 7;
  const endsWrappedSentence = inSentence && !text.includes(" ");
  return hasSentenceWord || endsSentence || endsWrappedSentence || countWords(text).run >= leastRun;
}
