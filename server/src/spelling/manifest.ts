import { createHash, subtle } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Graph } from "./runtime";
import type { Doubt, Sensitivity } from "./speller";

const FORMAT = 1;
const INPUTS = [
  "tokens",
  "token_bounds",
  "word_features",
  "letters",
  "letter_bounds",
  "spacing",
  "repaired_bounds",
  "repaired_features",
] as const;
const SCOPES = ["word", "sequence"] as const;

export type Input = (typeof INPUTS)[number];
/** A decoder reads and writes a wrong word alone, or the whole passage. */
export type Scope = (typeof SCOPES)[number];

/** A model that is missing, damaged or too new. The message is one line. */
export class ModelError extends Error {}

interface ModelFile {
  readonly path: string;
  readonly bytes: number;
  readonly sha256: string;
}

/** One role of a model folder. Paths are absolute. */
export interface Model {
  readonly folder: string;
  readonly name: string;
  readonly files: readonly ModelFile[];
  readonly lexicon: string;
  readonly graph: Graph;
}

export interface EncoderModel extends Model {
  /** What its graph reads. A model that names nothing ranks the lexicon's candidates, and has a tokenizer. */
  readonly inputs?: readonly Input[];
  readonly tokenizer?: string;
  /** The whitespace model that the `repaired_` inputs follow. */
  readonly backbone?: Graph;
}

export interface DetectorModel extends EncoderModel {
  /** The slope and offset that turn a logit into that of a confidence. */
  readonly calibration: Readonly<Record<Doubt["kind"], readonly number[]>>;
  readonly thresholds: Readonly<Record<Sensitivity, number>>;
}

export interface CorrectorModel extends EncoderModel {
  readonly decoder: Graph;
  /** Counts of runs of words. */
  readonly phrases?: string;
  /** Given where there are `inputs`. */
  readonly scope?: Scope;
}

export interface ModelSet {
  /** Changes whenever an answer of the models may. */
  readonly fingerprint: string;
  readonly thresholds: Readonly<Record<Sensitivity, number>>;
  /** The detector's lexicon. */
  readonly lexicon: string;
  readonly roles: { readonly detector: DetectorModel; readonly corrector: CorrectorModel; readonly whitespace: Model };
}

/** The last folder wins for each role. Only the files' sizes are checked here; `verify` reads them. */
export function resolveModels(folders: readonly string[]): ModelSet {
  const found: Partial<ModelSet["roles"]> = Object.assign({}, ...folders.map((folder) => readRoles(resolve(folder))));
  const { detector, corrector, whitespace } = found;
  if (!detector || !corrector || !whitespace) {
    const role = !detector ? "detector" : !corrector ? "corrector" : "whitespace";
    throw new ModelError(`There is no ${role} model in ${folders.join(", ")}`);
  }
  const roles = { detector, corrector, whitespace };
  for (const file of Object.values(roles).flatMap((model) => model.files)) {
    const size = statSync(file.path, { throwIfNoEntry: false })?.size;
    if (size === undefined) throw new ModelError(`The model file ${file.path} is missing`);
    if (size !== file.bytes) throw new ModelError(`The model file ${file.path} is damaged: its size is wrong`);
  }
  const contents = Object.values(roles).map((model) => model.files.map((file) => file.sha256));
  const identity = JSON.stringify([contents, detector.calibration, detector.thresholds]);
  const fingerprint = createHash("sha256").update(identity).digest("hex").slice(0, 16);
  return { fingerprint, thresholds: detector.thresholds, lexicon: detector.lexicon, roles };
}

/** Sums on another thread. */
export async function verify({ path, sha256 }: ModelFile): Promise<void> {
  let sum: ArrayBuffer;
  try {
    sum = await subtle.digest("SHA-256", readFileSync(path));
  } catch (error) {
    throw new ModelError(`The model file ${path} cannot be read: ${(error as Error).message}`);
  }
  if (Buffer.from(sum).toString("hex") !== sha256)
    throw new ModelError(`The model file ${path} is damaged: its checksum is wrong`);
}

