// What each answer does to some questions that are alike. Each throws an error whose message is for the writer.

import { dirname, join } from "node:path";
import { combineFixes, WHY_LEFT } from "../../check/fixes/combine";
import { wordEntry } from "../../check/fixes/word-entry";
import { KINDS } from "../../check/kinds";
import { WordList } from "../../check/vocabulary/word-list";
import { undoably } from "../../project/lists/writing";
import { IGNORE_FILE, WORDS_FILE } from "../../project/project";
import type { Workspace } from "../../project/workspace";
import { plain } from "../../text/words";
import { whyNotEncodable } from "../rewrite";
import { note, plural } from "../terminal";
import type { Question, ReviewAnswer, Step } from "./round";

export const DAMAGES_MARKUP = "That change would damage the markup here.";

export function skip(questions: readonly Question[]): Step {
  return { answers: same(questions, "skipped") };
}

/** Replaces the first question's word with `text`, and the others' in their own case. Those that cannot take it stay open. */
export function replace(questions: readonly Question[], text: string): Step {
  const [first] = questions;
  const answers = new Map<Question, ReviewAnswer>();
  for (const file of new Set(questions.map((question) => question.file))) {
    for (const choice of file.report.fixEverywhere(first.finding, { text, probability: 1, edits: [] })) {
      const question = questions.find(({ finding }) => finding === choice.finding);
      const cause = whyNotEncodable(choice.fix, file.encoding) ?? (combineFixes([choice]).left[0] && WHY_LEFT);
      if (question && !cause) answers.set(question, choice.fix);
      if (question !== first || !cause) continue;
      throw new Error(choice.fix.edits.length === 0 ? DAMAGES_MARKUP : `That change cannot be made: ${cause}.`);
    }
  }
  return { answers };
}

export async function ignore(questions: readonly Question[], workspace: Workspace): Promise<Step> {
  const places = questions.map(({ file, finding }) => ({ path: file.input.path, place: file.report.place(finding) }));
  const lists = places.map(({ path }) => join(workspace.project(path).root ?? dirname(path), IGNORE_FILE));
  const undo = await writeLists(workspace, lists, () => workspace.ignore(places));
  return { answers: same(questions, "allowed"), undo };
}

export function canAddWord({ finding }: Question): boolean {
  return KINDS[finding.kind].actions.includes("addWord");
}

/** Adds a question's word to its project's list, which also answers the `open` questions about that word. */
export async function addWord(question: Question, open: readonly Question[], workspace: Workspace): Promise<Step> {
  const listOf = ({ file }: Question) => workspace.wordListPath("project", file.input.path);
  const [list, entry] = [listOf(question), wordEntry(question.finding, question.file.report.findings)];
  const write = () => workspace.addWord("project", entry, question.file.input.path);
  const undo = await writeLists(workspace, list ? [list] : [], write);
  const listed = new WordList([entry]);
  const isAllowed = (other: Question) =>
    canAddWord(other) && listed.allows(plain(other.finding.word)) && listOf(other) === list;
  const answers = same([question, ...open.filter(isAllowed)], "allowed");
  note(`Added "${entry}" to ${WORDS_FILE}, which allows ${plural(answers.size, "finding")}.`);
  return { answers, undo };
}

async function writeLists(workspace: Workspace, paths: readonly string[], write: () => unknown) {
  const undo = await undoably([...new Set(paths)], write);
  return () => {
    undo();
    workspace.changed(paths);
  };
}

function same(questions: readonly Question[], answer: ReviewAnswer): Map<Question, ReviewAnswer> {
  return new Map(questions.map((question) => [question, answer]));
}
