import { Range, type TextDocumentContentChangeEvent } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Edit } from "../../text/span";
import { rangeOf, spanOf } from "../editor/positions";

/**
 * Applies an editor's changes, and gives them as edits. Each edit's offsets are in the text that the one before it
 * left.
 */
export function applyChanges(
  text: TextDocument,
  changes: readonly TextDocumentContentChangeEvent[],
  version: number,
): Edit[] {
  const isWellFormed = (change: TextDocumentContentChangeEvent) =>
    typeof change?.text === "string" && (!hasRange(change) || Range.is(change.range));
  if (!changes.every(isWellFormed)) throw new Error(`A malformed change to ${text.uri} was passed over`);
  if (changes.length === 0) TextDocument.update(text, [], version);
  return changes.map((change) => {
    const edit = hasRange(change)
      ? { ...spanOf(text, change.range), text: change.text }
      : difference(text.getText(), change.text);
    // The range is made anew, since TextDocument loses count of its lines over one that ends beyond them.
    const update = hasRange(change) ? { range: rangeOf(text, edit), text: change.text } : { text: change.text };
    TextDocument.update(text, [update], version);
    return edit;
  });
}

function hasRange(change: TextDocumentContentChangeEvent): change is { range: Range; text: string } {
  return "range" in change && Boolean(change.range);
}

function difference(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
