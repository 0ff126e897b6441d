import { fileURLToPath } from "node:url";
import { createRuntime } from "../../server/src/runtime/onnx";
import { createSpeller } from "../../server/src/spelling/create-speller";
import { Lexicon } from "../../server/src/spelling/lexicon/lexicon";
import { resolveModels } from "../../server/src/spelling/loading/model-set";

export const SHIPPED = fileURLToPath(new URL("../../models", import.meta.url));
export const models = resolveModels([SHIPPED]);
export const runtime = createRuntime();

/** The real models in this process, as options for a `Checker` or for `makeWorkspace`. */
export const shippedModels = {
  models,
  speller: createSpeller(models, runtime),
  dictionary: Lexicon.open(models.lexicon),
};
