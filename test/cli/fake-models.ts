// Takes the place of the manifest, the lexicon and the models in the bundles that the tests run.
import { appendFileSync, existsSync } from "node:fs";
import type { LocalSpeller } from "../../server/src/spelling/create-speller";
import { FAKE_MODELS, FakeSpeller, fakeDictionary } from "../support/fakes";

export class ModelError extends Error {}

export const Lexicon = { open: () => fakeDictionary };

export function resolveModels(folders: readonly string[]) {
  const missing = folders.slice(1).find((folder) => !existsSync(folder));
  if (missing) throw new ModelError(`There is no model folder ${missing}`);
  const role = { name: "fake", folder: folders.at(-1) };
  return { ...FAKE_MODELS, hasJudge: true, lexicon: "", roles: { detector: role, corrector: role, whitespace: role } };
}

export function createSpeller(): LocalSpeller {
  const speller = new FakeSpeller();
  speller.before = (call) => {
    appendFileSync(process.env.MODEL_CALLS as string, `${JSON.stringify(call)}\n`);
    if (call.paragraph.includes("damaged")) throw new ModelError("The detector is damaged");
  };
  const detectAll: LocalSpeller["detectAll"] = (paragraphs, job) =>
    Promise.all(paragraphs.map((paragraph) => speller.detect(paragraph, job)));
  return Object.assign(speller, { detectAll });
}
