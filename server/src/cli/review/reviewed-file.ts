import { diffLines } from "diff";
import type { ChosenFix, Finding } from "../../check/finding";
import { combineFixes } from "../../check/fixes/combine";
import { mayHaveBecome, placeAt } from "../../check/place";
import type { Report } from "../../check/report";
import { type FileText, readText } from "../../project/disk/files";
import { applyEdits, type Edit, type Span } from "../../text/span";
import type { FileInput } from "../inputs";
import { LineIndex } from "../line-index";
import { rewrite, stored } from "../rewrite";

/** One file as a round of the review found it, and what that round has made of it. */
export class ReviewedFile {
  readonly lines: LineIndex;
  /** What the file holds now; with `--diff`, what it would hold. */
  current: FileText;
  /** The choices that `current` holds. */
  made: readonly ChosenFix[] = [];
  /** Whether another program changed the file during the round. What was saved into it can then not be taken back. */
  wasMerged = false;
  private edits: readonly Edit[] = [];

  constructor(
    readonly input: FileInput,
    readonly found: FileText,
    readonly encoding: string,
    readonly report: Report,
  ) {
    this.lines = new LineIndex(found.text);
    this.current = found;
  }

  /** Makes `current` the text with just these choices, as far as they can be made together. */
  apply(choices: readonly ChosenFix[]): void {
    const { edits, made } = combineFixes(choices);
    this.take({ ...this.found, text: applyEdits(this.found.text, edits) }, edits, made);
  }

  /**
   * As `apply`, and writes the file. If the writer has edited it meanwhile, those edits stay, and the choices are made in
   * the lines that are still as they were.
   */
  save(choices: readonly ChosenFix[]): void {
    const { path } = this.input;
    const onDisk = readText(path, this.encoding);
    this.wasMerged ||= onDisk.text !== this.current.text;
    const base = this.wasMerged ? onDisk.text : this.found.text;
    const move = this.wasMerged ? moverBetween(this.found.text, base) : <Part extends Span>(span: Part) => span;
    const { edits, made } = combineFixes(choices.filter(({ finding, fix }) => [finding, ...fix.edits].every(move)));
    const moved = edits.flatMap((edit) => move(edit) ?? []);
    const fixed = { ...onDisk, text: applyEdits(base, moved) };
    rewrite(path, stored(onDisk), stored(fixed), this.encoding);
    this.take(fixed, edits, made);
  }

  /** Whether a finding of a later round is one of this round, which fixes may have moved or given other neighbours. */
  becomes(earlier: Finding, later: Finding): boolean {
    if (earlier.word !== later.word) return false;
    const before = this.edits.filter(({ end }) => end <= earlier.start);
    const shift = before.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
    const place = ({ paragraph, detection }: Finding) => placeAt(paragraph.text, detection);
    return earlier.start + shift === later.start || mayHaveBecome(place(earlier), place(later));
  }

  private take(current: FileText, edits: readonly Edit[], made: readonly ChosenFix[]): void {
    this.current = current;
    this.edits = edits;
    this.made = made;
  }
}

/** Gives a span of `before` its place in `after`; undefined if one of its lines has changed. */
function moverBetween(before: string, after: string) {
  const unchanged: (Span & { shift: number })[] = [];
  let [start, shift] = [0, 0];
  for (const { added, removed, value } of diffLines(before, after)) {
    if (!added && !removed) unchanged.push({ start, end: start + value.length, shift });
    else shift += added ? value.length : -value.length;
    if (!added) start += value.length;
  }
  return <Part extends Span>(span: Part): Part | undefined => {
    const lines = unchanged.find((run) => run.start <= span.start && span.end <= run.end);
    return lines && { ...span, start: span.start + lines.shift, end: span.end + lines.shift };
  };
}
