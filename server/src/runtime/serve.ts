import { setImmediate } from "node:timers/promises";
import type { ModelSet } from "../spelling/loading/model-set";
import type { Runtime } from "../spelling/runtime";
import type { Speller } from "../spelling/speller";
import { reasonOf } from "./failures";
import type { Call, FromChild, ToChild } from "./messages";
import type { Provider } from "./onnx";
import { JobQueue } from "./queue";

const HEARTBEAT_MS = 200;

/** Makes this forked process answer its parent's calls, until the parent is gone. */
export function serve(
  createSpeller: (models: ModelSet, runtime: Runtime) => Speller,
  createRuntime: (provider: Provider) => Runtime,
): void {
  let open: () => Speller;
  let speller: Speller | undefined;
  let gpuCapable = false;
  let lastSign = 0;

  // There is nothing to save, and an orderly exit would wait for a model that is still loading.
  const end = () => process.kill(process.pid, "SIGKILL");
  const send = (message: FromChild) => {
    lastSign = performance.now();
    process.send?.(message, (error: Error | null) => error && end());
  };

  const attentive = (runtime: Runtime): Runtime => ({
    async open(graph) {
      const session = await runtime.open(graph);
      gpuCapable ||= graph.gpu !== undefined;
      return {
        async run(inputs, outputs) {
          const results = await session.run(inputs, outputs);
          if (performance.now() - lastSign > HEARTBEAT_MS) send({ type: "working" });
          // Reads what has arrived before the speller looks at its signal.
          await setImmediate();
          return results;
        },
      };
    },
  });

  const queue = new JobQueue(async ({ id, call }, signal) => {
    const start = performance.now();
    try {
      speller ??= open();
      const value = await perform(speller, call, signal);
      send({ type: "answer", id, value, milliseconds: performance.now() - start, gpuCapable });
    } catch (error) {
      if (signal.aborted) return false;
      send({ type: "error", id, message: reasonOf(error) });
    }
    return true;
  });

  process.on("disconnect", end);
  process.on("message", (message: ToChild) => {
    if (message.type === "open") open = () => createSpeller(message.models, attentive(createRuntime(message.provider)));
    else if (message.type === "request") queue.add(message);
    else {
      for (const id of message.ids) queue.cancel(id);
      send({ type: "cancelled", ids: message.ids });
    }
  });
}

function perform(speller: Speller, call: Call, signal: AbortSignal): Promise<unknown> {
  return call.method === "suggest"
    ? speller.suggest(call.paragraph, call.spans, { signal, beam: call.beam })
    : speller[call.method](call.paragraph, { signal });
}
