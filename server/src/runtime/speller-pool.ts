import type { Detection, DetectionJob, Job, ReviewJob, Speller, Suggestion, SuggestionJob } from "../spelling/speller";
import type { Span } from "../text/span";
import type { DeviceComparison } from "./comparison";
import { processCount } from "./cores";
import { ForkedSpeller, type SpellerOptions } from "./forked-speller";
import type { Provider } from "./onnx";

/** Another process is started only once this many characters wait, for that is about what its start costs. */
const START_COST = 4000;
/** A further process ends after this many milliseconds without work. */
const SPARE_IDLE = 1000;

interface Member {
  readonly speller: ForkedSpeller;
  /** How many characters of text it has been given and has not answered yet. */
  backlog: number;
  /** The id of the process that last answered. While that one lives, its models are loaded. */
  loaded?: number;
}

/** Spreads background work over a process for each core. The first one does all that is urgent, and alone uses a GPU. */
export class SpellerPool implements Speller {
  private readonly main: ForkedSpeller;
  private readonly members: readonly Member[];

  constructor(options: SpellerOptions, size = processCount()) {
    this.main = new ForkedSpeller(options);
    const spare = () =>
      new ForkedSpeller({ ...options, device: "cpu", timing: { ...options.timing, idle: SPARE_IDLE } });
    this.members = [this.main, ...Array.from({ length: size - 1 }, spare)].map((speller) => ({ speller, backlog: 0 }));
  }

  /** Where the detector runs now; undefined until device "gpu" has found one. */
  get provider(): Provider | undefined {
    return this.main.provider;
  }

  /** The model processes that there are. */
  get pids(): number[] {
    return this.members.flatMap(({ speller }) => speller.pid ?? []);
  }

  /** Loads the detector ahead of need. A caller that does not care about the outcome may drop the promise. */
  start(): Promise<unknown> {
    return this.main.start();
  }

  detect(paragraph: string, job?: DetectionJob): Promise<Detection[]> {
    return this.assign(paragraph.length, job, (speller) => speller.detect(paragraph, job));
  }

  review(paragraph: string, detections: readonly Detection[], job?: ReviewJob): Promise<Detection[]> {
    return this.assign(paragraph.length, job, (speller) => speller.review(paragraph, detections, job));
  }

  suggest(paragraph: string, spans: readonly Span[], job?: SuggestionJob): Promise<Suggestion[][]> {
    return this.assign(paragraph.length * (1 + spans.length), job, (speller) => speller.suggest(paragraph, spans, job));
  }

  repair(paragraph: string, job?: Job): Promise<string> {
    return this.assign(paragraph.length, job, (speller) => speller.repair(paragraph, job));
  }

  compareDevices(): Promise<DeviceComparison> {
    return this.main.compareDevices();
  }

  /** Ends every process at once. Calls that are under way reject with an AbortError. */
  close(): void {
    for (const { speller } of this.members) speller.close();
  }

  private async assign<T>(size: number, job: Job | undefined, call: (speller: Speller) => Promise<T>): Promise<T> {
    const isShared = (job?.priority ?? "background") === "background" && this.provider === "cpu";
    const member = isShared ? this.members.reduce((a, b) => (this.wait(b) < this.wait(a) ? b : a)) : this.members[0];
    member.backlog += size;
    try {
      const answer = await call(member.speller);
      member.loaded = member.speller.pid;
      return answer;
    } finally {
      member.backlog -= size;
    }
  }

  private wait({ speller, backlog, loaded }: Member): number {
    const isReady = speller === this.main || (loaded !== undefined && loaded === speller.pid);
    return backlog + (isReady ? 0 : START_COST);
  }
}
