import { diffChars } from "diff";
import type { Edit } from "../text/span";
import { closesUpToMark } from "./adapters/marks";
import { characterSpan, type MappedText, segmentIndex, spanInBlock } from "./mapped-text";

/** What any format takes as text. */
const HARMLESS = /^[\p{L}\p{M}\p{N} '’.,-]*$/u;

/**
 * The edits of a block's source that make `edit` in the paragraph and keep its markup. A word that spans markup is
 * changed letter by letter, in the first of several equivalent ways that leaves the markup working.
 */
export function editsInBlock(mapped: MappedText, block: string, edit: Edit): Edit[] | undefined {
  const old = mapped.text.slice(edit.start, edit.end);
  const changes = differences(old, edit);
  if (!changes.every((change) => HARMLESS.test(change.text))) return undefined;
  const segment = mapped.segments[segmentIndex(mapped, edit.start)];
  const wholeWords = [old, edit.text].every((text) => text !== "" && text.trim() === text);
  let edits: Edit[] | undefined;
  if (wholeWords && segment.kind === "literal" && edit.end <= segment.at + segment.length) {
    edits = [{ ...spanInBlock(mapped, edit), text: edit.text }];
  } else {
    for (const way of [...wordDeletions(mapped, block, edit), changes, ...byPosition(old, edit)]) {
      const placed = way.map((change) => place(mapped, block, change));
      if (placed.every((some) => some !== undefined)) edits = placed.flat();
      if (edits) break;
    }
  }
  return edits && mapped.adaptEdits ? mapped.adaptEdits(edits, block) : edits;
}

function differences(old: string, edit: Edit): Edit[] {
  const changes: Edit[] = [];
  let position = edit.start;
  for (const { added, removed, value } of diffChars(old, edit.text)) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const last = changes.at(-1)?.end === start ? changes.pop() : undefined;
    changes.push({ start: last?.start ?? start, end: position, text: (last?.text ?? "") + (added ? value : "") });
  }
  return changes;
}

/**
 * Replaces each differing letter where it stands. Unlike a deletion and an insertion, that cannot leave an emphasis
 * empty.
 */
function byPosition(old: string, { start, text }: Edit): Edit[][] {
  if (old.length !== text.length || `${old}${text}`.includes(" ")) return [];
  const changes = text
    .split("")
    .map((letter, index) => ({ start: start + index, end: start + index + 1, text: letter }));
  return [changes.filter((change) => change.text !== old[change.start - start])];
}

/** For an edit that only removes a word, all deletions that give the same text, such as either word of "the the". */
function wordDeletions(mapped: MappedText, block: string, edit: Edit): Edit[][] {
  const { text } = mapped;
  const length = edit.end - edit.start - edit.text.length;
  if (length < 2) return [];
  const result = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  const ways: Edit[] = [];
  for (let start = Math.min(edit.end + 1, text.length) - length; start >= Math.max(0, edit.start - 1); start--) {
    const end = start + length;
    const wholeWord = text[start] === " " || text[end - 1] === " ";
    if (wholeWord && text.slice(0, start) + text.slice(end) === result) ways.push({ start, end, text: "" });
  }
  // A writer's line breaks are kept where there is a choice.
  const lineBreaks = (way: Edit) => {
    const { start, end } = spanInBlock(mapped, way);
    return Number(block.slice(start, end).includes("\n"));
  };
  return ways.sort((a, b) => lineBreaks(a) - lineBreaks(b)).map((way) => [way]);
}

function place(mapped: MappedText, block: string, change: Edit): Edit[] | undefined {
  const edits = change.start === change.end ? insertion(mapped, change) : replacement(mapped, block, change);
  const extendsCommand = ({ start, end, text }: Edit) =>
    /^[a-z]/i.test(text || block.charAt(end)) &&
    /\\[a-z]+$/i.test(block.slice(Math.max(0, start - 40), start)) &&
    !mapped.segments.some((segment) => segment.kind === "literal" && segment.start < start && start <= segment.end);
  return edits?.some(extendsCommand) ? undefined : edits;
}

function insertion(mapped: MappedText, { start: offset, text }: Edit): Edit[] {
  const isLetter = (character = "") => /[\p{L}\p{M}]/u.test(character);
  const spaced = text.includes(" ");
  let point: number;
  if (offset === 0 || (!spaced && !isLetter(mapped.text[offset - 1]) && offset < mapped.text.length)) {
    point = characterSpan(mapped, offset).start;
  } else {
    point = characterSpan(mapped, offset - 1).end;
    // Only a word's last letters belong inside the markup that closes here.
    if (spaced || isLetter(mapped.text[offset])) {
      for (let index = segmentIndex(mapped, offset - 1) + 1; mapped.segments[index]?.at === offset; index++) {
        if (mapped.segments[index].kind === "closer") point = mapped.segments[index].end;
      }
    }
  }
  return [{ start: point, end: point, text }];
}

function replacement(mapped: MappedText, block: string, change: Edit): Edit[] | undefined {
  const { text, segments } = mapped;
  const next = change.end < text.length ? segmentIndex(mapped, change.end) : segmentIndex(mapped, change.end - 1) + 1;
  for (let index = segmentIndex(mapped, change.start); index < next; index++) {
    const { kind, length, start } = segments[index];
    // White space on both sides of markup reads as one space, and taking out one side would not close it.
    if (kind === "markup" || (kind === "blank" && length === 0 && segments[index - 1].end !== start)) return undefined;
  }
  const touches = (offset: number) =>
    offset > 0 && offset < text.length && characterSpan(mapped, offset - 1).end === characterSpan(mapped, offset).start;

  const edits: Edit[] = [];
  for (let start = change.start, end = start + 1; start < change.end; start = end++) {
    while (end < change.end && touches(end)) end++;
    const edit = { ...spanInBlock(mapped, { start, end }), text: start === change.start ? change.text : "" };
    edits.push(edit);
    if (edit.text) continue;
    // Emphasis stops working when it is empty, or starts or ends with a space.
    const bareStart = !touches(start) && text[start] !== " " && (!touches(end) || text[end] === " ");
    const bareEnd = !touches(end) && text[end - 1] !== " " && (!touches(start) || text[start - 1] === " ");
    const around = block.charAt(edit.start - 1) + block.charAt(edit.end);
    const joinsMarkup =
      text.slice(start, end) === " " && /_|^[^\p{L}\p{M}]{2}$/u.test(around) && !closesUpToMark(edit, block);
    const startsLineWithMarkup = /^\n\P{L}/u.test(around);
    if (bareStart || bareEnd || joinsMarkup || startsLineWithMarkup) return undefined;
  }
  return edits.length > 1 && /\S | \S/.test(text.slice(change.start, change.end)) ? undefined : edits;
}