function readRoles(folder: string): Partial<ModelSet["roles"]> {
  const path = join(folder, "manifest.json");
  try {
    const manifest = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (manifest.format > FORMAT) {
      throw new ModelError(
        `${path} is in a newer format (${manifest.format}) than this Misprint reads (${FORMAT}); update Misprint`,
      );
    }
    if (manifest.format !== FORMAT) throw new Error('it has no "format"');
    const roles = parseRoles(folder, manifest);
    if (Object.keys(roles).length === 0) throw new Error("it names no model");
    return roles;
  } catch (error) {
    if (error instanceof ModelError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") throw new ModelError(`The model manifest ${path} is missing`);
    throw new ModelError(`The model manifest ${path} is damaged: ${message.replace(/\s+/g, " ")}`);
  }
}

function parseRoles(folder: string, manifest: unknown): Partial<ModelSet["roles"]> {
  const at = (...keys: string[]) =>
    keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], manifest);
  const need = <T>(valid: (value: unknown) => value is T, ...keys: string[]): T => {
    const value = at(...keys);
    if (!valid(value)) throw new Error(`"${keys.join(".")}" is missing or wrong`);
    return value;
  };
  const file = (...keys: string[]) => join(folder, need(isFileName, "roles", ...keys));
  const graph = (...keys: string[]): Graph => ({
    cpu: file(...keys, "cpu"),
    gpu: at("roles", ...keys, "gpu") ? file(...keys, "gpu") : undefined,
  });
  const model = (role: string): Model => ({
    folder,
    name: need(isText, "roles", role, "name"),
    lexicon: file(role, "lexicon"),
    graph: graph(role, "graph"),
    files: need(listOf(isFileName), "roles", role, "files").map((name) => ({
      path: join(folder, name),
      bytes: need(isNumber, "files", name, "bytes"),
      sha256: need(isText, "files", name, "sha256"),
    })),
  });
  const encoder = (role: string): EncoderModel => {
    const inputs = at("roles", role, "inputs") ? need(listOf(oneOf(INPUTS)), "roles", role, "inputs") : undefined;
    const reads = (kind: string) => inputs?.some((input) => input.startsWith(kind));
    return {
      ...model(role),
      inputs,
      tokenizer: !inputs || reads("token") ? file(role, "tokenizer") : undefined,
      backbone: reads("repaired") ? graph(role, "backbone") : undefined,
    };
  };
  const line = (kind: string) => need(listOf(isNumber), "roles", "detector", "calibration", kind);
  const threshold = (sensitivity: string) => need(isNumber, "roles", "detector", "thresholds", sensitivity);
  const readers = {
    detector: (): DetectorModel => ({
      ...encoder("detector"),
      calibration: { nonword: line("nonword"), context: line("context"), whitespace: line("whitespace") },
      thresholds: { low: threshold("low"), normal: threshold("normal"), high: threshold("high") },
    }),
    corrector: (): CorrectorModel => ({
      ...encoder("corrector"),
      decoder: graph("corrector", "decoder"),
      phrases: at("roles", "corrector", "phrases") ? file("corrector", "phrases") : undefined,
      scope: at("roles", "corrector", "inputs") ? need(oneOf(SCOPES), "roles", "corrector", "scope") : undefined,
    }),
    whitespace: () => model("whitespace"),
  };
  return Object.fromEntries(
    Object.entries(readers).flatMap(([role, read]) => (at("roles", role) ? [[role, read()]] : [])),
  );
}

const isText = (value: unknown): value is string => typeof value === "string";
const isNumber = (value: unknown): value is number => typeof value === "number";
const isFileName = (value: unknown): value is string => isText(value) && basename(value) === value;

function oneOf<T>(values: readonly T[]): (value: unknown) => value is T {
  return (value): value is T => values.includes(value as T);
}

function listOf<T>(valid: (value: unknown) => value is T): (value: unknown) => value is T[] {
  return (value): value is T[] => Array.isArray(value) && value.every(valid);
}
