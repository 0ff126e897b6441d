import type { Paragraph, Prose } from "../prose/paragraph";
import type { Job } from "../spelling/speller";
import { overlaps, type Span } from "../text/span";
import type { Checker } from "./checker";
import { describe, type Finding } from "./finding";
import { append } from "./forms";
import { LIMITS, longParagraph, type Notice, tooManyFindings } from "./limits";
import { inParallel, Pace } from "./pace";
import { revise } from "./pieces";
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

interface Mention {
  readonly text: string;
  readonly uses: readonly Use[];
}

/** Follows one document through its versions, so that an edit costs the work of its own paragraph. */
export class Proofreader {
  /** One for each paragraph of the latest version, as `code` and `names` have for its code and its linked names. */
  private readings: readonly Reading[] = [];
  private code: readonly Mention[] = [];
  private names: readonly Mention[] = [];
  private readonly terms = new TermTable();
  private isOpen = false;
  private judge?: Judge;
  private updating: Promise<unknown> = Promise.resolve();

  constructor(private readonly checker: Checker) {}

  /** Rejects when the signal aborts or a model fails. What was answered until then is kept for the next call. */
  async read(source: string, prose: Prose, { signal, only, onPartial }: ReadOptions = {}): Promise<Proof> {
    const update = () => this.update(prose, signal);
    const updated = this.updating.then(update, update);
    this.updating = updated;
    const all = await updated;
    const isWanted = ({ span }: Paragraph) => only?.some((wanted) => overlaps(wanted, span));
    const readings = only ? prose.paragraphs.map((paragraph, at) => (isWanted(paragraph) ? all[at] : undefined)) : all;
    const proof: Proof = (policy) => {
      const { language, thresholds } = this.checker;
      if (!this.judge?.follows(policy, prose.words)) {
        this.judge = new Judge(language, thresholds, policy, { words: prose.words, terms: this.terms });
      }
      const { findings, notices } = collect(source, prose.paragraphs, readings, this.judge);
      return new Report(source, findings, notices, this.checker, policy.dialect ?? "any");
    };

    const waiting = await this.unanswered(readings, signal);
    const edited = waiting.filter((copies) => copies.some((reading) => reading.isEdited));
    const rest = waiting.filter((copies) => !copies.some((reading) => reading.isEdited));
    let done = 0;
    let due = 0;
    const detect = async (copies: Reading[], priority: Job["priority"]) => {
      const doubts = await this.checker.speller.detect((copies[0] as Reading).text, { priority, signal });
      for (const reading of copies) reading.doubts = doubts;
      signal?.throwIfAborted();
      done++;
      if (!onPartial || done < edited.length || done === waiting.length || performance.now() < due) return;
      const began = performance.now();
      onPartial(proof, { done, total: waiting.length });
      // However many findings there are, publishing them takes a tenth of the time at most.
      due = performance.now() + Math.max(PARTIAL_INTERVAL_MS, 10 * (performance.now() - began));
    };
    await inParallel(edited, (copies) => detect(copies, "edit"));
    await inParallel(rest, (copies) => detect(copies, "background"));
    signal?.throwIfAborted();
    return proof;
  }

  private async update(prose: Prose, signal?: AbortSignal): Promise<readonly Reading[]> {
    const { language } = this.checker;
    const pace = new Pace(signal);
    const texts = prose.paragraphs.map((paragraph) => paragraph.text);
    const readings = await revise(this.readings, texts, (text) => new Reading(text, language), pace);
    const code = await revise(this.code, prose.code, (text) => ({ text, uses: language.terms.inCode(text) }), pace);
    const named = (text: string) => ({ text, uses: language.terms.inAddress(text) });
    const names = await revise(this.names, prose.linkedNames, named, pace);
    if (this.isOpen && readings.added.length <= MOST_EDITED_PARAGRAPHS) {
      for (const reading of readings.added) reading.isEdited = true;
    }
    this.isOpen = true;
    this.readings = readings.pieces;
    this.code = code.pieces;
    this.names = names.pieces;

    const added = [...readings.added, ...code.added, ...names.added].flatMap((piece) => piece.uses);
    const removed = [...readings.removed, ...code.removed, ...names.removed].flatMap((piece) => piece.uses);
    this.terms.add(added);
    this.terms.remove(removed);
    if (!this.judge?.vocabulary.outlasts(without(added, removed), without(removed, added))) this.judge = undefined;
    return readings.pieces;
  }

  /** The readings that the detector has yet to see, with those of equal text together. */
  private async unanswered(readings: readonly (Reading | undefined)[], signal?: AbortSignal): Promise<Reading[][]> {
    const waiting = new Map<string, Reading[]>();
    const pace = new Pace(signal);
    for (const reading of readings.filter((some): some is Reading => some !== undefined && !some.doubts)) {
      if (pace.due) await pace.rest();
      reading.doubts ??= this.checker.speller.known(reading.text);
      if (!reading.doubts) append(waiting, reading.text, reading);
    }
    return [...waiting.values()];
  }
}

/** Takes one equal use out of `uses` for each of `others`. */
function without(uses: readonly Use[], others: readonly Use[]): Use[] {
  const byValue = new Map<string, Use[]>();
  const key = ({ form, cited, contexts }: Use) => `${form} ${cited} ${contexts}`;
  for (const use of uses) append(byValue, key(use), use);
  for (const use of others) byValue.get(key(use))?.pop();
  return [...byValue.values()].flat();
}

function collect(
  source: string,
  paragraphs: readonly Paragraph[],
  readings: readonly (Reading | undefined)[],
  judge: Judge,
) {
  const findings: Finding[] = [];
  const notices: Notice[] = [];
  for (let index = 0; index < paragraphs.length; index++) {
    const paragraph = paragraphs[index] as Paragraph;
    const reading = readings[index];
    if (reading?.isTooLong) notices.push(longParagraph(paragraph.span.start));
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
