// The scorer's choices with their right answers. models/training reads these records, and knows no feature by name.

import { Corrector } from "../server/src/spelling/correct/corrector";
import type { Dictionary } from "../server/src/spelling/dictionary";
import { formsOf, isRarePlural } from "../server/src/spelling/grammar/inflections";
import type { Loader } from "../server/src/spelling/loading/loader";
import type { EditType } from "../server/src/spelling/scorer/edits";
import { PREPOSITIONS } from "../server/src/spelling/scorer/proposals";
import type { Choice, Option } from "../server/src/spelling/scorer/score";
import { isChecked, splitSpacedWords } from "../server/src/spelling/spaced-words";
import { type Detection, isSpelling } from "../server/src/spelling/speller";
import { type Edit, overlaps } from "../server/src/text/span";
import { plain } from "../server/src/text/words";
import { changes, wordsOf } from "./alignment";
import { errorsIn, marks, mends } from "./errors";
import type { Line } from "./metrics";

const LINES_AT_ONCE = 100;
/** The judge also reads doubts that are a little fainter than those that it gets in a check. */
const WORTH_JUDGING = 0.015;

async function* detected(load: Loader, lines: readonly Line[], sensitivity: "normal" | "high") {
  const [detector, screen] = [await load.detector(), sensitivity === "high" ? undefined : await load.screen()];
  for (let from = 0; from < lines.length; from += LINES_AT_ONCE) {
    const own = lines.slice(from, from + LINES_AT_ONCE);
    const texts = own.map(({ typed }) => typed);
    for (const [at, detections] of (await detector.detect(texts, screen, { sensitivity })).entries()) {
      yield { line: own[at], detections };
    }
  }
}

/** The options as they are written. Where none is right, the one without a text is, if `mayBeUnnamed` says so. */
function labelled(choice: Choice, isRight: (option: Option) => boolean, mayBeUnnamed: (option: Option) => boolean) {
  const label = (options: readonly Option[]) => {
    const test = options.some(isRight)
      ? isRight
      : (option: Option) => option.text === undefined && mayBeUnnamed(option);
    return options.map((option) => ({
      type: option.type,
      text: option.text,
      features: option.features,
      right: test(option),
    }));
  };
  return { alone: label(choice.options), judged: choice.judged && label(choice.judged) };
}

export function typeOf(typed: string, error: Edit, dictionary: Dictionary): EditType {
  const [own, meant] = [typed.slice(error.start, error.end), error.text].map((text) =>
    plain(text).trim().toLowerCase(),
  );
  if (own === "") return "missing";
  if (meant === "") {
    const beside = [wordsOf(typed.slice(0, error.start)).at(-1), wordsOf(typed.slice(error.end)).at(0)];
    return beside.some((word) => word?.toLowerCase() === own) ? "repeated" : "needless";
  }
  if (own.replaceAll(" ", "") === meant.replaceAll(" ", "")) return "whitespace";
  if ([own, meant].every((word) => /^an?$/.test(word))) return "article";
  if ([own, meant].every((word) => PREPOSITIONS.includes(word))) return "preposition";
  if (own === `${meant}s` && isRarePlural(own, (word) => dictionary.count(word))) return "plural";
  if (!dictionary.knows(own)) return "nonword";
  return formsOf(own, (word) => dictionary.knows(word)).includes(meant) ? "form" : "context";
}

/**
 * A record for each doubt in a clean line and each doubt at an error, and one that says how many words and errors they
 * were drawn from. Only prepositions are taken from `high`, since all else is doubted as at `normal`.
 */
export async function doubtRecords(load: Loader, all: readonly Line[], sensitivity: "normal" | "high") {
  const [reviewer, dictionary] = [await load.reviewer(), await load.detectorLexicon()];
  const typesIn = (line: Line) => errorsIn(line).map((error) => typeOf(line.typed, error, dictionary));
  const isClean = ({ typed, intended }: Line) => typed === intended;
  const lines = all.filter(
    (line) => sensitivity === "normal" || isClean(line) || typesIn(line).includes("preposition"),
  );
  const cleanWords = lines.filter(isClean).flatMap(({ typed }) => wordsOf(typed)).length;
  const records: object[] = [
    { sample: sensitivity, cleanWords, errors: lines.filter((line) => !isClean(line)).flatMap(typesIn) },
  ];
  for await (const { line, detections } of detected(load, lines, sensitivity)) {
    const { typed } = line;
    const errors = isClean(line) ? [] : errorsIn(line);
    const isWanted = (doubt: Detection) =>
      sensitivity === "high"
        ? PREPOSITIONS.includes(typed.slice(doubt.start, doubt.end))
        : isClean(line) || errors.some((error) => marks(typed, doubt, error));
    const wanted = detections.filter((detection) => !detection.doubt || isWanted(detection));
    for (const choice of await reviewer.choices(typed, wanted, { sensitivity }, WORTH_JUDGING)) {
      const { place, options } = choice;
      if (sensitivity === "high" && !options.some(({ type }) => type === "preposition")) continue;
      const error = errors.find((one) => marks(typed, place, one));
      const type = error && typeOf(typed, error, dictionary);
      const isMending = ({ text }: Option) => !!error && text !== undefined && mends(typed, { ...place, text }, error);
      // Where a rival and a form are the same word, only one of them has the error's type.
      const hasOwnType = options.some((option) => option.type === type && isMending(option));
      const isRight = (option: Option) => isMending(option) && (!hasOwnType || option.type === type);
      const record = labelled(choice, isRight, () => type === "nonword" || type === "context" || type === "whitespace");
      if (!isClean(line) && !record.alone.some(({ right }) => right)) continue;
      records.push({ doubt: sensitivity, text: typed, start: place.start, end: place.end, ...record });
    }
  }
  return records;
}

/** A record for each misspelling that the detector finds with at least the `least` confidence. */
export async function suggestionRecords(load: Loader, lines: readonly Line[], least: number) {
  const corrector = await load.corrector();
  if (!(corrector instanceof Corrector)) throw new Error("only a corrector that ranks candidates has a scorer");
  const records: object[] = [];
  for await (const { line, detections } of detected(load, lines, "normal")) {
    const [words, chunks] = [splitSpacedWords(line.typed), [...line.typed.matchAll(/\S+/g)]];
    const intended = wordsOf(line.intended);
    const errors = changes(wordsOf(line.typed), intended).flatMap(({ from, to }) => {
      const [first, last] = [chunks[from[0]], chunks[from[from.length - 1]]];
      const text = to.map((index) => intended[index]).join(" ");
      return first ? { start: first.index, end: last.index + last[0].length, text } : [];
    });
    const spans = detections.filter((detection) => isSpelling(detection) && detection.confidence >= least);
    const mistakes = spans
      .map((span) => ({
        span,
        first: words.findIndex((word) => overlaps(word, span)),
        last: words.findLastIndex((word) => overlaps(word, span)),
      }))
      .filter(({ first, last }) =>
        isChecked(
          words
            .slice(first, last + 1)
            .map(({ text }) => text)
            .join(""),
        ),
      );
    if (mistakes.length === 0) continue;
    for (const [at, choice] of (await corrector.choices(words, mistakes, {})).entries()) {
      const { span } = mistakes[at];
      const error = errors.find((one) => overlaps(one, span));
      if (!error || spans.some((other) => other !== span && overlaps(other, error))) continue;
      const isRight = ({ text }: Option) => text !== undefined && mends(line.typed, { ...span, text }, error);
      records.push({ suggestion: line.typed.slice(span.start, span.end), ...labelled(choice, isRight, () => true) });
    }
  }
  return records;
}
