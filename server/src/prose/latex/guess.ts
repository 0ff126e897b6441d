import type { Span } from "../../text/span";
import type { Argument } from "./arguments";
import type { ArgumentRole, Mark } from "./roles";
import type { Syntax } from "./syntax";

/** How the argument of an unknown command reads. "markup" has no words of its own, only further commands or math. */
type ArgumentContent = "phrase" | "word" | "markup" | "options" | "key" | "empty";

const OPTIONS = /^\s*(?:[a-z][\w ./-]*,\s*)*[a-z][\w./-]*(?: [a-z]+){0,2}\s*=/;
const PLAIN_WORD = /^[(["'`“‘]*(?:\p{L}[\p{Ll}\p{M}]*|\p{Lu}+s?)(?:(?:-+|['’/])\p{L}+)*[\]).,;:!?"'”’]*$/u;
/** Placements and columns: "htbp", "lcc". */
const LAYOUT = /^(?:[htbpH]+|[lcrX]+)$/;
const NAMES_CODE = /(?:code|verb|tt|cmd|shell|mono)$/i;
const NAMES_DROP_CAPITAL = /drop|lettrine|initial|parstart|firstletter/i;
const NAMES_KEYS = /ref$|refs$|cite|label|url|file|path|include|input|import/i;
const NAMES_SETTINGS =
  /colou?r|style|font|image|img|graphic|fig|icon|pkg|package|class|func|var$|counter|index|idx|^set|^use/i;

/** In UTF-16 units: an argument is judged by its start. */
const SAMPLE = 400;

/** A command as it stands in the source. */
interface CommandCall extends Span {
  readonly name: string;
  readonly mark: Mark;
  readonly list: Argument[];
}

/**
 * Settles the arguments that are to be guessed, and the mark of an unknown command. `last` is the character that the
 * paragraph has before it. An argument stays "guess" where it is a macro's parameter, to be judged at each call.
 */
export function guessArguments(
  syntax: Syntax,
  call: CommandCall,
  last: string,
  inPreamble: boolean,
): Pick<CommandCall, "mark" | "list"> {
  const { source } = syntax;
  const samples = call.list.map(({ start, end }) => source.slice(start, Math.min(end, start + SAMPLE)));
  const contents = call.list.map(({ role, optional }, index) =>
    role === "guess" ? contentOf(call.name, samples[index], optional) : undefined,
  );
  // A lone command beside a word is most often the symbol that the word names: "\showsym{stat}{\stat}".
  const isKey = (index: number) =>
    contents[index] === "key" || (contents[index] === "markup" && /^\s*\\[a-zA-Z]+\s*$/.test(samples[index]));
  const amongKeys = call.list.some(({ optional }, index) => !optional && isKey(index));
  const list = call.list.map((argument, index): Argument => {
    const content = contents[index];
    if (!content || /^\s*#\d\s*$/.test(samples[index])) return argument;
    const isWord = content === "word" && !inPreamble && !(amongKeys && /^\p{Ll}/u.test(samples[index]));
    let role: ArgumentRole = content === "options" ? "options" : "skip";
    if (content === "phrase" || content === "markup" || isWord) role = "aside";
    else if (content === "key" && NAMES_CODE.test(call.name)) role = "code";
    // Whatever the command does, it sets its few words apart.
    const style = argument.style ?? (call.mark === "unknown" ? "emphasis" : undefined);
    return { ...argument, role, style, isGuessed: true };
  });
  if (call.mark !== "unknown") return { mark: call.mark, list };

  if (NAMES_DROP_CAPITAL.test(call.name) && /^\p{Lu}$/u.test(samples[0] ?? "")) {
    return { mark: "joined", list: list.map((argument) => ({ ...argument, role: "prose" })) };
  }
  const texts = list.filter(({ role, optional }) => role === "aside" && !optional);
  const follows = source.slice(call.end, Math.min(call.end + 20, syntax.paragraphEnd(call.end, source.length)));
  if (texts.length === 0) {
    // Between letters it prints a separator, and the whole is an identifier: "loan\us{}amount".
    const joins = contents.join() === "empty" && /\p{L}/u.test(last) && /^\p{L}/u.test(follows);
    if (joins) return { mark: "symbol", list };
    // Before a new sentence it stands for no word; most often it is a shorthand for `\item`.
    return { mark: last === "" && /^\s+\p{Lu}/u.test(follows) ? "none" : "placeholder", list };
  }
  const [first, second] = texts.map((text) => samples[list.indexOf(text)].trim());
  const isNote = /[\p{L}\p{N}.,;:!?]/u.test(last);
  const isHeading = last === "" && /^\p{Lu}/u.test(first) && /^\s*\p{Lu}/u.test(follows);
  if (isHeading) return { mark: "none", list: list.map((argument) => ({ ...argument, style: "heading" })) };
  if (inPreamble || isNote) return { mark: "none", list };
  // One word before another text says how that is set, unless the other is its entry in an index.
  const printed = texts[second && /^\p{Ll}+$/u.test(first) && !second.includes(first.slice(0, 3)) ? 1 : 0];
  return {
    mark: "none",
    list: list.map((argument) => (argument === printed ? { ...argument, role: "prose" } : argument)),
  };
}

function contentOf(command: string, argument: string, optional: boolean): ArgumentContent {
  const text = argument.replace(/(?<!\\)%.*\n?/g, "");
  if (argument.trim() === "") return "empty";
  if (NAMES_CODE.test(command)) return "key";
  if (OPTIONS.test(text)) return "options";
  if (/\\begin\b|\n\s*\n/.test(text) || argument.length >= SAMPLE) return "phrase";
  const tokens = text
    .replace(/\\(?:["'`^~=.]|[uvHcdbkr](?=\{))\{?\\?(\w)\}?|\\-/g, "$1")
    .replace(/(?<=\p{L})\\(?:[a-zA-Z]+\{\}|_)(?=\p{L})/gu, "_")
    .replace(/\$[^$]*\$-?|\\[a-zA-Z@]+\*?(?:\[[^\]]*\])?(?:\{[^{}\s]*\})*|\\.|[{}]/g, " ")
    .split(/[\s~]+/)
    .filter((token) => /\p{L}/u.test(token));
  if (tokens.length === 0)
    return /[\\$]/.test(text) && !/^[\s\d.-]*\\\w+(?:width|height)\s*$/.test(text) ? "markup" : "key";
  const plain = tokens.filter((token) => PLAIN_WORD.test(token));
  if (tokens.length > 1) {
    const list = tokens.every(
      (token, index) => /^[a-z]/.test(token) && (token.endsWith(",") || index === tokens.length - 1),
    );
    return plain.length * 2 >= tokens.length && !(list && optional) ? "phrase" : "key";
  }
  if (plain.length === 0 || LAYOUT.test(plain[0]) || NAMES_KEYS.test(command)) return "key";
  if (/\s/.test(text.trim())) return "phrase";
  return /^\p{Ll}/u.test(plain[0]) && (optional || NAMES_SETTINGS.test(command)) ? "key" : "word";
}

/** Whether a macro's body says something, as opposed to arranging things. */
export function holdsSentence(body: string): boolean {
  return (
    /(?<![\\\w=@-])[A-Za-z][a-z]*,?(?:\s+[a-z]+,?){2}(?![\w=])/.test(body) && !/\\\w*@|\\(?:draw|tikz|pgf)/.test(body)
  );
}
