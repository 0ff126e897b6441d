import { createInterface } from "node:readline";
import type { ChosenFix, Finding, Fix } from "../../check/finding";
import { wordEntry } from "../../check/fixes/word-entry";
import { KINDS } from "../../check/kinds";
import type { Report } from "../../check/report";
import type { Workspace } from "../../project/workspace";
import { LineIndex } from "../line-index";
import { describe } from "../output/text";
import { colorsFor, note, print, raiseStatus, STATUS, warn } from "../terminal";
import { DAMAGES_MARKUP } from "./answers";

/**
 * The review where standard input is no terminal. Each answer is a line of it, and the questions go to standard error in
 * the order of `check`, so that a script can answer them.
 */
export class PipedReview {
  /** Whether the writer has quit, or the answers have run out. */
  hasEnded = false;
  private readonly input = createInterface({ input: process.stdin, terminal: false });
  private readonly answers = this.input[Symbol.asyncIterator]();
  /** The words that were added to a list. Files that had been checked by then still have findings for them. */
  private readonly added = new Set<string>();

  /** Without a workspace, it offers nothing that writes a file. */
  constructor(private readonly workspace?: Workspace) {}

  /** The fixes that the writer chose, in order of position. */
  async ask(name: string, path: string, report: Report): Promise<ChosenFix[]> {
    const source = new LineIndex(report.source);
    const choices: ChosenFix[] = [];
    for (const finding of report.findings) {
      if (this.hasEnded) break;
      if (this.added.has(this.entry(path, finding))) continue;
      const fixes = (await report.fixes([finding]))[0].filter(({ edits }) => edits.length > 0);
      const suggestions = fixes.map((fix, index) => ({ ...fix, text: `${index + 1} ${fix.text}` }));
      await print(
        `\n${describe(name, source, { ...finding, suggestions }, colorsFor(process.stderr))}`,
        process.stderr,
      );
      const fix = await this.decide(path, report, finding, fixes);
      if (fix) choices.push({ finding, fix });
    }
    return choices;
  }

  close(): void {
    this.input.close();
  }

  private async decide(path: string, report: Report, finding: Finding, fixes: readonly Fix[]) {
    const { workspace } = this;
    const wordList = KINDS[finding.kind].actions.includes("addWord") ? workspace : undefined;
    const menu = [
      fixes.length > 0 && (fixes.length > 1 ? `[y] or [1-${fixes.length}] fix` : "[y] fix"),
      "[n] skip",
      "[e] edit",
      workspace && "[i] ignore here",
      wordList && "[a] add word",
      "[q] save and quit",
    ];
    for (;;) {
      const answer = (await this.question(`${menu.filter(Boolean).join(", ")}: `))?.toLowerCase() ?? "q";
      const chosen = fixes[/^y(es)?$/.test(answer) ? 0 : Number(answer) - 1];
      if (chosen) return chosen;
      this.hasEnded = answer === "q";
      if (this.hasEnded || /^(no?)?$/.test(answer)) return undefined;
      if (answer === "e") {
        const typed = await this.edit(finding);
        if (typed) return typed;
      }
      try {
        if (answer === "i" && workspace) {
          await workspace.ignore([{ path, place: report.place(finding) }]);
          return undefined;
        }
        if (answer === "a" && wordList) {
          wordList.addWord("project", wordEntry(finding, report.findings), path);
          this.added.add(this.entry(path, finding));
          return undefined;
        }
      } catch (error) {
        warn((error as Error).message);
        raiseStatus(STATUS.error);
      }
    }
  }

  private async edit({ paragraph, detection: { start, end } }: Finding) {
    const text = await this.question("Replace with: ");
    if (!text) return undefined;
    const edits = paragraph.sourceEdits({ start, end, text });
    if (!edits) note(DAMAGES_MARKUP);
    return edits && { text, edits };
  }

  private async question(prompt: string): Promise<string | undefined> {
    await print(prompt, process.stderr);
    const { value, done } = await this.answers.next();
    note("");
    return done ? undefined : value.trim();
  }

  private entry(path: string, { word }: Finding): string {
    return JSON.stringify([this.workspace?.wordListPath("project", path), word]);
  }
}
