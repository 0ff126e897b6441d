import type { Paragraph, Prose } from "../prose/paragraph";
import type { Job } from "../spelling/speller";
import { overlaps, type Span } from "../text/span";
import type { Checker } from "./checker";
import { describe, type Finding } from "./finding";
import { LIMITS, longParagraph, type Notice, tooManyFindings } from "./limits";
import { detach } from "./memo";
import { inParallel, Pace } from "./pace";
import { Judge, type Policy } from "./policy";
import { Reading } from "./reading";
import { Report } from "./report";
import { TermTable, type Use } from "./terms";

/** More new paragraphs than this are a paste, which must not get ahead of typing in other documents. */
const MOST_EDITED_PARAGRAPHS = 4;
const PARTIAL_INTERVAL_MS = 300;

/** The findings of one version of a document under any policy. It runs no model. */
export type Proof = (policy: Policy) => Report;

/** Counts the paragraphs that the detector has to see. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

export interface ReadOptions {
  readonly signal?: AbortSignal;
  /** Checks only the paragraphs that touch one of these source spans. The others still count as vocabulary. */
  readonly only?: readonly Span[];
  /** Called while paragraphs are still waiting: after the edited ones, after the first of a long check, then at times. */
  readonly onPartial?: (proof: Proof, progress: Progress) => void;
}

/** Follows one document through its versions, so that an edit costs the work of its own paragraph. */
export class Proofreader {
  private readings = new Map<string, Reading>();
  private code = new Map<string, readonly Use[]>();

  constructor(private readonly checker: Checker) {}

  /** Rejects when the signal aborts or a model fails. What was answered until then is kept for the next call. */
  async read(source: string, prose: Prose, { signal, only, onPartial }: ReadOptions = {}): Promise<Proof> {
    const previous = this.readings;
    const { readings, terms } = await this.update(prose, signal);
    const checked = only
      ? prose.paragraphs.filter((paragraph) => only.some((span) => overlaps(span, paragraph.span)))
      : prose.paragraphs;
    const proof: Proof = (policy) => {
      const judge = new Judge(this.checker.language, this.checker.thresholds, policy, { words: prose.words, terms });
      const { findings, notices } = collect(source, checked, readings, judge);
      return new Report(source, findings, notices, this.checker, policy.dialect ?? "any");
    };

    const waiting = await this.unanswered(checked, readings, signal);
    const fresh = previous.size > 0 ? waiting.filter((reading) => !previous.has(reading.text)) : [];
    if (fresh.length <= MOST_EDITED_PARAGRAPHS) for (const reading of fresh) reading.isEdited = true;
    const ordered = [...new Set([...fresh, ...waiting])];
    const edited = ordered.filter((reading) => reading.isEdited);
    const rest = ordered.filter((reading) => !reading.isEdited);
    let done = 0;
    let due = 0;
    const detect = async (reading: Reading, priority: Job["priority"]) => {
      reading.doubts = await this.checker.speller.detect(reading.text, { priority, signal });
      signal?.throwIfAborted();
      done++;
      if (!onPartial || done < edited.length || done === waiting.length || performance.now() < due) return;
      const began = performance.now();
      onPartial(proof, { done, total: waiting.length });
      // However many findings there are, publishing them takes a tenth of the time at most.
      due = performance.now() + Math.max(PARTIAL_INTERVAL_MS, 10 * (performance.now() - began));
    };
    await inParallel(edited, (reading) => detect(reading, "edit"));
    await inParallel(rest, (reading) => detect(reading, "background"));
    signal?.throwIfAborted();
    return proof;
  }

  private async update(prose: Prose, signal?: AbortSignal) {
    const { language } = this.checker;
    const readings = new Map<string, Reading>();
    const code = new Map<string, readonly Use[]>();
    const uses: (readonly Use[])[] = [];
    const pace = new Pace(signal);
    for (const { text } of prose.paragraphs) {
      if (text.length > LIMITS.paragraphLength) continue;
      let reading = readings.get(text) ?? this.readings.get(text);
      if (!reading) {
        if (pace.due) await pace.rest();
        reading = new Reading(detach(text), language);
      }
      readings.set(reading.text, reading);
      uses.push(reading.uses);
    }
    for (const text of prose.code) {
      const known = code.get(text) ?? this.code.get(text);
      if (!known && pace.due) await pace.rest();
      code.set(text, known ?? language.terms.inCode(detach(text)));
    }
    this.readings = readings;
    this.code = code;
    return { readings, terms: new TermTable([...uses, ...code.values()]) };
  }

  private async unanswered(paragraphs: readonly Paragraph[], readings: Map<string, Reading>, signal?: AbortSignal) {
    const waiting = new Set<Reading>();
    const pace = new Pace(signal);
    for (const { text } of paragraphs) {
      const reading = readings.get(text);
      if (!reading || reading.doubts) continue;
      if (pace.due) await pace.rest();
      reading.doubts ??= this.checker.speller.known(reading.text);
      if (!reading.doubts) waiting.add(reading);
    }
    return [...waiting];
  }
}

function collect(source: string, paragraphs: readonly Paragraph[], readings: Map<string, Reading>, judge: Judge) {
  const findings: Finding[] = [];
  const notices: Notice[] = [];
  for (const paragraph of paragraphs) {
    const reading = readings.get(paragraph.text);
    if (!reading) notices.push(longParagraph(paragraph.span.start));
    if (!reading?.doubts) continue;
    for (const { suspicion, sensitivity } of judge.judge(reading)) {
      const { start, end } = paragraph.sourceSpan(suspicion);
      const word = reading.text.slice(suspicion.start, suspicion.end);
      const { kind, confidence } = suspicion;
      const [text, message] = [source.slice(start, end), describe(suspicion, word)];
      findings.push({ start, end, kind, text, word, confidence, message, sensitivity, paragraph, suspicion });
    }
    if (findings.length > LIMITS.findingsPerFile) break;
  }
  // A footnote is a paragraph of its own inside another.
  findings.sort((a, b) => a.start - b.start);
  const [firstLeftOut] = findings.splice(LIMITS.findingsPerFile);
  if (firstLeftOut) notices.push(tooManyFindings(firstLeftOut.start));
  return { findings, notices };
}
