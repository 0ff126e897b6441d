import { IgnoredPatterns } from "../../check/ignored-patterns";
import type { Pattern } from "../../check/patterns";
import type { Policy } from "../../check/policy";
import { WordList } from "../../check/vocabulary/word-list";
import type { Imported } from "../import/imported";

type Lists = Pick<Policy, "allowed" | "imported" | "patterns">;

/** A project's own words and patterns, joined with those that other checkers give for a file. */
export class PolicyLists {
  /** The patterns that ran out of time on any file. */
  readonly slowPatterns = new Set<string>();
  private readonly known: { readonly imports: readonly Imported[]; readonly lists: Lists }[] = [];

  constructor(
    private readonly words: readonly string[],
    private readonly patterns: readonly Pattern[],
  ) {}

  /** The same imports give the same objects, since the caches of findings are dropped when these change. */
  with(imports: readonly Imported[]): Lists {
    const isSame = (other: readonly Imported[]) =>
      other.length === imports.length && other.every((part, at) => part === imports[at]);
    const known = this.known.find((entry) => isSame(entry.imports));
    if (known) return known.lists;
    const theirs = imports.flatMap(({ words = [] }) => words);
    const patterns = [...this.patterns, ...imports.flatMap((part) => part.patterns ?? [])];
    const lists = {
      allowed: new WordList([...this.words, ...theirs.filter(isForbidding)]),
      imported: new WordList(theirs.filter((entry) => !isForbidding(entry))),
      patterns: new IgnoredPatterns(patterns, this.slowPatterns),
    };
    this.known.push({ imports, lists });
    return lists;
  }
}

function isForbidding(entry: string): boolean {
  return entry.startsWith("!");
}
