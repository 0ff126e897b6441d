// `fix --interactive` on a terminal: rounds of questions, until the fixes uncover no more.

import { constants } from "node:os";
import { causeOf } from "../../project/disk/files";
import { refuseReadOnly } from "../../project/disk/replace-file";
import type { Batch } from "../batch";
import type { FileInput } from "../inputs";
import { note, plural } from "../terminal";
import { ask } from "./ask";
import { Keyboard } from "./keyboard";
import { ReviewedFile } from "./reviewed-file";
import { Round } from "./round";

/** A shell tells of a process that a signal ended by this status plus the signal's number. */
const SIGNAL_STATUS = 128;

export class Review {
  /** The files that could be checked. */
  inputs: readonly FileInput[];
  private round = new Round([], () => false);
  /** The paths of the files that cannot be written, about which it asks no more. */
  private readonly unwritable = new Set<string>();

  /** Unless it `writes`, the fixes stay in memory, for a patch. */
  constructor(
    private readonly batch: Batch,
    inputs: readonly FileInput[],
    private readonly writes: boolean,
  ) {
    // A thesis is read as it is printed, and not from its appendix on.
    this.inputs = inputs.toSorted((a, b) => a.position - b.position);
  }

  /** Gives the rounds in order. Whatever ends it but Ctrl-C, an error included, the choices are saved first. */
  async run(): Promise<Round[]> {
    this.round = await this.check();
    if (this.round.questions.length === 0) return [this.round];
    const keyboard = new Keyboard();
    let interruption: Awaited<Keyboard["interrupted"]> | undefined;
    try {
      interruption = await Promise.race([this.askAll(keyboard), keyboard.interrupted]);
    } finally {
      if (interruption !== "SIGINT") this.save(this.round.unsaved);
      keyboard.close();
    }
    if (interruption) {
      process.exitCode = SIGNAL_STATUS + constants.signals[interruption];
      const dropped = Array.from(this.round.unsaved, ({ input }) => input.name).join(", ");
      note("");
      if (dropped) note(`Interrupted: the last choices for ${dropped} were dropped.`);
    }
    const upTo = (round?: Round): Round[] => (round ? [...upTo(round.previous), round] : []);
    return upTo(this.round);
  }

  private async askAll(keyboard: Keyboard): Promise<undefined> {
    for (;;) {
      const { round } = this;
      const open = round.open();
      this.save([...round.unsaved].filter((file) => !open.some((question) => question.file === file)));
      if (open.length > 0) {
        const outcome = await ask(round, keyboard, this.writes ? this.batch.workspace : undefined);
        if (outcome === "quit") return;
        if (outcome === "back") this.goBack();
        else round.record(outcome);
      } else if (round.hasChanges) {
        this.batch.workspace.changed(round.files.map(({ input }) => input.path));
        this.round = await this.check(round);
        const { length } = this.round.questions;
        if (length > 0)
          for (const line of ["", `The changes have uncovered ${plural(length, "more finding")}.`]) note(line);
      } else {
        return;
      }
    }
  }

  private goBack(): void {
    try {
      while (!this.round.goBack() && this.round.previous) {
        this.save(this.round.unsaved);
        if (!this.round.leadsBack) return;
        this.round = this.round.previous;
      }
    } catch (error) {
      note((error as Error).message);
    }
  }

  /** Checks all files, so that the number of questions is known before the first. */
  private async check(previous?: Round): Promise<Round> {
    const { batch } = this;
    const outcomes = batch.each(this.inputs, async ({ path }, saved, check) => {
      const file = (!this.writes && previous?.fileAt(path)?.current) || saved;
      return { file, report: await check(file.text) };
    });
    const [inputs, files]: [FileInput[], ReviewedFile[]] = [[], []];
    for await (const [input, { file, report }] of outcomes) {
      inputs.push(input);
      if (!previous) batch.tellOfUnchecked(input.name, report);
      if (report.findings.length === 0 && !previous?.fileAt(input.path)) continue;
      files.push(new ReviewedFile(input, file, batch.encodingOf(input.path), report));
      if (this.writes) this.tryWriting(input, () => refuseReadOnly(input.path));
    }
    this.inputs = inputs;
    return new Round(files, ({ input }) => !this.unwritable.has(input.path), previous);
  }

  private save(files: Iterable<ReviewedFile>): void {
    const { round } = this;
    for (const file of [...files]) {
      const choices = round.choicesIn(file);
      round.unsaved.delete(file);
      if (this.writes) this.tryWriting(file.input, () => file.save(choices));
      else file.apply(choices);
      if (file.wasMerged) round.forgetSteps();
      const missed = choices.length - file.made.length;
      if (missed === 0 || this.unwritable.has(file.input.path)) continue;
      const cause = file.wasMerged ? "another program changed their lines" : "another fix changed the same text";
      note(`${file.input.name}: ${missed} of the fixes could not be made, since ${cause}.`);
    }
  }

  private tryWriting({ name, path }: FileInput, write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!this.unwritable.has(path)) this.batch.fail(name, `not fixed: ${causeOf(error)}`);
      this.unwritable.add(path);
    }
  }
}
