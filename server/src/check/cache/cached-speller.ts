import { LRUCache } from "lru-cache";
import type { Detection, DetectionJob, Job, Speller, Suggestion, WrongSpan } from "../../spelling/speller";
import type { DiskCache } from "./disk-cache";

/** In UTF-16 units of the questions, with an allowance for each entry. */
const CAPACITY = 4_000_000;
const ENTRY_ALLOWANCE = 200;

/** All that a detection's answer depends on. */
export function detectionQuestion(paragraph: string, job?: DetectionJob): string {
  return `${job?.unscreened ? "proofread" : "detect"} ${paragraph}`;
}

/** A speller that is asked nothing twice while the answer is in memory or on disk. */
export class CachedSpeller implements Speller {
  private readonly memory = new LRUCache<string, object | string>({
    maxSize: CAPACITY,
    sizeCalculation: (_answer, question) => question.length + ENTRY_ALLOWANCE,
  });

  constructor(
    private readonly speller: Speller,
    private readonly disk?: DiskCache,
  ) {}

  /** The detections, if no model is needed for them. */
  known(paragraph: string, job?: DetectionJob): Detection[] | undefined {
    return /\p{Script=Latin}/u.test(paragraph) ? this.recall(detectionQuestion(paragraph, job)) : [];
  }

  async detect(paragraph: string, job?: DetectionJob): Promise<Detection[]> {
    return (
      this.known(paragraph, job) ??
      this.keep(detectionQuestion(paragraph, job), await this.speller.detect(paragraph, job))
    );
  }

  async suggest(
    paragraph: string,
    spans: readonly WrongSpan[],
    job?: Job & { beam?: number },
  ): Promise<Suggestion[][]> {
    const question = ({ start, end, isForm }: WrongSpan) =>
      `${isForm ? "inflect" : "suggest"} ${start} ${end} ${job?.beam} ${paragraph}`;
    const known = spans.map((span) => this.recall<Suggestion[]>(question(span)));
    const open = spans.filter((_, index) => !known[index]);
    const fresh = open.length > 0 ? [...(await this.speller.suggest(paragraph, open, job))] : [];
    return spans.map((span, index) => known[index] ?? this.keep(question(span), fresh.shift() ?? []));
  }

  async repair(paragraph: string, job?: Job): Promise<string> {
    const question = `repair ${paragraph}`;
    return this.recall<string>(question) ?? this.keep(question, await this.speller.repair(paragraph, job));
  }

  private recall<T>(question: string): T | undefined {
    return (this.memory.get(question) ?? this.disk?.get(question)) as T | undefined;
  }

  private keep<T extends object | string>(question: string, answer: T): T {
    this.memory.set(question, answer);
    this.disk?.set(question, answer);
    return answer;
  }
}
