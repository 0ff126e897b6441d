import type { ParagraphRole } from "../paragraph";
import type { Role, RoleSetting } from "./settings";

/**
 * What an argument holds.
 * - prose, quote: part of the sentence around it. aside: paragraphs of its own.
 * - skip: a key, a length, a path. setup: code that may run over paragraphs.
 * - options: key=value pairs, of which titles and descriptions are prose.
 * - math: skipped, but for its `\text`. code: skipped, and evidence for the project's terms.
 * - verbatim: code in which % is no comment, between braces or any other delimiter.
 * - language: the name of the language of the whole command or environment.
 * - guess: prose if it reads as prose.
 */
export type ArgumentRole =
  "prose" | "quote" | "aside" | "skip" | "setup" | "options" | "math" | "code" | "verbatim" | "language" | "guess";

/** How an argument's text is set. */
export type ArgumentStyle = "emphasis" | "quotation" | ParagraphRole;

export interface Parameter {
  readonly role: ArgumentRole;
  readonly optional: boolean;
  readonly style?: ArgumentStyle;
  /** The language of its text, where the command fixes one. */
  readonly language?: string;
  /** Whether its text may be more than prose, such as a key. */
  readonly isGuessed?: boolean;
}

/**
 * What a command leaves in the sentence, or the special syntax that it starts. The arguments of a "joined" one are parts
 * of one word, and a "breakpoint" may stand inside a word.
 */
export type Mark =
  | "none"
  | "space"
  | "break"
  | "placeholder"
  | "symbol"
  | "accent"
  | "unknown"
  | "newline"
  | "begin"
  | "end"
  | "mathOpener"
  | "mathCloser"
  | "definition"
  | "falseBranch"
  | "languageSwitch"
  | "item"
  | "joined"
  | "breakpoint"
  | "sic"
  | "emphasis"
  | "commandName"
  | "typewriter"
  | "input"
  | "preamble";

export interface Command {
  readonly mark: Mark;
  /** Optional arguments that are not listed are read as options. */
  readonly parameters: readonly Parameter[];
  /** The role of all further arguments. */
  readonly rest?: ArgumentRole;
  /** A symbol's text, an accent's combining character, or the language that it switches to. */
  readonly text?: string;
  /** Whether its definition holds unknown commands and no words, so that it says nothing of what it does. */
  readonly isOpaque?: boolean;
}

/** inline: prose that does not start a paragraph. picture: skipped, but for its labels. */
export type Body = "prose" | "inline" | "quote" | "math" | "picture" | "code" | "skip";

export interface Environment extends Pick<Command, "parameters" | "rest"> {
  readonly body: Body;
  /** The language of its body, where its name or definition fixes one. */
  readonly language?: string;
  /** Whether its body may be something else than prose, such as code. */
  readonly isGuessed?: boolean;
}

/**
 * Reads "[aside] skip prose:emphasis": an optional argument and two in braces, the last with a style. "guess..." stands
 * for any number.
 */
export function signature(roles: string): Pick<Command, "parameters" | "rest"> {
  const words = roles.split(" ").filter(Boolean);
  const rest = words.at(-1)?.endsWith("...") ? (words.pop()?.slice(0, -3) as ArgumentRole) : undefined;
  const parameters = words.map((word) => {
    const [role, style] = word.replace(/[[\]]/g, "").split(":") as [ArgumentRole, ArgumentStyle?];
    return { role, style, optional: word[0] === "[" };
  });
  return { parameters, rest };
}

const argumentOf = (role: Role): ArgumentRole => (role === "placeholder" ? "skip" : role);

export function commandFromSetting(setting: RoleSetting): Command {
  const roles = [setting].flat();
  const mark = roles.includes("placeholder") || roles.includes("math") ? "placeholder" : "none";
  return { mark, ...signature(roles.map(argumentOf).join(" ") + (typeof setting === "string" ? "..." : "")) };
}

export function environmentFromSetting(setting: RoleSetting): Environment {
  const roles = [setting].flat();
  const body = roles.pop() ?? "prose";
  const parameters = roles.map((role) => (role === "prose" ? "aside" : argumentOf(role))).join(" ");
  return {
    body: body === "placeholder" ? "picture" : body,
    ...signature(setting === "prose" ? "guess..." : parameters),
  };
}
