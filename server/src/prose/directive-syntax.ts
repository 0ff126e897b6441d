// How our directives and other checkers' are written.

export interface DirectiveMeaning {
  readonly action:
    | "disable"
    | "enable"
    | "disable-line"
    | "disable-next-line"
    | "words"
    | "words-in-line"
    | "words-in-next-line"
    | "foreign"
    | "english";
  readonly words: readonly string[];
}

/** Every directive holds one of these, and few other texts do. */
export const HINT = /misprint:|spell|typos:|ltex:|vale\s|localwords:/i;
export const LINE_START = String.raw`^[^\p{L}\p{N}\n]{0,80}`;
/** The start of a further comment in the same line. */
const OPENER = String.raw`(?<=(?:\s#|\s//|\s%|\s--|/\*|<!--)[ \t]?)`;
/** Where cspell and codespell find theirs besides. One in quotation marks or a code span is only spoken of. */
const INSIDE = String.raw`(?<![\w"'\x60-])(?=cspell:|spell-?checker:|spell:\S)|(?<=[^\w\s"'\x60][ \t]?)(?=codespell:)`;
const WAYS = [
  String.raw`(?<tool>misprint|(?:c|code)?spell|spell-?checker|typos)::?[ \t]*(?<name>[a-z-]+)(?=(?<rest>.{0,5000}))`,
  String.raw`ltex:.{0,200}?\benabled=(?<ltex>true|false)`,
  String.raw`vale[ \t]+(?<vale>on|off)(?![ \t]*\p{L})`,
  String.raw`vale[ \t]+(?:Vale|[\w-]+\.Spelling)(?<valeWords>\[[^\]\n]*\])?[ \t]*=[ \t]*(?<valeRule>YES|NO)\b`,
  "LocalWords:(?<localWords>.*)",
].join("|");
const AT_LINE_START = new RegExp(`${LINE_START}(?:${WAYS})`, "gimu");
const ANYWHERE = new RegExp(`(?:${LINE_START}|${OPENER}|${INSIDE})(?:${WAYS})`, "gimu");
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*(?:['’.-][\p{L}\p{M}\p{N}]+)*/gu;

const NAMES: Readonly<Partial<Record<DirectiveMeaning["action"], string>>> = {
  disable: "disable off ignore-begin",
  enable: "enable on ignore-end",
  "disable-line": "disable-line ignore-line",
  "disable-next-line": "disable-next disable-next-line ignore-next-line",
  words: "word words ignore ignoreword ignorewords ignore-word ignore-words",
};
const ACTIONS = new Map(
  Object.entries(NAMES).flatMap(([action, names]) =>
    names.split(" ").map((name) => [name, action as DirectiveMeaning["action"]] as const),
  ),
);

/** What the directives in a text say about checking it, in order. */
export function meaningsIn(text: string, where: "atLineStart" | "anywhere"): DirectiveMeaning[] {
  if (!HINT.test(text)) return [];
  const matches = [...text.matchAll(where === "anywhere" ? ANYWHERE : AT_LINE_START)];
  return matches.flatMap(({ 0: whole, groups = {} }): DirectiveMeaning | [] => {
    const { tool, name, rest, ltex, vale, valeRule, valeWords, localWords } = groups;
    if (tool) return meaningOf(tool.toLowerCase(), name.toLowerCase(), rest, /:\s/.test(whole)) ?? [];
    const words = localWords ?? valeWords;
    if (words !== undefined) return { action: "words", words: words.match(WORD) ?? [] };
    return { action: /^(?:true|on|yes)$/i.test(ltex ?? vale ?? valeRule) ? "enable" : "disable", words: [] };
  });
}

function meaningOf(tool: string, name: string, rest: string, isSpaced: boolean): DirectiveMeaning | undefined {
  const action = ACTIONS.get(name);
  // "Typos: on every page" is a sentence, and so is "spell: disable the shield" about an argument named "spell".
  const mayBeSentence = /^o(?:n|ff)$/.test(name) || (isSpaced && /^(?:spell|typos)$/.test(tool) && /able$/.test(name));
  if (!action || (mayBeSentence && /^,? \p{L}/u.test(rest))) return undefined;
  if (tool === "codespell" && (name === "ignore" || name === "ignore-next-line")) {
    const words = /^\s+([\w,' ]*)/.exec(rest)?.[1].match(WORD) ?? [];
    if (name === "ignore") return { action: words.length > 0 ? "words-in-line" : "disable-line", words };
    return { action: words.length > 0 ? "words-in-next-line" : "disable-next-line", words };
  }
  const words = (action === "words" && rest.match(WORD)) || [];
  return { action: tool === "typos" && name === "ignore" && words.length === 0 ? "disable-line" : action, words };
}
