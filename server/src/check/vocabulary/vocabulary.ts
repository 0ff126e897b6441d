import { casedLike } from "../../text/casing";
import { memoize } from "../cache/memo";
import { NearWordIndex } from "./near-words";
import { countOf, summarize, type Terms, type TermUse } from "./terms";
import type { WordFacts } from "./word-facts";
import type { WordList } from "./word-list";
import { isAllCapitals, stems, withoutPossessive, withoutPrefix } from "./word-shapes";

/** A word that resembles no other counts as a term once it is used this many times. */
const USES_OF_A_TERM = 2;
/** Even a word that looks like a typo counts as a term once it stands between this many different pairs of words. */
const CONTEXTS_OF_A_LOOKALIKE = 4;
/** A near-miss is at least this many times rarer than its term. */
const NEAR_MISS_RARITY = 3;
/** A near-miss that recurs often enough to pass for a term has to be this many times rarer than the real one. */
const REPEATED_TYPO_RARITY = 4;
/** A word that the training text holds this often is one in its own right. */
const COUNT_OF_A_REAL_WORD = 20;

interface NearMiss {
  readonly meant: string;
  /** Whether the term is so well attested that the word is wrong even if the detector does not flag it. */
  readonly isClear: boolean;
}

interface Evidence {
  readonly count: number;
  readonly cited: boolean;
  readonly linked: boolean;
  readonly contexts: number;
}

/** What a document and its project tell about the words that no dictionary holds. */
export class Vocabulary {
  /** Whether the word is a term, or the plural, possessive or prefixed form of one. */
  readonly knows: (word: string) => boolean;
  /** The term or the listed word that this rare one misses by one typo. */
  readonly nearMiss: (word: string) => NearMiss | undefined;

  constructor(
    private readonly wordFacts: WordFacts,
    /** The document's own terms come first. */
    private readonly sources: readonly Terms[],
    private readonly lists: readonly WordList[],
  ) {
    this.knows = memoize((word) => {
      const term = withoutPossessive(word).toLowerCase();
      if (wordFacts.isMisspelling(term) || this.nearMiss(word)) return false;
      const base = withoutPrefix(term);
      return this.isLearned(term) || (base !== undefined && this.isLearned(base) && !wordFacts.looksLikeTypo(term));
    });
    this.nearMiss = memoize((word) => {
      const bare = withoutPossessive(word);
      const found = this.nearestTerm(bare);
      return found && { ...found, meant: casedLike(found.meant, bare) + word.slice(bare.length) };
    });
  }

  /** Whether all that speaks for the word is a few uses, as a writer who cannot spell it would make. */
  mayBeRepeatedTypo(word: string): boolean {
    const own = this.evidence(withoutPossessive(word).toLowerCase());
    return own.count >= USES_OF_A_TERM && !isEstablished(own);
  }

  /**
   * Whether all answers stay the same after the document gained and lost these uses. They do for a word that stands
   * nowhere else, such as one that is half typed: every answer treats a word with one use like a word with none.
   */
  outlasts(added: readonly TermUse[], removed: readonly TermUse[]): boolean {
    const isLone = ({ spelling, count }: TermUse, most: number) =>
      count > 0 && this.evidence(spelling.toLowerCase()).count <= most;
    return removed.length <= 1 && removed.every((use) => isLone(use, 0)) && added.every((use) => isLone(use, 1));
  }

  /** Whether the document's code or a web address in it holds this spelling too, so that the prose may mean just that. */
  isNamed(word: string): boolean {
    return this.sources[0].uses(word.toLowerCase()).some((use) => use.cited || use.linked);
  }

  /** Whether code or a web address holds the word in lower case, as they do a package's or a module's name. */
  isIdentifier(word: string): boolean {
    return this.uses(word).some((use) => use.spelling === word && (use.cited || use.linked));
  }

  private isLearned(term: string): boolean {
    const own = this.evidence(term);
    return isEstablished(own) || (own.count >= USES_OF_A_TERM && !this.wordFacts.looksLikeTypo(term));
  }

