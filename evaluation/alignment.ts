/** Words of one line, and the words of another that they became. Indexes are into each line's own words. */
export interface WordChange {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

export function wordsOf(line: string): string[] {
  return line.match(/\S+/g) ?? [];
}

/** Edit distances between all prefixes, at `i × (b.length + 1) + j`, with 1 to insert or delete. */
function distances<T>(a: ArrayLike<T>, b: ArrayLike<T>, replace: (x: T, y: T) => number): Uint32Array {
  const width = b.length + 1;
  const table = new Uint32Array((a.length + 1) * width);
  for (let cell = 0; cell < table.length; cell++) {
    const [i, j] = [Math.floor(cell / width), cell % width];
    table[cell] =
      i === 0 || j === 0
        ? i + j
        : Math.min(table[cell - width - 1] + replace(a[i - 1], b[j - 1]), table[cell - width] + 1, table[cell - 1] + 1);
  }
  return table;
}

/** The index pairs that the cheapest edit script puts opposite each other. */
function opposites<T>(a: ArrayLike<T>, b: ArrayLike<T>, replace: (x: T, y: T) => number): [number, number][] {
  const [table, width] = [distances(a, b, replace), b.length + 1];
  const pairs: [number, number][] = [];
  for (let [i, j] = [a.length, b.length]; i > 0 && j > 0; ) {
    const cell = i * width + j;
    if (table[cell] === table[cell - width - 1] + replace(a[i - 1], b[j - 1])) pairs.push([--i, --j]);
    else if (table[cell] === table[cell - width] + 1) i--;
    else j--;
  }
  return pairs.reverse();
}

/** Dearer than deleting one and inserting the other. */
const NEVER = 3;

/** The edit distance in code points, as a share of the longer line. */
export function normalisedDistance(a: string, b: string): number {
  const [first, second] = [[...a], [...b]];
  const distance = distances(first, second, (x, y) => Number(x !== y)).at(-1) ?? 0;
  return distance / Math.max(first.length, second.length, 1);
}

/** Index pairs of the words that stand unchanged in both lines. */
export function sharedWords(a: readonly string[], b: readonly string[]): [number, number][] {
  return opposites(a, b, (x, y) => (x === y ? 0 : NEVER));
}

/** What differs between the spaces that two lines share, so that split and merged words stay together. */
export function changes(before: readonly string[], after: readonly string[]): WordChange[] {
  const [a, b] = [`${before.join(" ")} `, `${after.join(" ")} `];
  const seams = opposites(a, b, (x, y) => (x === y ? 0 : x === " " || y === " " ? NEVER : 1)).filter(
    ([i]) => a[i] === " ",
  );
  const found: WordChange[] = [];
  let [aStart, bStart, aWord, bWord] = [0, 0, 0, 0];
  for (const [aEnd, bEnd] of seams) {
    const [old, changed] = [a.slice(aStart, aEnd), b.slice(bStart, bEnd)];
    const change = { from: wordsOf(old).map(() => aWord++), to: wordsOf(changed).map(() => bWord++) };
    if (old !== changed) found.push(change);
    [aStart, bStart] = [aEnd + 1, bEnd + 1];
  }
  return found;
}
