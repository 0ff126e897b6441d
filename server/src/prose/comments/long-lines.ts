// Lines of minified code or data, on which a grammar may take minutes.

/** In UTF-16 units and punctuation marks. */
const LONGEST_LINE = { length: 20_000, marks: 5000 };
const LONGEST_SLOW_LINE = { length: 5000, marks: 1000 };
/** In UTF-16 units: how much of each end of such a line the grammar is given. */
const KEPT = 200;

export function isTooLong(line: string, isSlowGrammar: boolean): boolean {
  const { length, marks } = isSlowGrammar ? LONGEST_SLOW_LINE : LONGEST_LINE;
  return line.length > length || (line.length > marks && line.replace(/[^!-/:-@[-^`{-~]/g, "").length > marks);
}

/**
 * A short line that most likely leaves the same strings and brackets open: the line's two ends, and between them the
 * quotation marks and brackets that have no partner in the part that is left out.
 */
export function shortened(line: string): string {
  const plain = line.replace(/\\./g, "__");
  const middle = plain.slice(KEPT, -KEPT);
  const count = (mark: string) => middle.split(mark).length - 1;
  const quotes = [...`"'\``].filter((quote) => count(quote) % 2 === 1);
  const brackets = ["()", "[]", "{}"].map(([open, close]) => {
    const surplus = count(open) - count(close);
    return (surplus > 0 ? open : close).repeat(Math.min(Math.abs(surplus), KEPT));
  });
  return [plain.slice(0, KEPT), ...quotes, ...brackets, plain.slice(-KEPT)].join("");
}
