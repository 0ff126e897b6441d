import type { Edit } from "../../text/span";
import type { Reader } from "../blocks";
import type { Lookahead } from "../lookahead";
import type { EditAdapter } from "../mapped-text";
import type { Writer } from "../writer";
import { joinPieces, type SourceComment } from "./comment-lines";
import type { GrammarName } from "./grammars";
import { writeInline } from "./inline";
import { CommentLayout, type CommentStyle } from "./layout";
import { loadedGrammar } from "./load-grammar";
import { CommentScanner } from "./scanner";

const STYLES: Partial<Record<GrammarName, CommentStyle>> = {
  go: { expectedOutput: /^(?:Unordered o|O)utput:/ },
  r: { toolComment: /^#\|/ },
  sql: { toolComment: /^\/\*[!+]/ },
  php: { typesFirst: true },
  yaml: { hasSettings: true },
};

/** A space beside a mark may be all that makes it markup, or keeps it from being a delimiter. */
const keepingMarks: EditAdapter = (edits, block) => {
  const joinsMark = ({ start, end, text }: Edit) =>
    text === "" &&
    block.slice(start, end).trim() === "" &&
    /[*_`+/\\[\]{}<>]/.test(block[start - 1] + block.charAt(end));
  return edits.some(joinsMark) ? undefined : edits;
};

/** In a docstring between apostrophes, another one may end it. */
const withoutApostrophes: EditAdapter = (edits, block) =>
  edits.some(({ text }) => text.includes("'")) ? undefined : keepingMarks(edits, block);

/** Reads the comments and docstrings of a program. Its grammar has to be loaded. */
export function commentReader(ahead: Lookahead, grammar: GrammarName): Reader {
  const { source } = ahead;
  const scanner = new CommentScanner(ahead, loadedGrammar(grammar));
  return {
    key: `comments ${grammar}`,
    read(start, out, first) {
      const { end, pieces, code } = scanner.scan(start, first);
      const names = new Set(code.match(/[\p{L}_][\p{L}\p{M}\p{N}_]*/gu));
      if (names.size > 0) out.code.push([...names].join(" "));
      for (const comment of joinPieces(source, pieces)) writeComment(source, comment, STYLES[grammar] ?? {}, out);
      return end;
    },
  };
}

function writeComment(source: string, { start, opener, lines }: SourceComment, style: CommentStyle, out: Writer): void {
  if (opener === "#!" || style.toolComment?.test(source.slice(start, start + 3))) return;
  for (const line of lines) {
    // A directive may follow another tool's: "# noqa  # misprint: disable-line".
    const last = Math.max(0, line.text.lastIndexOf(" # "), line.text.lastIndexOf(" // "));
    if (last > 0) out.comment(line.start, line.start + last);
    out.comment(line.start + last, line.end);
  }
  const { paragraphs, code } = new CommentLayout(lines, style);
  for (const text of code) out.code.push(text);
  for (const paragraph of paragraphs) {
    out.role = "comment";
    out.adaptEdits = /^[rRuU]?'/.test(opener) ? withoutApostrophes : keepingMarks;
    out.quoted = paragraph.quoted;
    writeInline(source, paragraph.lines, out);
    out.break();
  }
}
