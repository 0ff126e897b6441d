import { closest, distance } from "fastest-levenshtein";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import * as v from "valibot";
import { SETTINGS, type Setting, type Settings } from "./schema";

/** Settings as one place gives them, not yet validated. */
export interface Layer {
  /** For messages and `misprint info`: a path, "editor settings" or "command line". */
  readonly origin: string;
  readonly values: unknown;
  /** A project's layer cannot set what is the user's alone. */
  readonly fromProject?: boolean;
}

export interface ResolvedSettings {
  readonly settings: Settings;
  /** The layers that each value comes from; none for a default. */
  readonly origins: Readonly<Record<keyof Settings, readonly string[]>>;
  /** One line for each wrong setting, which names its origin and key. Such a setting has no effect. */
  readonly problems: readonly string[];
}

const KEYS = Object.keys(SETTINGS) as (keyof Settings)[];
const LONGEST_SHOWN_VALUE = 60;

/** Later layers win. Lists and tables merge. */
export function resolveSettings(layers: readonly Layer[]): ResolvedSettings {
  const settings: Record<string, unknown> = Object.fromEntries(KEYS.map((key) => [key, SETTINGS[key].default]));
  const origins = Object.fromEntries(KEYS.map((key) => [key, [] as string[]])) as Record<keyof Settings, string[]>;
  const problems: string[] = [];
  for (const layer of layers) {
    for (const [key, value] of validSettings(layer, (problem) => problems.push(`${layer.origin}: ${problem}`))) {
      const before = settings[key];
      if (typeof value !== "object") {
        settings[key] = value;
        origins[key] = [layer.origin];
      } else if (Object.keys(value).length > 0) {
        settings[key] = Array.isArray(before) ? before.concat(value) : { ...(before as object), ...value };
        origins[key].push(layer.origin);
      }
    }
  }
  return { settings: settings as unknown as Settings, origins, problems };
}

/** Reads JSON that may have comments and trailing commas. After a syntax error, what can be read still counts. */
export function parseJson(text: string): { value: unknown; problem?: string } {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return { value };
  const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
  const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
  return { value, problem: `not valid JSON in line ${line}: ${cause.toLowerCase()}` };
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The table that these keys lead to, or an empty one. */
export function tableAt(value: unknown, [key, ...rest]: readonly string[]): Record<string, unknown> {
  if (!isTable(value)) return {};
  return key === undefined ? value : tableAt(value[key], rest);
}

function* validSettings(
  { values, fromProject }: Layer,
  complain: (problem: string) => void,
): Generator<[keyof Settings, string | boolean | object]> {
  if (values === undefined || isEmpty(values)) return;
  if (!isTable(values)) return complain("the settings must be an object");
  for (const [name, value] of flatten(values)) {
    const key = KEYS.find((known) => known === name);
    if (name === "$schema" || value === undefined || value === null) continue;
    if (!key) {
      // An editor's section also holds the client's own settings, such as its tracing.
      if (fromProject || nearKey(name)) complain(`${show(name)} is not a setting${nearKey(name) ?? ""}`);
    } else if (fromProject && (SETTINGS[key] as Setting).userOnly) {
      complain(`"${key}" is ignored: only the user's own settings or a flag can set it`);
    } else {
      const valid = validPart(key, value, SETTINGS[key].schema, complain);
      if (valid !== undefined) yield [key, valid];
    }
  }
}

/** Editors send a setting with a dot in its name as a table in a table, and files may hold it either way. */
function flatten(values: Record<string, unknown>): [string, unknown][] {
  return Object.entries(values).flatMap(([name, value]): [string, unknown][] =>
    KEYS.some((key) => key.startsWith(`${name}.`)) && (isTable(value) || isEmpty(value))
      ? Object.entries(value ?? {}).map(([inner, table]) => [`${name}.${inner}`, table])
      : [[name, value]],
  );
}

function nearKey(name: string): string | undefined {
  const bare = name.slice(0, LONGEST_SHOWN_VALUE).replace(/^misprint\./, "");
  const key = closest(bare, KEYS);
  return distance(bare, key) <= 2 ? `; did you mean "${key}"?` : undefined;
}

/** One wrong entry of a list or a table does not cost the others. */
function validPart(key: string, value: unknown, schema: v.GenericSchema, complain: (problem: string) => void) {
  const passes = (name: string, part: unknown, wanted: v.GenericSchema) => {
    const [issue] = v.safeParse(wanted, part).issues ?? [];
    if (issue) complain(`${name} must be ${issue.message}, not ${show(part)}`);
    return !issue;
  };
  const { item, value: entry } = schema as { item?: v.GenericSchema; value?: v.GenericSchema };
  if ((item || entry) && isEmpty(value)) return undefined;
  if (item && Array.isArray(value)) return value.filter((part) => passes(`each entry of "${key}"`, part, item));
  if (entry && isTable(value)) {
    const valid = Object.entries(value).filter(([name, part]) => passes(`${show(name)} in "${key}"`, part, entry));
    return Object.fromEntries(valid);
  }
  // Valibot would accept a list where a table is wanted, so that case is refused here.
  return passes(`"${key}"`, value, entry ? v.never("an object") : schema) ? (value as string | boolean) : undefined;
}

/** Lua has one empty table for lists and objects, so Neovim may send either for the other. */
function isEmpty(value: unknown): boolean {
  return typeof value === "object" && Object.keys(value ?? {}).length === 0;
}

function show(value: unknown): string {
  const text = JSON.stringify(value);
  return text.length > LONGEST_SHOWN_VALUE ? `${text.slice(0, LONGEST_SHOWN_VALUE)}…` : text;
}
