import type { Dictionary } from "../../spelling/dictionary";
import { casedLike } from "../../text/casing";
import { isSpelled } from "../../text/words";
import { memoize } from "../cache/memo";
import { withoutPossessive } from "./word-shapes";

export const DIALECTS = ["any", "us", "gb", "ca", "au"] as const;
export type DialectSetting = (typeof DIALECTS)[number];
type Dialect = Exclude<DialectSetting, "any">;

/** British and American spellings of the same part of a word. The dictionaries say where a swap gives a word. */
const SWAPS = `our/or ise/ize isi/izi isa/iza yse/yze ysi/yzi ysa/yza tre/ter bre/ber gre/ger vre/ver chre/cher
  tred/tered bred/bered tring/tering ence/ense ogue/og ogued/oged oguing/oging amme/am ll/l l/ll ae/e oe/e
  aeroplane/airplane ageing/aging aluminium/aluminum artefact/artifact cheque/check cosi/cozi cosy/cozy dgement/dgment
  draught/draft grey/gray jewellery/jewelry kerb/curb manoeuvre/maneuver manoeuvred/maneuvered manoeuvr/maneuver
  moul/mol moustache/mustache plough/plow practis/practic pyjama/pajama sceptic/skeptic speciality/specialty
  specialities/specialties storey/story storeys/stories sulph/sulf chequer/checker liquorice/licorice omelette/omelet mollusc/mollusk
  kidnapp/kidnap worshipp/worship aerofoil/airfoil rouble/ruble tyre/tire`
  .split(/\s+/)
  .map((pair) => pair.split("/") as [string, string])
  .flatMap(([british, american]): [string, string][] => [
    [british, american],
    [american, british],
  ]);

/** The American list tolerates some British spellings (travelled, theatre, grey) beside its own. */
const AMERICAN: readonly (readonly [RegExp, string])[] = [
  [/ll(?=ed|ing|er|or|ous)/, "l"],
  [/(?<=[bt])re(?=s?$)/, "er"],
  [/(?<!glam)our/, "or"],
];
const BRITISH =
  /^(?:appal|distil|enrol|fulfil|instal|programme)(?:s|ments?)?$|^(?:cosy|grey(?!h)|haem|ageing)|aemi|aesthesi|artefact|judgement|licence|ilful|paedi|plough|practis|pretence|smoulder|storey/;

const IZE = /iz(?=[aei])/g;

/** Which dialects accept a spelling, and how the others spell the word. */
export class Dialects {
  private readonly counterparts = new Map<Dialect, (word: string) => string | undefined>();

  constructor(private readonly dictionary: Dictionary) {}

  /** The word as the dialect spells it, where that differs. */
  respell(word: string, dialect: DialectSetting): string | undefined {
    if (dialect === "any") return undefined;
    let counterpart = this.counterparts.get(dialect);
    if (!counterpart) {
      counterpart = memoize((word) => {
        const bare = withoutPossessive(word);
        const other = isSpelled(bare) ? this.counterpart(bare.toLowerCase(), dialect) : undefined;
        return other && casedLike(other, bare) + word.slice(bare.length);
      });
      this.counterparts.set(dialect, counterpart);
    }
    return counterpart(word);
  }

  private counterpart(word: string, dialect: Dialect): string | undefined {
    if (this.accepts(word, dialect) || !(this.accepts(word, "us") || this.accepts(word, "gb"))) return undefined;
    const once = swaps(word);
    // A word that all dialects share may be another word altogether (filet, fillet), so it is the last resort.
    const best = (candidates: string[]) => {
      const accepted = candidates.filter((other) => this.accepts(other, dialect));
      return accepted.find((other) => this.dictionary.dialects(other).length < 3) ?? accepted[0];
    };
    return best(once) ?? best(once.flatMap(swaps));
  }

  accepts(word: string, dialect: Dialect): boolean {
    const listed = (form: string, list: "us" | "gb" | "ca") => this.dictionary.dialects(form).includes(list);
    if (dialect === "ca") return listed(word, "ca");
    if (dialect === "us") {
      const american = AMERICAN.reduce((form, [british, own]) => form.replace(british, own), word);
      const isTolerated =
        BRITISH.test(word) || (american !== word && listed(american, "us") && !listed(american, "gb"));
      return listed(word, "us") && !isTolerated;
    }
    const withIse = word.replace(IZE, "is");
    const hasIseForm = withIse !== word && listed(withIse, "gb");
    // In a short word the letters are no suffix: "prize" and "prise" are two words.
    if (dialect === "au" && hasIseForm && word.search(IZE) > 2) return false;
    return listed(word, "gb") || (dialect === "gb" && hasIseForm);
  }
}

function swaps(word: string): string[] {
  const found: string[] = [];
  for (const [from, to] of SWAPS) {
    for (let at = word.indexOf(from); at >= 0; at = word.indexOf(from, at + 1)) {
      found.push(word.slice(0, at) + to + word.slice(at + from.length));
    }
  }
  return found;
}
