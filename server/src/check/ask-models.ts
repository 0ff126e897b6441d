// Gets the models' answers for a document's paragraphs: first the detector's, and then the review of its doubts.

import type { Job, ReviewJob } from "../spelling/speller";
import { append } from "../text/group";
import type { CachedSpeller } from "./cache/cached-speller";
import type { ParagraphAnalysis } from "./paragraph-analysis";
import { inParallel, TimeSlice } from "./scheduling";

const PARTIAL_INTERVAL_MS = 300;
/** Enough to fill a batch for each model process, and few enough that another document soon has its turn. */
const CALLS_IN_FLIGHT = 256;

/** Counts the paragraphs that the models have to see. */
export interface Progress {
  readonly done: number;
  readonly total: number;
  /** Whether the detector has answered for all of them, so that only the judge is still out. */
  readonly isDetected?: boolean;
}

/** The analyses of one text, which a document may hold several times. */
type Copies = readonly ParagraphAnalysis[];

/**
 * Resolves when each analysis has both answers. Edited paragraphs go first. While others are still waiting, `onPartial`
 * is called: as soon as what the detector is sure of need not wait for the judge, and then at times.
 */
export async function askModels(
  speller: CachedSpeller,
  analyses: readonly ParagraphAnalysis[],
  job: ReviewJob,
  onPartial?: (progress: Progress) => void,
): Promise<void> {
  const { signal } = job;
  const waiting = await unanswered(speller, analyses, job);
  let [done, due] = [0, 0];
  const publish = () => {
    if (!onPartial || done === waiting.length) return;
    const began = performance.now();
    onPartial({ done, total: waiting.length, isDetected: waiting.every(([first]) => first.detections) });
    // However many findings there are, publishing them takes a tenth of the time at most.
    due = performance.now() + Math.max(PARTIAL_INTERVAL_MS, 10 * (performance.now() - began));
  };
  const ask = async (copies: Copies, priority: Job["priority"]) => {
    const [{ text, detections: known }] = copies;
    const detections = known ?? (await speller.detect(text, { ...job, priority }));
    const reviewed = known
      ? await speller.review(text, known, { ...job, priority })
      : speller.knownReview(text, detections, job);
    for (const analysis of copies) Object.assign(analysis, { detections, reviewed });
    signal?.throwIfAborted();
    if (reviewed) done++;
    if (priority === "background" && performance.now() >= due) publish();
  };
  const isEdited = (copies: Copies) => copies.some((analysis) => analysis.isEdited);
  for (const priority of ["edit", "background"] as const) {
    const own = waiting.filter((copies) => isEdited(copies) === (priority === "edit"));
    for (const answer of ["detections", "reviewed"] as const) {
      const open = own.filter(([first]) => !first[answer]);
      await inParallel(open, (copies) => ask(copies, priority), CALLS_IN_FLIGHT);
      signal?.throwIfAborted();
      if (open.length > 0) publish();
    }
  }
}

/** Fills in what the caches hold, and gives the analyses that still lack an answer. */
async function unanswered(speller: CachedSpeller, analyses: Copies, job: ReviewJob): Promise<Copies[]> {
  const waiting = new Map<string, ParagraphAnalysis[]>();
  const slice = new TimeSlice(job.signal);
  for (const analysis of analyses.filter(({ reviewed }) => !reviewed)) {
    if (slice.isOver) await slice.next();
    analysis.detections ??= speller.known(analysis.text, job);
    analysis.reviewed ??= analysis.detections && speller.knownReview(analysis.text, analysis.detections, job);
    if (!analysis.reviewed) append(waiting, analysis.text, analysis);
  }
  job.signal?.throwIfAborted();
  return [...waiting.values()];
}
