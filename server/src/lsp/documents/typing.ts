import type { Finding } from "../../check/finding";
import { KINDS } from "../../check/kinds";
import type { Edit, Span } from "../../text/span";

/** In milliseconds. An edit that neither goes on with a word nor follows another closely is checked at once. */
export const DELAYS = {
  /** Edits that come faster than this are checked together. */
  storm: 50,
  /** Half a word is not worth a model call while letters keep coming. */
  letter: 200,
  /** After this long the word at the cursor counts as finished. */
  pause: 1_500,
  /** After this long, what the writer has left open counts as forgotten. */
  longPause: 10_000,
};

const LETTERS = /^[\p{L}\p{M}'’]*$/u;
const ENDS_IN_LETTER = /[\p{L}\p{M}]['’]?$/u;
/** Some editors send the keystrokes of a moment together. More characters than this were pasted. */
const MOST_KEYS_AT_ONCE = 8;

/** The place where the writer is typing. What is wrong there may only be unfinished, so its underline waits. */
export class Typing {
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly cursor: number;
  private inWord: boolean;
  private inSentence: boolean;

  /** `text` is the document after the edit. `onPause` is called whenever fewer underlines have to wait. */
  constructor(edit: Edit, text: string, { pause, longPause }: typeof DELAYS, onPause: () => void) {
    this.cursor = edit.start + edit.text.length;
    this.inWord = isLetterKey(edit) && ENDS_IN_LETTER.test(text.slice(Math.max(0, this.cursor - 2), this.cursor));
    this.inSentence = edit.text === "" || (edit.end - edit.start <= 1 && edit.text.length <= MOST_KEYS_AT_ONCE);
    const endWord = () => {
      this.inWord = false;
      onPause();
    };
    const endSentence = () => {
      this.inSentence = false;
      onPause();
    };
    if (this.inWord) this.timers.push(setTimeout(endWord, pause));
    if (this.inSentence) this.timers.push(setTimeout(endSentence, longPause));
  }

  get isInWord(): boolean {
    return this.inWord;
  }

  /** Whether a finding's underline has to wait. `isShown` tells whether it is underlined already. */
  holdsBack(finding: Finding, isShown: (finding: Finding) => boolean): boolean {
    if (this.inWord && this.isNear(finding, 0)) return true;
    if (!this.inSentence || !KINDS[finding.kind].mayBeUnfinished) return false;
    // What has no fix, as a bracket that is not closed, may be completed anywhere in its paragraph.
    const place = finding.detection.fixes?.length === 0 ? finding.paragraph.span : finding;
    return this.isNear(place, 1) && !isShown(finding);
  }

  end(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }

  private isNear({ start, end }: Span, distance: number): boolean {
    return start - distance <= this.cursor && this.cursor <= end + distance;
  }
}

/** Whether the edit puts in letters, or strikes out or types over one character. */
function isLetterKey({ start, end, text }: Edit): boolean {
  return LETTERS.test(text) && (start === end ? text !== "" : end - start === 1 && text.length <= 1);
}
