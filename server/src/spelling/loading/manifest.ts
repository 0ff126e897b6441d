// Reads the manifest.json of one model folder. docs/model-folders.md describes the format.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as v from "valibot";
import { ModelError } from "../model-error";
import { scorerWeights } from "../scorer/schema";

/** Format 2 adds the key `packs` and the role `screen`. */
const FORMAT = 2;

const graphInput = v.picklist([
  "tokens",
  "token_bounds",
  "word_features",
  "letters",
  "letter_bounds",
  "spacing",
  "repaired_bounds",
  "repaired_features",
]);
/** Whether a decoder reads and writes a wrong word alone, or the whole passage. */
const decoderScope = v.picklist(["word", "sequence"]);
const fileName = v.pipe(
  v.string(),
  v.check((name) => basename(name) === name),
);
const listing = v.object({ files: v.record(v.string(), v.object({ bytes: v.number(), sha256: v.string() })) });
/** The slope and the offset that turn a network's logit into that of a confidence. */
const calibration = v.tuple([v.number(), v.number()]);

/** The schemas of a folder's roles. They turn file names into absolute paths. */
function schemasOf(folder: string, files: v.InferOutput<typeof listing>["files"]) {
  const path = v.pipe(
    fileName,
    v.transform((name) => join(folder, name)),
  );
  const file = v.pipe(
    fileName,
    v.check((name) => Object.hasOwn(files, name)),
    v.transform((name) => ({ ...files[name], path: join(folder, name) })),
  );
  const graph = v.object({ cpu: path, gpu: v.optional(path) });
  const model = { name: v.string(), lexicon: path, graph, files: v.array(file) };
  const detector = {
    calibration: v.object({ nonword: calibration, context: calibration, whitespace: calibration }),
    /** Given where the graph has the output `grammar`. The small words are in the order of that output. */
    grammar: v.optional(
      v.object({
        smallWords: v.array(v.string()),
        calibration: v.object({ form: calibration, needless: calibration, missing: calibration }),
      }),
    ),
    thresholds: v.object({ low: v.number(), normal: v.number(), high: v.number() }),
  };
  /** The shipped kind, which ranks the lexicon's candidates. */
  const ranker = { ...model, kind: v.literal("ranker"), tokenizer: path, packs: v.optional(v.boolean(), false) };
  /** Any other network of the thesis. It names what its graph reads. */
  const family = (inputs: unknown) => ({
    ...model,
    kind: v.literal("family"),
    inputs: v.array(graphInput),
    tokenizer: String(inputs).includes("token") ? path : v.optional(path),
    /** The whitespace model that the `repaired_` inputs follow. */
    backbone: String(inputs).includes("repaired") ? graph : v.optional(graph),
  });
  const byKind = <Ranker extends v.ObjectEntries, Family extends v.ObjectEntries>(ofRanker: Ranker, ofFamily: Family) =>
    v.pipe(
      v.looseObject({ inputs: v.optional(v.unknown()) }),
      v.transform((role): unknown => ({ ...role, kind: role.inputs ? "family" : "ranker" })),
      v.lazy((role) => {
        const { inputs } = role as { inputs?: unknown };
        return inputs ? v.object({ ...family(inputs), ...ofFamily }) : v.object({ ...ranker, ...ofRanker });
      }),
    );
  const roles = v.object({
    detector: v.optional(byKind(detector, detector)),
    corrector: v.optional(
      byKind({ decoder: graph, phrases: v.optional(path) }, { decoder: graph, scope: decoderScope }),
    ),
    whitespace: v.optional(v.object(model)),
    scorer: v.optional(v.object({ name: v.string(), phrases: path, scores: scorerWeights, files: v.array(file) })),
    judge: v.optional(v.object({ name: v.string(), tokenizer: path, graph, files: v.array(file) })),
    screen: v.optional(
      v.object({
        ...ranker,
        kind: v.optional(ranker.kind, "ranker"),
        /** The logits from which a word is doubted. `nonword` replaces `wrong` for a word that the lexicon lacks. */
        thresholds: v.object({
          wrong: v.number(),
          nonword: v.optional(v.number()),
          form: v.number(),
          needless: v.number(),
          missing: v.number(),
        }),
      }),
    ),
  });
  return v.object({ roles });
}

type ParsedRoles = Required<v.InferOutput<ReturnType<typeof schemasOf>>["roles"]>;
/** The models of a folder, by role. Paths are absolute. */
export type Roles = { readonly [Role in keyof ParsedRoles]: ParsedRoles[Role] & { readonly folder: string } };
export type Model = Roles["whitespace"];
export type ModelFile = Model["files"][number];
export type DetectorModel = Roles["detector"];
export type RankerModel = Extract<Roles["detector" | "corrector" | "screen"], { kind: "ranker" }>;
export type ScreenModel = Roles["screen"];
export type FamilyModel = Extract<Roles["detector" | "corrector"], { kind: "family" }>;
export type GraphInput = v.InferOutput<typeof graphInput>;
export type DecoderScope = v.InferOutput<typeof decoderScope>;

/** Throws a `ModelError` that names the manifest and what is wrong with it. */
export function readRoles(folder: string): Partial<Roles> {
  const path = join(folder, "manifest.json");
  try {
    const manifest = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (manifest.format > FORMAT) {
      throw new ModelError(
        `${path} is in a newer format (${manifest.format}) than this Misprint reads (${FORMAT}); update Misprint`,
      );
    }
    if (!Number.isInteger(manifest.format) || manifest.format < 1) throw new Error('it has no "format"');
    const roles = Object.entries(v.parse(schemasOf(folder, v.parse(listing, manifest).files), manifest).roles);
    if (roles.length === 0) throw new Error("it names no model");
    return Object.fromEntries(roles.map(([role, model]) => [role, { ...model, folder }]));
  } catch (error) {
    if (error instanceof ModelError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") throw new ModelError(`The model manifest ${path} is missing`);
    const cause = error instanceof v.ValiError ? `"${v.getDotPath(error.issues[0])}" is missing or wrong` : message;
    throw new ModelError(`The model manifest ${path} is damaged: ${cause.replace(/\s+/g, " ")}`);
  }
}
