// Which language a name stands for, and which stretches of a source are declared to be in another than English.

import type { Span } from "../text/span";

const ENGLISH =
  /^(?:en(?:g)?(?:[-_.]|$)|(?:us|uk)?english|american|british|canadian|australian|newzealand|(?:auto|default)$|$)/i;

/** By the names that babel and polyglossia give them. */
export const OTHER_LANGUAGES = `acadian afrikaans albanian amharic arabic armenian asturian austrian bahasa basque
  belarusian bengali bosnian brazil brazilian breton bulgarian canadien catalan chinese coptic croatian czech danish dutch
  esperanto estonian farsi finnish francais french frenchb friulian galician georgian german germanb greek gujarati hebrew
  hindi hungarian icelandic indonesian interlingua irish italian japanese kannada kazakh khmer korean kurdish kurmanji lao
  latin latvian lithuanian macedonian magyar malay malayalam marathi mexican mongolian naustrian ngerman ngermanb norsk
  norwegian nswissgerman nynorsk occitan persian polish polutonikogreek portuges portuguese punjabi romanian romansh
  russian sanskrit scottish serbian serbianc slovak slovene slovenian spanish swahili swedish swissgerman syriac tamil
  telugu thai tibetan turkish turkmen ukrainian urdu uyghur vietnamese welsh`.split(/\s+/);

const OWN_NAMES = /^(?:deutsch|español|français|italiano|nederlands|polski|português|svenska|\P{ASCII}+)$/iu;
/** The tags of small languages that far more often name a programming language. */
const PROGRAMMING = /^(?:ts|sh|lua|ada|awk|bat|asm|csv|tex)$/i;
let tagNames: Intl.DisplayNames | undefined;

/** Whether a language tag, or babel's name for a language, stands for English or leaves the language open. */
export function isEnglishName(name: string): boolean {
  return ENGLISH.test(name.trim());
}

/** Whether it names a language that people speak, where "python" or "a4paper" may stand as well. */
export function isLanguageName(name: string): boolean {
  if (isEnglishName(name)) return !/^(?:auto|default|)$/i.test(name);
  if (OTHER_LANGUAGES.includes(name.toLowerCase()) || OWN_NAMES.test(name.normalize())) return true;
  const tag = /^[a-z]{2,3}(?=$|[-_][\w-]+$)/i.exec(name)?.[0];
  if (!tag || PROGRAMMING.test(name)) return false;
  tagNames ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  return tagNames.of(tag) !== undefined;
}

/** Where a declared language holds: from its markup on, in its own span, or wherever no other declaration does. */
export type LanguageExtent = "onward" | "span" | "document";

export interface LanguageDeclaration extends Span {
  readonly english: boolean;
  readonly extent: LanguageExtent;
}

/** The innermost declaration counts, and a switch inside a span ends with it. The result is in order. */
export function foreignSpans(declarations: readonly LanguageDeclaration[], length: number): Span[] {
  const whole = declarations.findLast(({ extent }) => extent === "document");
  const open = [{ english: whole?.english ?? true, end: Infinity }];
  const spans: Span[] = [];
  let position = 0;
  const advance = (to: number) => {
    for (let inner = open[open.length - 1]; ; inner = open[open.length - 1]) {
      const end = Math.min(inner.end, to);
      if (!inner.english && position < end) spans.push({ start: position, end });
      position = Math.max(position, end);
      if (inner.end > to) return inner;
      open.pop();
    }
  };
  for (const { english, extent, start, end } of declarations.toSorted((a, b) => a.start - b.start)) {
    const inner = advance(start);
    if (extent === "span") open.push({ english, end });
    else if (extent === "onward") inner.english = english;
  }
  advance(length);
  return spans;
}
