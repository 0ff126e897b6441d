import type { ChosenFix, Finding } from "../../check/finding";
import { plain } from "../../text/words";
import type { ReviewedFile } from "./reviewed-file";

export interface Question {
  readonly file: ReviewedFile;
  readonly finding: Finding;
}

/** A finding is "allowed" by an entry in the word list or the ignore file. */
export type ReviewAnswer = ChosenFix["fix"] | "skipped" | "allowed";

/** What one key did. */
export interface Step {
  readonly answers: ReadonlyMap<Question, ReviewAnswer>;
  /** Takes back what it wrote into a list. */
  readonly undo?: () => void;
}

/** One pass over the findings of all files, with the answers so far. The next round asks what its fixes uncover. */
export class Round {
  readonly questions: Question[] = [];
  /** The files whose choices have changed since they were last saved. */
  readonly unsaved = new Set<ReviewedFile>();
  /** Whether going back from its first question may lead into the round before. */
  leadsBack: boolean;
  private readonly answers = new Map<Question, ReviewAnswer>();
  private readonly skippedEarlier: Question[] = [];
  private steps: Step[] = [];

  /** It asks about the files that `isAsked` picks, but not again about what was skipped. */
  constructor(
    readonly files: readonly ReviewedFile[],
    isAsked: (file: ReviewedFile) => boolean,
    readonly previous?: Round,
  ) {
    const skipped = previous?.skipped() ?? [];
    for (const file of files.filter(isAsked)) {
      const own = skipped.filter((earlier) => earlier.file.input.path === file.input.path);
      for (const finding of file.report.findings) {
        const wasSkipped = own.some((earlier) => earlier.file.becomes(earlier.finding, finding));
        (wasSkipped ? this.skippedEarlier : this.questions).push({ file, finding });
      }
    }
    // Going back would write the earlier round's text over whatever another program has changed since.
    const isAsLeft = ({ input, found }: ReviewedFile) =>
      (previous?.fileAt(input.path)?.current ?? found).text === found.text;
    this.leadsBack = previous !== undefined && files.every(isAsLeft);
  }

  /** In order. The first is the one to ask. */
  open(): Question[] {
    return this.questions.filter((question) => !this.answers.has(question));
  }

  /** Over this round and those before it. `number` counts from 1. */
  progress(): { number: number; total: number } {
    const before = this.previous?.progress().total ?? 0;
    return { number: before + this.answers.size + 1, total: before + this.questions.length };
  }

  /** The open questions that say the same of the same word, this one first. */
  like(question: Question): Question[] {
    const wanted = likeness(question.finding);
    return this.open().filter(({ finding }) => likeness(finding) === wanted);
  }

  record(step: Step): void {
    this.steps.push(step);
    for (const [question, answer] of step.answers) this.answers.set(question, answer);
    this.noteUnsaved(step);
  }

  get canGoBack(): boolean {
    return this.steps.length > 0 || (this.leadsBack && this.previous?.canGoBack === true);
  }

  /** Takes back the last step, and tells whether this round had one. */
  goBack(): boolean {
    const step = this.steps.at(-1);
    if (!step) return false;
    step.undo?.();
    this.steps.pop();
    for (const question of step.answers.keys()) this.answers.delete(question);
    this.noteUnsaved(step);
    return true;
  }

  /** Makes the answers so far final. */
  forgetSteps(): void {
    this.steps = [];
    this.leadsBack = false;
  }

  /** In order of position. */
  choicesIn(file: ReviewedFile): ChosenFix[] {
    return this.questions.flatMap((question) => {
      const fix = question.file === file ? this.answers.get(question) : undefined;
      return typeof fix === "object" ? [{ finding: question.finding, fix }] : [];
    });
  }

  fileAt(path: string): ReviewedFile | undefined {
    return this.files.find(({ input }) => input.path === path);
  }

  /** Whether an answer may have changed what a check finds. */
  get hasChanges(): boolean {
    return [...this.answers.values()].some((answer) => answer !== "skipped");
  }

  /** How many of its files' findings are neither fixed nor allowed. */
  get left(): number {
    const allowed = [...this.answers.values()].filter((answer) => answer === "allowed").length;
    return this.files.reduce((sum, { report, made }) => sum + report.findings.length - made.length, 0) - allowed;
  }

  private skipped(): Question[] {
    return [...this.skippedEarlier, ...this.questions.filter((question) => this.answers.get(question) === "skipped")];
  }

  private noteUnsaved({ answers }: Step): void {
    for (const [{ file }, answer] of answers) if (typeof answer === "object") this.unsaved.add(file);
  }
}

function likeness({ kind, word, message, detection }: Finding): string {
  return plain([kind, word, message, detection.fixes?.[0]?.text].join("\n")).toLowerCase();
}
