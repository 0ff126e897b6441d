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
  php: { typesFirst: true },
  yaml: { hasSettings: true },
};

/** In a docstring between apostrophes, another one may end it. */
const withoutApostrophes: EditAdapter = (edits) => (edits.some(({ text }) => text.includes("'")) ? undefined : edits);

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

function writeComment(source: string, { opener, lines }: SourceComment, style: CommentStyle, out: Writer): void {
  if (opener === "#!") return;
  for (const { start, end } of lines) out.comment(start, end);
  const { paragraphs, code } = new CommentLayout(lines, style);
  for (const text of code) out.code.push(text);
  for (const paragraph of paragraphs) {
    out.role = "comment";
    if (/^[rRuU]?'/.test(opener)) out.adaptEdits = withoutApostrophes;
    writeInline(source, paragraph, out);
    out.break();
  }
}
