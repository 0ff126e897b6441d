import type { Paragraph } from "../prose/paragraph";
import { append } from "../text/group";
import type { Finding } from "./finding";
import { mayHaveBecome, nameOfPlace, type Pin, parsePlace, placeAt, startsOf, surroundingsAt } from "./place";

/** What speaks for an occurrence as the one that a pin means, if it is as the pin has it. */
const WEIGHTS = { paragraph: 2, number: 1.5, side: 1 };

type ParsedPlace = ReturnType<typeof parsePlace>;

/** The entries of the ignore file that may be about one document. */
export interface IgnoredPlaces {
  /** Those under its own name. */
  readonly own?: PlaceList;
  /** The lists of files that are gone and that have an entry for this word: one of them may have become the document. */
  readonly moved?: (word: string) => readonly { readonly list: PlaceList; readonly hasSameName: boolean }[];
}

/** The entries for one file, as `placeOf` gives them. */
export class PlaceList {
  readonly entries: readonly ParsedPlace[];
  readonly byWord = new Map<string, ParsedPlace[]>();

  constructor(places: Iterable<string>) {
    this.entries = Array.from(places, parsePlace);
    for (const entry of this.entries) append(this.byWord, entry.place.word, entry);
  }
}

/** Tells which findings of one version of a document its entries are about. */
export class PlaceMatcher {
  /** For each word, the names of the places where it stands. */
  private readonly standing = new Map<string, Set<string>>();
  private readonly pinned = new Map<Pin, Map<string, number | undefined>>();
  private readonly adopted = new Map<PlaceList, boolean>();

  /** It goes by the text and not by the other findings, since a check may cover only some paragraphs. */
  constructor(
    private readonly places: IgnoredPlaces,
    private readonly source: string,
    private readonly paragraphs: readonly Paragraph[],
  ) {}

  ignores(finding: Finding): boolean {
    const place = placeAt(finding.paragraph.text, finding.detection);
    const name = nameOfPlace(place);
    const holds = (list?: PlaceList) => {
      const entries = list?.byWord.get(place.word) ?? [];
      const isMeant = ({ pin }: ParsedPlace) => !pin || this.startOf(pin, finding.text) === finding.start;
      // An entry whose own words are still there has not moved on to a similar place.
      const hasMovedHere = (entry: ParsedPlace) =>
        mayHaveBecome(entry.place, place) && (entry.pin !== undefined || !this.stands(entry));
      return (
        entries.some((entry) => entry.name === name && isMeant(entry)) ||
        entries.some((entry) => hasMovedHere(entry) && isMeant(entry))
      );
    };
    const { own, moved } = this.places;
    if (holds(own)) return true;
    return (
      moved?.(place.word).some(({ list, hasSameName }) => holds(list) && (hasSameName || this.adopts(list))) ?? false
    );
  }

  /** A document is taken for a file that is gone if half of that file's entries stand in it. */
  private adopts(list: PlaceList): boolean {
    const { entries } = list;
    const verdict =
      this.adopted.get(list) ?? 2 * entries.filter((entry) => this.stands(entry)).length >= entries.length;
    this.adopted.set(list, verdict);
    return verdict;
  }

  private stands({ name, place: { word } }: ParsedPlace): boolean {
    let names = this.standing.get(word);
    if (!names) {
      // An entry has composed accents and straight apostrophes, whatever the text has.
      const forms = [...new Set([word, word.normalize("NFD"), word.replaceAll("'", "’")])];
      const namesIn = ({ text }: Paragraph) =>
        forms.flatMap((form) =>
          startsOf(form, text).map((start) => nameOfPlace(placeAt(text, { start, end: start + form.length }))),
        );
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
      // The one that was meant may be gone, and its paragraph's copy must not take its place.
      if (starts.length < pin.total && before + after === 0) continue;
      const number = Number(offBy === 0 && starts.length === pin.total);
      const score = paragraph * WEIGHTS.paragraph + number * WEIGHTS.number + (before + after) * WEIGHTS.side;
      if (score > best.score || (score === best.score && offBy < best.offBy)) best = { start, score, offBy };
    }
    known.set(text, best.start);
    return best.start;
  }
}
