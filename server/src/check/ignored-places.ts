import type { Paragraph } from "../prose/paragraph";
import { finderOf } from "../text/find-word";
import { append } from "../text/group";
import type { Span } from "../text/span";
import type { Finding } from "./finding";
import { mayHaveBecome, nameOfPlace, type Pin, parsePlace, placeAt, startsOf, surroundingsAt } from "./place";

/**
 * A pin names one occurrence of a word by its paragraph, its number in the file and the text on each side. An occurrence
 * scores these weights for the parts that it agrees with.
 */
const WEIGHTS = { paragraph: 2, number: 1.5, side: 1 };

/** One entry of the ignore file, without its file's name. */
export type PlaceEntry = ReturnType<typeof parsePlace> & { readonly written: string };

/** A paragraph, or any other text in which a finding may lie. */
export type SearchedText = Pick<Paragraph, "text" | "sourceSpan">;

/** A finding, or a word that could be one. */
type Spot = Pick<Finding, "start" | "text"> & { readonly paragraph: SearchedText; readonly detection: Span };

/** The entries of the ignore file that may be about one document. */
export interface IgnoredPlaces {
  /** Those under its own name. */
  readonly own?: PlaceList;
  /** The lists of files that are gone and that have an entry for this word: one of them may have become the document. */
  readonly moved?: (word: string) => readonly { readonly list: PlaceList; readonly hasSameName: boolean }[];
}

/** The entries for one file, as `placeOf` gives them. */
export class PlaceList {
  readonly entries: readonly PlaceEntry[];
  readonly byWord = new Map<string, PlaceEntry[]>();

  constructor(places: Iterable<string>) {
    this.entries = Array.from(places, (written) => ({ ...parsePlace(written), written }));
    for (const entry of this.entries) append(this.byWord, entry.place.word, entry);
  }
}

/** Tells which findings of one version of a document its entries are about. */
export class PlaceMatcher {
  /** For each word, the names of the places where it stands. */
  private readonly standing = new Map<string, Set<string>>();
  private readonly pinned = new Map<Pin, Map<string, number | undefined>>();
  private readonly adopted = new Map<PlaceList, boolean>();

  /** Matching looks at the whole text and not at the other findings, since a check may cover only some paragraphs. */
  constructor(
    private readonly places: IgnoredPlaces,
    private readonly source: string,
    private readonly paragraphs: readonly SearchedText[],
  ) {}

  ignores(finding: Finding): boolean {
    return this.entriesAbout(finding).length > 0;
  }

  /** The entries for these words that would silence a finding, if one were reported wherever their word stands. */
  entriesInUse(words: readonly string[]): PlaceEntry[] {
    const silencing = [...new Set(words)].map(finderOf).flatMap((spansOf) =>
      this.paragraphs.flatMap((paragraph) =>
        spansOf(paragraph.text).flatMap((detection) => {
          const { start, end } = paragraph.sourceSpan(detection);
          return this.entriesAbout({ paragraph, detection, start, text: this.source.slice(start, end) });
        }),
      ),
    );
    // Without the entries that stand in it, the document might no longer be taken for the file that is gone.
    const adopted = [...this.adopted].flatMap(([list, isAdopted]) => (isAdopted ? list.entries : []));
    return [...silencing, ...adopted.filter((entry) => this.stands(entry))];
  }

  private entriesAbout(spot: Spot): PlaceEntry[] {
    const place = placeAt(spot.paragraph.text, spot.detection);
    const name = nameOfPlace(place);
    const isMeant = ({ pin }: PlaceEntry) => !pin || this.startOf(pin, spot.text) === spot.start;
    // An entry follows its word when the neighbours are mended, but not while its exact words still stand elsewhere.
    const hasMovedHere = (entry: PlaceEntry) =>
      mayHaveBecome(entry.place, place) && (entry.pin !== undefined || !this.stands(entry));
    const matchesIn = (list?: PlaceList) =>
      (list?.byWord.get(place.word) ?? []).filter(
        (entry) => (entry.name === name || hasMovedHere(entry)) && isMeant(entry),
      );
    const { own, moved } = this.places;
    const inherited = (moved?.(place.word) ?? []).flatMap(({ list, hasSameName }) => {
      const matches = matchesIn(list);
      return matches.length > 0 && (hasSameName || this.adopts(list)) ? matches : [];
    });
    return [...matchesIn(own), ...inherited];
  }

  /** A document is taken for a file that is gone if half of that file's entries stand in it. */
  private adopts(list: PlaceList): boolean {
    const { entries } = list;
    const verdict =
      this.adopted.get(list) ?? 2 * entries.filter((entry) => this.stands(entry)).length >= entries.length;
    this.adopted.set(list, verdict);
    return verdict;
  }

  private stands({ name, place: { word } }: PlaceEntry): boolean {
    let names = this.standing.get(word);
    if (!names) {
      const spansOf = finderOf(word);
      const namesIn = ({ text }: SearchedText) => spansOf(text).map((span) => nameOfPlace(placeAt(text, span)));
      names = new Set(this.paragraphs.flatMap(namesIn));
      this.standing.set(word, names);
    }
    return names.has(name);
  }

  /** The occurrence that fits the pin best; undefined if nothing about any of them fits. */
  private startOf(pin: Pin, text: string): number | undefined {
    const known = this.pinned.get(pin) ?? new Map<string, number | undefined>();
    this.pinned.set(pin, known);
    if (known.has(text)) return known.get(text);
    const starts = startsOf(text, this.source);
    let best: { start?: number; score: number; offBy: number } = { score: 0, offBy: 0 };
    for (const [index, start] of starts.entries()) {
      const offBy = Math.abs(index + 1 - pin.number);
      const hashes = surroundingsAt(this.source, { start, end: start + text.length });
      const [paragraph, before, after] = hashes.map((hash, at) => Number(hash === pin.surroundings[at]));
      // With fewer occurrences than before, the pinned one may be gone. A copy of its paragraph must not stand in for it.
      if (starts.length < pin.total && before + after === 0) continue;
      const number = Number(offBy === 0 && starts.length === pin.total);
      const score = paragraph * WEIGHTS.paragraph + number * WEIGHTS.number + (before + after) * WEIGHTS.side;
      if (score > best.score || (score === best.score && offBy < best.offBy)) best = { start, score, offBy };
    }
    known.set(text, best.start);
    return best.start;
  }
}
