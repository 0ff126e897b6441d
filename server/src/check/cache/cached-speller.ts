import { LRUCache } from "lru-cache";
import type {
  Detection,
  DetectionJob,
  Job,
  ReviewJob,
  Speller,
  Suggestion,
  SuggestionJob,
} from "../../spelling/speller";
import type { Span } from "../../text/span";
import type { DiskCache } from "./disk-cache";

/** In UTF-16 units of the questions, with an allowance for each entry. */
const CAPACITY = 4_000_000;
const ENTRY_ALLOWANCE = 200;

/** All that a detection's answer depends on. */
export function detectionQuestion(paragraph: string, job?: DetectionJob): string {
  return `detect ${job?.sensitivity ?? "normal"} ${paragraph}`;
}

/** The same for a review, whose detections follow from the paragraph and the sensitivity. */
export function reviewQuestion(paragraph: string, job?: ReviewJob): string {
  return `review ${job?.sensitivity ?? "normal"} ${job?.spellingOnly ?? false} ${paragraph}`;
}

function hasLatinLetters(paragraph: string): boolean {
  return /\p{Script=Latin}/u.test(paragraph);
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
    return hasLatinLetters(paragraph) ? this.recall(detectionQuestion(paragraph, job)) : [];
  }

  async detect(paragraph: string, job?: DetectionJob): Promise<Detection[]> {
    return (
      this.known(paragraph, job) ??
      this.keep(detectionQuestion(paragraph, job), await this.speller.detect(paragraph, job))
    );
  }

  /** The review, if no model is needed for it. */
  knownReview(paragraph: string, detections: readonly Detection[], job?: ReviewJob): Detection[] | undefined {
    const mayPropose = job?.sensitivity === "high" && !job.spellingOnly && hasLatinLetters(paragraph);
    return mayPropose || detections.some(({ doubt }) => doubt) ? this.recall(reviewQuestion(paragraph, job)) : [];
  }

  async review(paragraph: string, detections: readonly Detection[], job?: ReviewJob): Promise<Detection[]> {
    return (
      this.knownReview(paragraph, detections, job) ??
      this.keep(reviewQuestion(paragraph, job), await this.speller.review(paragraph, detections, job))
    );
  }

  async suggest(paragraph: string, spans: readonly Span[], job?: SuggestionJob): Promise<Suggestion[][]> {
    const question = ({ start, end }: Span) =>
      `suggest ${start} ${end} ${job?.beam} ${job?.withoutJudge ?? false} ${paragraph}`;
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
