import { checkedText, guessedSpans } from "../check/checked-text";
import { isGuessedFile } from "../prose/choose-format";
import { applyEdits, type Span } from "../text/span";
import { Batch } from "./batch";
import type { CommandContext } from "./context";
import { findInputs, type Input, type InputFlags } from "./inputs";
import { LineIndex } from "./line-index";
import { noteUnfollowed } from "./passed-over";
import { colorsFor, note, plural, print, printable } from "./terminal";

const GUESSED = { open: "⟦", close: "⟧" };

/** Prints each paragraph that a check would read, after its file and the line on which it starts. */
export async function prose(context: CommandContext, paths: readonly string[], options: InputFlags): Promise<void> {
  const batch = new Batch(context);
  const { dim } = colorsFor(process.stdout);
  const count = { files: 0, paragraphs: 0, guessed: 0 };
  // With the setting `code`, a folder also brings the files that have no prose.
  const hasProse = ({ path, named }: Input) => !batch.workspace.open({ path, named }).isCodeOnly();
  const inputs = (await findInputs(batch, paths, options)).filter(hasProse);
  const outcomes = batch.each(inputs, async ({ path }, { text }, _check, document) => ({
    ...(await checkedText(document, text, context.checker.wordFacts)),
    source: text,
    isGuessed: path !== undefined && isGuessedFile(document.format, path),
  }));
  for await (const [{ name }, checked] of outcomes) {
    const source = new LineIndex(checked.source);
    const lines = checked.paragraphs.map((paragraph) => {
      const { text, span } = paragraph;
      const guessed = checked.isGuessed ? [{ start: 0, end: text.length }] : guessedSpans(paragraph);
      count.guessed += guessed.length;
      const place = `${printable(name)}:${source.position(span.start).line + 1}:`;
      return `${dim(place)} ${printable(marked(text, guessed))}\n`;
    });
    await print(lines.join(""));
    batch.tellOfUnchecked(name, checked);
    count.files++;
    count.paragraphs += lines.length;
  }
  if (count.files === 0 && batch.failures.length > 0) return;
  note(`Read ${plural(count.files, "file")}: ${plural(count.paragraphs, "paragraph")}.`);
  if (count.guessed > 0) {
    note(`Text in ${GUESSED.open}…${GUESSED.close} is only guessed to be prose: it is checked, but not fixed unasked.`);
  }
  noteUnfollowed(batch.unfollowed);
}

function marked(text: string, spans: readonly Span[]): string {
  const wrap = ({ start, end }: Span) => ({ start, end, text: GUESSED.open + text.slice(start, end) + GUESSED.close });
  return applyEdits(text, spans.map(wrap));
}
