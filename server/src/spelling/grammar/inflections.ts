// The other forms of a word.
// Its twin in training is models/training/misprint_train/data/inflections.py.

const IRREGULAR = `a an|is are be|was were|has have|does do|doesn't don't|isn't aren't|wasn't weren't|hasn't haven't
  be been being|this these|that those|send sent|build built|choose chose chosen|run ran|give gave given|take took taken
  make made|write wrote written|know knew known|see saw seen|find found|lead led|begin began begun|get got
  go goes going went gone|do doing
  come came|become became|do did done|break broke broken|show showed shown|draw drew drawn|throw threw thrown
  hide hid hidden|keep kept|hold held|bind bound|mean meant|spend spent|lose lost|pay paid|say said|tell told
  think thought|bring brought|leave left|feel felt|meet met|understand understood|override overrode overridden
  grow grew grown|fall fell fallen|speak spoke spoken|forget forgot forgotten|catch caught|teach taught|buy bought
  sell sold|eat ate eaten|drive drove driven|child children|man men|woman women|person people|criterion criteria
  phenomenon phenomena|analysis analyses|axis axes|basis bases|hypothesis hypotheses|parenthesis parentheses
  index indices|matrix matrices|vertex vertices|life lives`
  .split(/\s*[|\n]\s*/)
  .map((group) => group.split(" "));
/** Words that look like a regular form or a stem, and are neither. */
const UNINFLECTED = new Set(
  `the this thus his its her our out for not but all off how now was has does new even ever only
  who you your she they are can may one yes less during thing nothing something news early doing going goes`.split(
    /\s+/,
  ),
);

/** Spellings that the stem might take. */
function inflections(stem: string): string[] {
  const hasConsonantY = /[^aeiou]y$/.test(stem);
  const withoutE = stem.replace(/e$/, "");
  const bare = hasConsonantY ? `${stem.slice(0, -1)}i` : withoutE;
  const doubled = stem + stem.at(-1);
  const found = [stem, `${stem}s`, `${bare}ed`, `${withoutE}ing`, `${doubled}ed`, `${doubled}ing`, `${stem}ly`];
  if (hasConsonantY) found.push(`${bare}es`, `${bare}ly`);
  else if (/(?:[sxzo]|[cs]h)$/.test(stem)) found.push(`${stem}es`);
  else if (stem.endsWith("le")) found.push(`${stem.slice(0, -1)}y`);
  return found;
}

/** Both the word and its forms are in lower case. */
export function formsOf(word: string, isWord: (word: string) => boolean): string[] {
  const forms = new Set(IRREGULAR.filter((group) => group.includes(word)).flat());
  const isInflected = (form: string) => !UNINFLECTED.has(form) && isWord(form);
  const stems = [word, ...[1, 2, 3, 4].flatMap((cut) => ["", "e", "y"].map((end) => word.slice(0, -cut) + end))];
  for (const stem of UNINFLECTED.has(word) ? [] : stems) {
    const all = stem.length > 2 && isInflected(stem) ? inflections(stem) : [];
    if (all.includes(word)) for (const form of all.filter(isInflected)) forms.add(form);
  }
  forms.delete(word);
  return [...forms];
}

/** English has the plural of an uncountable noun ("informations") less than once for so many uses of the noun. */
const RARE_PLURAL = { ratio: 200, usesOfNoun: 500, shortest: 6 };

export function isRarePlural(word: string, count: (word: string) => number): boolean {
  if (word.length < RARE_PLURAL.shortest || !/^[A-Za-z][a-z]+[a-rt-z]s$/.test(word)) return false;
  return count(word.slice(0, -1)) > Math.max(RARE_PLURAL.usesOfNoun, RARE_PLURAL.ratio * count(word));
}
