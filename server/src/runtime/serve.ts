import { setImmediate } from "node:timers/promises";
import type { LocalSpeller } from "../spelling/create-speller";
import type { ModelSet } from "../spelling/loading/model-set";
import type { Runtime } from "../spelling/runtime";
import { reasonOf } from "./failures";
import type { Call, FromChild, ToChild } from "./messages";
import type { Provider } from "./onnx";
import { JobQueue } from "./queue";

const HEARTBEAT_MS = 200;

/** Makes this forked process answer its parent's calls, until the parent is gone. */
export function serve(
  createSpeller: (models: ModelSet, runtime: Runtime) => LocalSpeller,
  createRuntime: (provider: Provider) => Runtime,
): void {
  let open: () => LocalSpeller;
  let speller: LocalSpeller | undefined;
  let gpuCapable = false;
  let lastSign = 0;

  // There is nothing to save, and an orderly exit would wait for a model that is still loading.
  const end = () => process.kill(process.pid, "SIGKILL");
  const send = (message: FromChild) => {
    lastSign = performance.now();
    process.send?.(message, (error: Error | null) => error && end());
  };

  /** Wraps a runtime, so that the parent hears of this process and is heard between model calls. */
  const attentive = (runtime: Runtime, { roles }: ModelSet): Runtime => ({
    async open(graph) {
      // On a very busy computer, loading all the models can take longer than the parent waits for a sign of life.
      send({ type: "working" });
      const session = await runtime.open(graph);
      send({ type: "working" });
      const isForDetection = [roles.detector, roles.screen].some((model) => model?.graph.cpu === graph.cpu);
      if (isForDetection) gpuCapable ||= graph.gpu !== undefined;
      else send({ type: "grown" });
      return {
        wantsFixedShapes: session.wantsFixedShapes,
        async run(inputs, outputs) {
          const results = await session.run(inputs, outputs);
          if (performance.now() - lastSign > HEARTBEAT_MS) send({ type: "working" });
          // Yielding lets new messages in, so that a cancellation or an urgent call can interrupt this job.
          await setImmediate();
          return results;
        },
      };
    },
  });

  const queue = new JobQueue(async (requests, signal) => {
    const start = performance.now();
    try {
      speller ??= open();
      const values = await perform(
        speller,
        requests.map(({ call }) => call),
        signal,
      );
      const milliseconds = (performance.now() - start) / requests.length;
      for (const [index, { id }] of requests.entries())
        send({ type: "answer", id, value: values[index], milliseconds, gpuCapable });
    } catch (error) {
      if (signal.aborted) return false;
      for (const { id } of requests) send({ type: "error", id, message: reasonOf(error) });
    }
    return true;
  });

  process.on("disconnect", end);
  process.on("message", (message: ToChild) => {
    if (message.type === "open")
      open = () => createSpeller(message.models, attentive(createRuntime(message.provider), message.models));
    else if (message.type === "request") queue.add(message);
    else {
      queue.cancel(message.ids);
      send({ type: "cancelled", ids: message.ids });
    }
  });
}

/** Only detections come several at a time. */
async function perform(speller: LocalSpeller, calls: readonly Call[], signal: AbortSignal): Promise<unknown[]> {
  const [call] = calls;
  if (call.method === "repair") return [await speller.repair(call.paragraph, { signal })];
  if (call.method === "review") return [await speller.review(call.paragraph, call.detections, { ...call, signal })];
  if (call.method === "suggest") return [await speller.suggest(call.paragraph, call.spans, { ...call, signal })];
  const paragraphs = calls.map(({ paragraph }) => paragraph);
  return speller.detectAll(paragraphs, { signal, sensitivity: call.sensitivity });
}
