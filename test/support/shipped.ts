import { fileURLToPath } from "node:url";
import { createRuntime } from "../../server/src/runtime/onnx";
import { Lexicon } from "../../server/src/spelling/lexicon";
import { resolveModels } from "../../server/src/spelling/manifest";
import { createSpeller } from "../../server/src/spelling/models";

const models = resolveModels([fileURLToPath(new URL("../../models", import.meta.url))]);

/** The real models in this process, as options for a `Checker` or for `makeWorkspace`. */
export const shippedModels = {
  models,
  speller: createSpeller(models, createRuntime()),
  dictionary: Lexicon.open(models.lexicon),
};
