import type { Edit } from "../../text/span";
import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { Writer } from "../writer";
import { joinPieces, type SourceComment } from "./comment-lines";
import type { GrammarName } from "./grammars";
import { guessedLines, possibleCommands } from "./guessed";
import { writeInline } from "./inline";
import { CommentLayout, type CommentStyle } from "./layout";
import { loadedGrammar } from "./load-grammar";
import { CommentScanner } from "./scanner";

const STYLES: Partial<Record<GrammarName, CommentStyle>> = {
  go: { expectedOutput: /^(?:unordered )?output:/i },
  r: { toolComment: /^#\|/ },
  sql: { toolComment: /^\/\*[!+]/ },
  php: { typesFirst: true },
  yaml: { hasSettings: true },
};

/** Refuses to take out a space beside a mark. That could undo emphasis, or make "* /" the end of the comment. */
const keepingMarks: EditAdapter = (edits, block) => {
  const joinsMark = ({ start, end, text }: Edit) =>
    text === "" &&
    block.slice(start, end).trim() === "" &&
    /[*_`+/\\[\]{}<>]/.test(block[start - 1] + block.charAt(end));
  return edits.some(joinsMark) ? undefined : edits;
};

/** Also refuses to add an apostrophe, which may end a docstring that apostrophes delimit. */
const withoutApostrophes: EditAdapter = (edits, block) =>
  edits.some(({ text }) => text.includes("'")) ? undefined : keepingMarks(edits, block);

/** Where a directive may start inside a line: behind another tool's comment, or as the line's last words. */
const LATER_DIRECTIVE = / (?:#|\/\/) (?!.* (?:#|\/\/) )| (?=[A-Za-z-]+: ?(?:disable|ignore)-line$)/;
/** In Go, the comment above this import is a C program. */
const CGO_IMPORT = /^\s*import "C"/;

/** Reads the comments and docstrings of a program, which ends at `limit`. Its grammar has to be loaded. */
export function commentReader(ahead: Lookahead, grammar: GrammarName, limit = ahead.source.length): Reader {
  const { source } = ahead;
  const scanner = new CommentScanner(ahead, loadedGrammar(grammar));
  return {
    key: `comments ${grammar}`,
    read(start, out, first) {
      const { end, found, unclosed } = scanner.scan(start, first, limit);
      if (!found.isClean) out.guessAll();
      for (const span of found.quoted) out.guess(span.start, span.end);
      if (unclosed) out.neverCloses(Math.max(start, unclosed.start), unclosed.end);
      const names = namesIn(found.code.join(" "));
      if (names.size > 0) out.code.push([...names].join(" "));
      const comments = joinPieces(source, found.pieces);
      for (const [index, comment] of comments.entries()) {
        const following = source.slice(comment.end, comments[index + 1]?.start ?? end);
        const described = /^.*\n?.*/.exec(following)?.[0] ?? "";
        if (CGO_IMPORT.test(described)) out.guess(comment.start, comment.end);
        const subjects = namesIn(described);
        // A test's expected output is the last thing in its function, so no statement follows it.
        const style = subjects.size > 0 ? { ...STYLES[grammar], expectedOutput: undefined } : STYLES[grammar];
        writeComment(source, comment, subjects, style ?? {}, out);
      }
      // What seems to be the text of an element that never closes is mostly code.
      if (!unclosed) found.jsx.write(source, out);
      return end;
    },
  };
}

function namesIn(code: string): Set<string> {
  return new Set(code.match(/[\p{L}_][\p{L}\p{M}\p{N}_]*/gu));
}

function writeComment(
  source: string,
  comment: SourceComment,
  subjects: Set<string>,
  style: CommentStyle,
  out: Writer,
): void {
  const { start, opener, lines } = comment;
  if (opener === "#!" || style.toolComment?.test(source.slice(start, start + 3))) return;
  for (const line of lines) {
    const last = Math.max(0, line.text.search(LATER_DIRECTIVE));
    if (last > 0) out.comment(line.start, line.start + last);
    out.comment(line.start + last, line.end);
  }
  const { paragraphs, code, guessed } = new CommentLayout(lines, style);
  for (const text of code) out.code.push(text);
  for (const span of [...guessed, ...guessedLines(source, comment)]) out.guess(span.start, span.end);
  for (const paragraph of paragraphs) {
    out.role = "comment";
    out.adaptEdits = /^[rRuU]?'/.test(opener) ? withoutApostrophes : keepingMarks;
    out.quoted = paragraph.quoted;
    writeInline(source, paragraph.lines, out, subjects);
    out.break();
    for (const span of possibleCommands(source, paragraph.lines)) out.guess(span.start, span.end);
  }
}
