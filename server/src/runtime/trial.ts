import { ModelError } from "../spelling/model-error";
import type { Detection, Job } from "../spelling/speller";
import { type Answer, type Call, PRIORITIES, WARM_UP } from "./messages";
import { ModelProcess, type ProcessOptions } from "./model-process";
import type { Provider } from "./onnx";

export interface Timed {
  readonly milliseconds: number;
  readonly detections: readonly Detection[][];
}

/** Makes the calls, each of which answers with detections, and adds up the time that they took. */
export type TimedCalls = (calls: readonly Call[], priority: NonNullable<Job["priority"]>) => Promise<Timed>;

export function detectCall(paragraph: string): Call {
  return { method: "detect", paragraph };
}

/** Lets `use` time the models in a throwaway process, since a bad driver can take its process down. */
export async function inTrial<T>(
  options: ProcessOptions,
  provider: Provider,
  signal: AbortSignal,
  use: (time: TimedCalls) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const waiting: ((answer: Answer) => void)[] = [];
  let fail: (error: unknown) => void = () => {};
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  const abort = () => fail(signal.reason);
  const trial = new ModelProcess(options, provider, {
    died: (reason) => fail(new ModelError(`The model process ${reason}`)),
    replied(reply) {
      if (reply.type === "error") fail(new ModelError(reply.message));
      else if (provider !== "cpu" && !reply.gpuCapable) fail(new ModelError("the detector has no graph for GPUs"));
      else waiting[reply.id](reply);
    },
  });
  const time: TimedCalls = async (calls, priority) => {
    const ask = (call: Call) =>
      new Promise<Answer>((resolve) => {
        const [id, rank] = [waiting.push(resolve) - 1, PRIORITIES.indexOf(priority)];
        trial.request({ type: "request", id, rank, call });
      });
    const answers = await Promise.all(calls.map(ask));
    return {
      milliseconds: answers.reduce((sum, answer) => sum + answer.milliseconds, 0),
      detections: answers.map((answer) => answer.value as Detection[]),
    };
  };
  signal.addEventListener("abort", abort);
  try {
    return await Promise.race([failure, time([detectCall(WARM_UP)], "edit").then(() => use(time))]);
  } finally {
    trial.kill();
    signal.removeEventListener("abort", abort);
  }
}