  private nearestTerm(word: string): NearMiss | undefined {
    const term = word.toLowerCase();
    if (term.length < NearWordIndex.SHORTEST || isAllCapitals(word)) return undefined;
    const isRival = (other: string) => !isVariant(term, other.toLowerCase());
    const listed = this.lists.flatMap((list) => list.near(term)).find(isRival);
    const used = this.sources.flatMap((source) => source.near(term)).filter(isRival);
    if (!listed && used.length === 0) return undefined;

    const { wordFacts } = this;
    const own = this.evidence(term);
    if (own.cited || own.linked || wordFacts.dictionary.knows(word)) return undefined;
    if (wordFacts.dictionary.count(term) >= COUNT_OF_A_REAL_WORD && !wordFacts.isMisspelling(term)) return undefined;

    const [best] = used
      .filter((rival) => !wordFacts.isMisspelling(rival) && this.isLearned(rival))
      .map((rival) => ({ ...this.evidence(rival), meant: this.usualSpelling(rival) ?? rival }))
      .sort((a, b) => b.count - a.count || (a.meant < b.meant ? -1 : 1));
    if (isEstablished(own)) {
      const isRepeatedTypo =
        best && best.count >= REPEATED_TYPO_RARITY * own.count && isScrambled(term, best.meant.toLowerCase());
      return isRepeatedTypo ? { meant: best.meant, isClear: true } : undefined;
    }
    if (best && best.count >= NEAR_MISS_RARITY * Math.max(own.count, 1)) return { meant: best.meant, isClear: true };
    // On less evidence, a common word that is as near is the better guess, and the corrector will make it.
    if (word === term && wordFacts.looksLikeTypo(term)) return undefined;
    if (listed && own.count <= USES_OF_A_TERM) return { meant: listed, isClear: true };
    return best && own.count <= 1 ? { meant: best.meant, isClear: best.cited } : undefined;
  }

  private usualSpelling(term: string): string | undefined {
    return summarize(this.uses(term)).sort((a, b) => b.count - a.count || (a.spelling > b.spelling ? -1 : 1))[0]
      ?.spelling;
  }

  private evidence(term: string): Evidence {
    const uses = singularAndPlural(term).flatMap((form) => this.uses(form));
    return {
      count: countOf(uses),
      cited: uses.some((use) => use.cited),
      linked: uses.some((use) => use.linked),
      contexts: new Set(uses.flatMap((use) => use.contexts)).size,
    };
  }

  private uses(term: string): TermUse[] {
    const saved = this.sources.find((source) => source.holdsDocument)?.uses(term);
    return saved?.length ? [...saved] : this.sources.flatMap((source) => source.uses(term));
  }
}

/** Whether the evidence makes a term even of a word that looks like a typo. */
function isEstablished({ cited, linked, contexts }: Evidence): boolean {
  return cited || linked || contexts >= CONTEXTS_OF_A_LOOKALIKE;
}

/** Whether a long word has the other's letters, but for their order or a doubling. Different names rarely do. */
function isScrambled(word: string, other: string): boolean {
  const letters = (text: string) => [...text.replace(/(.)\1/g, "$1")].sort().join("");
  return word.length >= 7 && letters(word) === letters(other);
}

/** Whether two words that are one letter apart are more likely kin than a typo: tokenized, tokenizer, tokenised. */
function isVariant(a: string, b: string): boolean {
  const stem = (word: string) => word.replace(/is(?=[aei])/g, "iz").replace(/e[drs]?$/, "");
  return singularAndPlural(a).includes(b) || stem(a) === stem(b);
}

/** A term with its singular and its plural, whose uses speak for each other. */
function singularAndPlural(term: string): string[] {
  const plurals = [`${term}s`, `${term}es`, `${term.slice(0, -1)}ies`];
  return [...stems(term), ...plurals.filter((plural) => stems(plural).includes(term))];
}
