const CAPACITY = 50_000;

/** Remembers answers about words. It starts afresh when full, which costs less than keeping an order of use. */
export function memoize<T>(answer: (word: string) => T): (word: string) => T {
  const answers = new Map<string, T>();
  return (word) => {
    const known = answers.get(word);
    if (known !== undefined || answers.has(word)) return known as T;
    if (answers.size >= CAPACITY) answers.clear();
    const fresh = answer(word);
    answers.set(detach(word), fresh);
    return fresh;
  };
}

/** A copy to keep: a slice of a string holds the whole document that it was cut from in memory. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}
