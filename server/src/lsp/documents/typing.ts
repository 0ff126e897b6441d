import { Range, type TextDocumentContentChangeEvent } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Edit } from "../../text/span";
import { rangeOf, spanOf } from "../editor/positions";

const LETTERS = /^[\p{L}\p{M}'’]*$/u;
const ENDS_IN_LETTER = /[\p{L}\p{M}]['’]?$/u;

/** Applies an editor's changes. If they leave the writer in the middle of a word, it gives the cursor's offset. */
export function applyChanges(
  text: TextDocument,
  changes: readonly TextDocumentContentChangeEvent[],
  version: number,
): number | undefined {
  const isWellFormed = (change: TextDocumentContentChangeEvent) =>
    typeof change?.text === "string" && (!hasRange(change) || Range.is(change.range));
  if (!changes.every(isWellFormed)) throw new Error(`A malformed change to ${text.uri} was passed over`);
  let last: Edit | undefined;
  for (const change of changes) {
    if (hasRange(change)) {
      last = { ...spanOf(text, change.range), text: change.text };
      // TextDocument loses count of its lines over a range that ends beyond them.
      TextDocument.update(text, [{ range: rangeOf(text, last), text: change.text }], version);
    } else {
      last = difference(text.getText(), change.text);
      TextDocument.update(text, [{ text: change.text }], version);
    }
  }
  if (changes.length === 0) TextDocument.update(text, [], version);
  if (!last || !isKeystroke(last)) return undefined;
  const cursor = last.start + last.text.length;
  return ENDS_IN_LETTER.test(text.getText().slice(Math.max(0, cursor - 2), cursor)) ? cursor : undefined;
}

function hasRange(change: TextDocumentContentChangeEvent): change is { range: Range; text: string } {
  return "range" in change && Boolean(change.range);
}

/** Letters put in (some editors send several at once), or one character struck out or typed over. */
function isKeystroke({ start, end, text }: Edit): boolean {
  return LETTERS.test(text) && (start === end ? text !== "" : end - start === 1 && text.length <= 1);
}

function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
