import type { Span } from "../../text/span";
import { PLACEHOLDER } from "../../text/words";
import { Lookahead } from "../lookahead";
import { Writer } from "../writer";
import { COMMANDS } from "./commands";
import { DEFINER, type Definition } from "./definitions";
import { ENVIRONMENTS, guessEnvironment } from "./environments";
import {
  type Command,
  commandFromSetting,
  type Environment,
  environmentFromSetting,
  type Parameter,
  signature,
} from "./roles";
import type { RoleTable } from "./scan";
import { Scanner } from "./scanner";
import type { LatexSettings } from "./settings";
import { Syntax } from "./syntax";

const IS_DEFINER = new RegExp(`^(?:${DEFINER})$`);
const UNKNOWN: Command = { mark: "unknown", ...signature("guess...") };
const ALIAS = /^\s*\\([a-zA-Z@]+)\*?(?:\[[^\]]*\])?\s*$/;
const MATH_DELIMITER = /^\s*(?:\\(begin|end)\{([a-zA-Z*]+)\}|\\([[\]]))\s*$/;
/** A body that works through TeX's or a package's internals may print a parameter that we see no use of. */
const INTERNALS = /\\[a-zA-Z]*@|\\[egx]?def\b|\\(?:re)?newcommand|\\[a-z]+_[a-z_]+:/;

