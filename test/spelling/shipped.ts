import { fileURLToPath } from "node:url";
import { createRuntime } from "../../server/src/runtime/onnx";
import { resolveModels } from "../../server/src/spelling/manifest";

export const SHIPPED = fileURLToPath(new URL("../../models", import.meta.url));
export const models = resolveModels([SHIPPED]);
export const runtime = createRuntime();
