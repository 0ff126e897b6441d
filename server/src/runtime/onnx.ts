import type { InferenceSession } from "onnxruntime-node";
import { ModelError } from "../spelling/model-error";
import type { Network, Runtime, Tensor } from "../spelling/runtime";
import { loadFailure, reasonOf } from "./failures";
import { productsSaturate } from "./saturation";

/** An execution provider of ONNX Runtime. */
export type Provider = "cpu" | "webgpu" | "cuda" | "dml" | "coreml";

type Library = typeof import("onnxruntime-node");

/** A failed load is remembered too, because importing the library again would give a half-loaded one. */
let loading: Promise<Library> | undefined;
let saturates: Promise<boolean> | undefined;

/** Runs networks in this process, and blocks its thread while it does. Graphs without a GPU form stay on the CPU. */
export function createRuntime(provider: Provider = "cpu"): Runtime {
  return {
    async open(graph) {
      const [path, on] = provider !== "cpu" && graph.gpu ? [graph.gpu, provider] : [graph.cpu, "cpu" as const];
      loading ??= loadLibrary();
      const library = await loading;
      try {
        saturates ??= productsSaturate(async (probe) =>
          session(library, await library.InferenceSession.create(probe, sessionOptions("cpu"))),
        );
        // A GPU's graph has no 8-bit products, and the remedy breaks the way in which format 1 unpacks its weights.
        const avoidSaturation = (await saturates) && on === "cpu";
        const created = await library.InferenceSession.create(path, sessionOptions(on, avoidSaturation));
        return { ...session(library, created), wantsFixedShapes: on !== "cpu" };
      } catch (error) {
        const reason = reasonOf(error).replace(`Load model from ${path} failed:`, "").trim();
        throw new ModelError(on === "cpu" ? `Cannot load the model ${path}: ${reason}` : reason);
      }
    },
  };
}

async function loadLibrary(): Promise<Library> {
  // The native library reads this once, as it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    const library = await import("onnxruntime-node");
    // Its log is not needed, since every error is also thrown.
    library.env.logLevel = "fatal";
    return library;
  } catch (error) {
    throw new ModelError(loadFailure(error));
  }
}

function sessionOptions(provider: Provider, avoidSaturation = false): InferenceSession.SessionOptions {
  return {
    executionProviders: [provider],
    // A second thread gains little inside a call, and so the other cores get processes of their own.
    intraOpNumThreads: 1,
    // Patterns are planned per input shape, and paragraphs come in every length.
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: {
      session: {
        // It makes the weights unsigned, for a kernel that is exact but slower. Left on, it would slow every x64 processor.
        x64quantprecision: avoidSaturation ? "1" : "0",
        // A second round of optimisation finds nothing in our graphs, and holds up the start.
        graph_optimizations_loop_level: "0",
      },
    },
  };
}

function session(library: Library, inner: InferenceSession): Network {
  const native = ({ data, dims }: Tensor) =>
    data instanceof Int32Array ? new library.Tensor("int32", data, dims) : new library.Tensor("float32", data, dims);
  return {
    async run(inputs, outputs) {
      const feeds = Object.fromEntries(Object.entries(inputs).map(([name, tensor]) => [name, native(tensor)]));
      const results = await inner.run(feeds, outputs);
      return Object.fromEntries(
        outputs.map((name) => [name, { data: results[name].data as Tensor["data"], dims: results[name].dims }]),
      );
    },
  };
}