const OPENING_QUOTE = /(?:[`"“‘«„]|\\(?:gl?qq?|flqq|og|textquote(?:dbl)?left)\b)(?:[\s{}~]|\\[a-z]+)*$/;

/** How many macros deep a definition is followed. It ends circular definitions too. */
const DEEPEST = 6;

/** The role of each name: by the settings, else by its definition, else by our tables. */
export class Macros implements RoleTable {
  private readonly commands = new Map<string, Command>();
  private readonly environments = new Map<string, Environment>();
  private readonly inner: Macros | undefined;
  readonly otherShortVerbs?: RegExp;

  /** Each depth has a table of its own, so that no role depends on which was asked for first. */
  private constructor(
    private readonly settings: LatexSettings,
    private readonly definitions: ReadonlyMap<string, Definition>,
    depth: number,
  ) {
    this.inner = depth < DEEPEST ? new Macros(settings, definitions, depth + 1) : undefined;
    const marks =
      depth > 0
        ? []
        : [...definitions.values()].filter(({ kind, name }) => kind === "delimiter" && /^[^\w|]$/.test(name));
    const pairs = marks.map(({ name }) => `(?<![\\\\{])\\${name}.{1,500}?\\${name}`);
    if (pairs.length > 0) this.otherShortVerbs = new RegExp(pairs.join("|"), "g");
  }

  static of(settings: LatexSettings, definitions: readonly Definition[]): Macros {
    return new Macros(settings, new Map(definitions.map((one) => [`${one.kind} ${one.name}`, one])), 0);
  }

  get barsAreVerbatim(): boolean {
    return this.definitions.has("delimiter |");
  }

  command(name: string): Command {
    let command = this.commands.get(name);
    if (!command) {
      const setting = own(this.settings.commands, name) ?? own(this.settings.commands, `\\${name}`);
      const known = IS_DEFINER.test(name) ? { mark: "definition" as const, parameters: [] } : COMMANDS.get(name);
      const definition = this.definition("command", name, known);
      command = setting
        ? commandFromSetting(setting)
        : (definition && this.inner?.learnCommand(definition)) || known || UNKNOWN;
      this.commands.set(name, command);
    }
    return command;
  }

  environment(name: string): Environment {
    let environment = this.environments.get(name);
    if (!environment) {
      const plain = name.replace(/\*$/, "");
      const setting = own(this.settings.environments, name) ?? own(this.settings.environments, plain);
      const known = ENVIRONMENTS.get(name) ?? ENVIRONMENTS.get(plain);
      const definition = this.definition("environment", name, known);
      environment = setting
        ? environmentFromSetting(setting)
        : (definition && this.inner?.learnEnvironment(definition)) || known || guessEnvironment(plain);
      this.environments.set(name, environment);
    }
    return environment;
  }

  /** A class that defines `\section`, or an author who restyles it, leaves it a heading. */
  private definition(kind: Definition["kind"], name: string, known: object | undefined): Definition | undefined {
    const definition = this.definitions.get(`${kind} ${name}`);
    return known && (!definition?.fresh || INTERNALS.test(definition.body)) ? undefined : definition;
  }

  private learnCommand(definition: Definition): Command {
    const { body, optional } = definition;
    if (optional.length === 0) {
      const alias = ALIAS.exec(body);
      if (alias) return this.command(alias[1]);
      const [, side, name, bracket] = MATH_DELIMITER.exec(body) ?? [];
      if (bracket || (name && this.environment(name).body === "math")) {
        return { mark: side === "begin" || bracket === "[" ? "mathOpener" : "mathCloser", parameters: [] };
      }
      if (INTERNALS.test(body)) return UNKNOWN;
    }
    const { parameters, printed, breaks, language, isUncertain } = this.tryOut(definition);
    if (language && optional.length === 0) return { mark: "languageSwitch", parameters, text: language };
    const inline = parameters.filter(({ role }) => role === "prose" || role === "quote" || role === "guess");
    const text = printed.trim();
    if (/[[(]sic[.!]?[\])]$/i.test(text)) return { mark: "sic", parameters };
    if (!breaks && inline.length === 1 && text.replace(/[\p{P}\s]/gu, "") === PLACEHOLDER) {
      if (!parameters.some(({ role }) => role === "guess")) return { mark: "none", parameters };
    }
    if (
      !breaks &&
      inline.length === 2 &&
      text === PLACEHOLDER.repeat(2) &&
      inline.every(({ role }) => role === "prose")
    )
      return { mark: "joined", parameters };
    if (inline.length > 0 && inline.every(({ role }) => role === "guess") && !breaks)
      return { mark: "unknown", parameters };
    const apart = parameters.map((one) =>
      one.role === "prose" || one.role === "quote" ? { ...one, role: "aside" as const } : one,
    );
    if (/^\s*\\item\b/.test(body)) return { mark: "item", parameters: apart };
    if (breaks) return { mark: "break", parameters: apart };
    if (optional.length === 0 && /^\p{P}$/u.test(text)) return { mark: "symbol", parameters, text };
    const isOpaque = isUncertain && optional.length === 0 && !/\p{L}/u.test(text);
    return { mark: text ? "placeholder" : printed ? "space" : "none", parameters: apart, isOpaque };
  }

  private learnEnvironment(definition: Definition): Environment {
    const { body, name } = definition;
    const { parameters: all, language, isUncertain } = this.tryOut(definition);
    const parameters = all.map((one) =>
      one.role === "prose" || one.role === "quote" ? { ...one, role: "aside" as const } : one,
    );
    const opened = /\\end\{otherlanguage/.test(body)
      ? undefined
      : /\\begin\{otherlanguage\*?\}\{([a-z]+)\}/i.exec(body)?.[1];
    for (const [, begun, bare] of body.matchAll(/\\begin\{([^{}]+)\}|\\([a-zA-Z]+)(?![a-zA-Z{])/g)) {
      const inner = begun ? this.environment(begun) : ENVIRONMENTS.get(bare);
      if (!inner || body.includes(`\\end{${begun}}`) || inner.body === "inline") continue;
      // The arguments that the inner environment still lacks follow this one's `\begin`.
      if (inner.body !== "prose" || body.trimEnd().endsWith(`{${begun}}`)) {
        return {
          ...inner,
          isGuessed: inner.isGuessed || isUncertain,
          language: language ?? opened ?? inner.language,
          parameters: [...parameters, ...inner.parameters],
        };
      }
    }
    if (/\\\[(?![\s\S]*\\\])|^[^$]*\$\$?[^$]*$/.test(body)) return { body: "math", parameters };
    return {
      body: INTERNALS.test(body) ? guessEnvironment(name).body : "prose",
      parameters,
      language: language ?? opened,
      isGuessed: isUncertain,
    };
  }

  /** Reads a definition's body as text, to see what it prints and where its parameters end up. */
  private tryOut({ body, optional }: Definition) {
    const source = `${body} `;
    const out = new Writer(source, 0);
    const scanner = new Scanner(new Syntax(new Lookahead(source)), this, out);
    out.symbol("|", 0, 0);
    scanner.scan(0, body.length);
    const languages = out.directives.filter(({ extent }) => extent === "span");
    const breaks = !out.open.startsWith("|");
    const isGuessedAt = (at: number) => out.guessed.some(({ start, end }) => start <= at && at < end);
    const parameters = optional.map((isOptional, index): Parameter => {
      const unseen = INTERNALS.test(body) && body.includes(`#${index + 1}`) ? "guess" : "skip";
      const use = scanner.parameters.get(index + 1);
      if (!use) return { optional: isOptional, role: unseen };
      const around = ({ start, end }: Span) => start <= use.at && use.at < end;
      const setApart = out.setApart.filter(around).map(({ as }) => as);
      const isQuoted =
        setApart.includes("quotation") || out.blockQuotations.some(around) || OPENING_QUOTE.test(body.slice(0, use.at));
      const style = isQuoted ? "quotation" : (use.style ?? setApart.at(0));
      // A parameter that is also a label, a path or an entry of the index has to keep its spelling.
      const isGuessed = Array.from(body.matchAll(new RegExp(`#${index + 1}`, "g"))).some(
        ({ index: at }) => INTERNALS.test(body) || !scanner.printedParameters.has(at) || isGuessedAt(at),
      );
      return { optional: isOptional, role: use.role, style, isGuessed, language: languages.findLast(around)?.action };
    });
    // Only a switch outside every group reaches the space after the body.
    const lasting = languages.findLast(({ end }) => end === body.length + 1);
    const isUncertain =
      scanner.unknown.wasSeen || INTERNALS.test(body) || out.guessed.some(({ end }) => end >= body.length);
    return { parameters, printed: out.open.slice(1), breaks, language: lasting?.action, isUncertain };
  }
}

function own<T>(table: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
