import { isDeepStrictEqual } from "node:util";
import { memoize } from "../../check/cache/memo";
import { summarize, type TermTable, type TermUse } from "../../check/vocabulary/terms";

/** The sum is not cached for a term with fewer uses than this, since adding them up again is quicker. */
const MANY = 32;

/**
 * Sums a term's uses over a project, less those of one file. A project's name may stand in each of its files, and to go
 * through them all for each would take quadratic time.
 */
export function termSums(table: TermTable): (term: string, own: ReadonlySet<TermUse>) => TermUse[] {
  const sumsOf = memoize((term) => {
    const uses = table.uses(term);
    return uses.length < MANY ? undefined : sum(uses);
  });
  return (term, own) => {
    const known = sumsOf(term);
    const left = known ? [...own].filter(({ spelling }) => known.sums.has(spelling)) : [];
    if (!known || left.some((use) => known.telling.has(use))) {
      return summarize(table.uses(term).filter((use) => !own.has(use)));
    }
    return Array.from(known.sums.values(), (whole) => {
      return { ...whole, count: whole.count - (left.find(({ spelling }) => spelling === whole.spelling)?.count ?? 0) };
    });
  };
}

/** The sum for each spelling, and the uses that add more to it than their count. */
function sum(uses: readonly TermUse[]) {
  const sums = new Map<string, TermUse>();
  const telling = new Set<TermUse>();
  for (const use of uses) {
    const before = sums.get(use.spelling);
    const [after] = summarize(before ? [before, use] : [use]);
    if (!isDeepStrictEqual({ ...before, count: 0 }, { ...after, count: 0 })) telling.add(use);
    sums.set(use.spelling, after);
  }
  return { sums, telling };
}
