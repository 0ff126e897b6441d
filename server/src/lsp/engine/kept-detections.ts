import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { detectionQuestion, reviewQuestion } from "../../check/cache/cached-speller";
import type { Detection, Speller } from "../../spelling/speller";

/** About 100 MB of prose, held in about 40 MB. */
const MOST_PARAGRAPHS = 300_000;
const NONE: Detection[] = [];

/**
 * Keeps the detector's answers for a whole workspace, without the text, so that a new word or term does not send every
 * closed file through the model again. The checker's own cache is sized for the open documents.
 */
export function keepingDetections(speller: Speller): Speller {
  const kept = new LRUCache<string, Detection[]>({ maxSize: MOST_PARAGRAPHS, sizeCalculation: () => 1 });
  const keep = async (question: string, ask: () => Promise<Detection[]>) => {
    const key = createHash("sha256").update(question, "utf16le").digest().toString("latin1", 0, 12);
    const detections = kept.get(key) ?? (await ask());
    kept.set(key, detections.length > 0 ? detections : NONE);
    return detections;
  };
  return {
    detect: (paragraph, job) => keep(detectionQuestion(paragraph, job), () => speller.detect(paragraph, job)),
    review: (paragraph, detections, job) =>
      keep(reviewQuestion(paragraph, job), () => speller.review(paragraph, detections, job)),
    suggest: (...request) => speller.suggest(...request),
    repair: (...request) => speller.repair(...request),
  };
}
