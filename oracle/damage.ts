import { diffArrays } from "diff";
import { correct, isMisspelled, replaceWords } from "./misspellings";
import type { Parsed } from "./parser";

/** In UTF-16 units: how much is shown on each side of a difference. */
const CONTEXT = 60;

/** What `fix` has changed in a file besides the words of its prose, a line for each place. */
export function damageBetween(planted: Parsed, fixed: Parsed | undefined): string[] {
  if (!fixed) return ["the parser no longer reads it"];
  const text = ({ prose, optional = [] }: Parsed) => [...prose, ...optional];
  // A real document may have a repeated word, which `fix` takes out.
  const withoutWords = (text: string) => replaceWords(text.replace(/\b(the|an?)(?:\s+\1\b)+/gi, "$1"), () => "w");
  return [
    ...differences(planted.markup, fixed.markup).map((change) => `markup: ${change}`),
    ...differences(text(planted), text(fixed), withoutWords).map((change) => `prose: ${change}`),
    ...newErrors(planted.errors, fixed.errors).map((error) => `new error: ${error}`),
  ];
}

function differences(before: readonly string[], after: readonly string[], key = (text: string) => text): string[] {
  const places: { before: string[]; after: string[] }[] = [];
  let [inBefore, inAfter, isOpen] = [0, 0, false];
  for (const { added, removed, count } of diffArrays(before.map(key), after.map(key))) {
    if ((added || removed) && !isOpen) places.push({ before: [], after: [] });
    isOpen = added || removed;
    if (removed) places[places.length - 1].before = before.slice(inBefore, inBefore + count);
    if (added) places[places.length - 1].after = after.slice(inAfter, inAfter + count);
    if (!added) inBefore += count;
    if (!removed) inAfter += count;
  }
  return places.map((place) => firstDifference(place.before.join(" "), place.after.join(" ")));
}

function firstDifference(before: string, after: string): string {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  const around = (text: string) => JSON.stringify(text.slice(Math.max(0, at - CONTEXT), at + CONTEXT));
  return `${around(before)} became ${around(after)}`;
}

/** An old error may quote prose, so errors are compared as if all their words had been fixed. */
function newErrors(before: readonly string[], after: readonly string[]): string[] {
  const key = (error: string) => replaceWords(error, (word) => (isMisspelled(word) ? correct(word) : word));
  const old = before.map(key);
  return after.filter((error) => {
    const index = old.indexOf(key(error));
    if (index >= 0) old.splice(index, 1);
    return index < 0;
  });
}
