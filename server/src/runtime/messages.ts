import type { ModelSet } from "../spelling/loading/model-set";
import type { Detection, Job, Sensitivity } from "../spelling/speller";
import type { Span } from "../text/span";
import type { Provider } from "./onnx";

/** Most urgent first. */
export const PRIORITIES: readonly NonNullable<Job["priority"]>[] = ["edit", "suggestion", "background"];

/** One call of a `Speller`. */
export type Call =
  | { readonly method: "detect"; readonly paragraph: string; readonly sensitivity?: Sensitivity }
  | {
      readonly method: "review";
      readonly paragraph: string;
      readonly detections: readonly Detection[];
      readonly sensitivity?: Sensitivity;
      readonly spellingOnly?: boolean;
    }
  | { readonly method: "repair"; readonly paragraph: string }
  | {
      readonly method: "suggest";
      readonly paragraph: string;
      readonly spans: readonly Span[];
      readonly beam?: number;
      readonly withoutJudge?: boolean;
    };

/** Makes the detector load all that it has. */
export const WARM_UP = "We did not recieve the letter.";

export interface Request {
  readonly type: "request";
  readonly id: number;
  /** An index into `PRIORITIES`. */
  readonly rank: number;
  readonly call: Call;
  /** Keeps it out of batches, so that a crash can be blamed on the right request. */
  readonly alone?: boolean;
}

export type ToChild =
  | { readonly type: "open"; readonly models: ModelSet; readonly provider: Provider }
  | Request
  | { readonly type: "cancel"; readonly ids: readonly number[] };

export interface Answer {
  readonly type: "answer";
  readonly id: number;
  readonly value: unknown;
  /** Its share of its batch's time. */
  readonly milliseconds: number;
  /** Whether the detector or the screen has a graph for GPUs. */
  readonly gpuCapable: boolean;
}

export type Reply = Answer | { readonly type: "error"; readonly id: number; readonly message: string };

export type FromChild =
  | Reply
  /** Tells a long job from a hang. */
  | { readonly type: "working" }
  /** It has opened a network that detection does not need. */
  | { readonly type: "grown" }
  | { readonly type: "cancelled"; readonly ids: readonly number[] };
