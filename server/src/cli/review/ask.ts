// One question on the terminal, from showing it to the step that answers it.

import type { Fix } from "../../check/finding";
import { isWeakSuggestion } from "../../check/sureness";
import type { Workspace } from "../../project/workspace";
import { whyNotEncodable } from "../rewrite";
import { clearProgress, note, printable } from "../terminal";
import { addWord, canAddWord, ignore, replace, skip } from "./answers";
import type { Keyboard } from "./keyboard";
import type { Question, Round, Step } from "./round";
import { describeFix, describeKeys, describeQuestion, type KeyOffer, listOffers, listPlaces } from "./screen";
import { isInText } from "./sentence";

/** How many of the next questions get their suggestions while the writer reads this one. */
const QUESTIONS_AHEAD = 3;

/** Asks the first open question of a round. Without a workspace, it offers nothing that writes a list. */
export async function ask(round: Round, keyboard: Keyboard, workspace?: Workspace): Promise<Step | "back" | "quit"> {
  const open = round.open();
  const [question] = open;
  const fixes = await fixesFor(question);
  // The checker keeps the answers. If a model fails, it does so again when the question is due.
  for (const next of open.slice(1, 1 + QUESTIONS_AHEAD)) fixesFor(next).catch(() => {});
  const hasDefault = fixes.length > 0 && !isWeakSuggestion(question.finding, fixes[0]);
  const alike = round.like(question);
  const numbered = fixes.map((fix, at): KeyOffer => [`${at + 1}`, describeFix(question, fix)]);
  say(describeQuestion(question, round.progress(), fixes, round.choicesIn(question.file)));
  if (fixes.length > 0) say(`${listOffers(numbered, hasDefault ? "" : "Perhaps: ")}\n`);

  let targets = [question];
  for (;;) {
    const isForAll = targets.length > 1;
    const offers: (KeyOffer | false | undefined)[] = [
      hasDefault && ["y", "take 1"],
      ["n", "skip"],
      isInText(question.finding) && ["e", "edit"],
      workspace && ["i", "ignore"],
      workspace && canAddWord(question) && ["a", "add word"],
      alike.length > 1 && ["*", isForAll ? "only this one" : `all ${alike.length} like this`],
      round.canGoBack && ["b", "back"],
      ["q", "quit"],
      ["?", "help"],
    ];
    const offered = offers.filter((offer) => !!offer);
    say(`${listOffers(offered, isForAll ? `For all ${targets.length}: ` : "")} > `);
    const pressed = await keyboard.key();
    say(`${/^\p{Cc}/u.test(pressed) ? "" : printable(pressed)}\n`);
    const key = [...offered, ...numbered].some(([offer]) => offer === pressed) ? pressed : undefined;
    const fix = key && fixes[key === "y" ? 0 : Number(key) - 1];
    try {
      if (fix) return replace(targets, fix.text);
      if (key === "n") return skip(targets);
      if (key === "i" && workspace) return await ignore(targets, workspace);
      if (key === "a" && workspace) return await addWord(question, open, workspace);
      if (key === "b") return "back";
      if (key === "q") return "quit";
      if (key === "e") {
        const text = (await keyboard.line(`Replace "${printable(question.finding.word)}" with: `)).trim();
        if (text) return replace(targets, text);
      } else if (key === "*") {
        targets = isForAll ? [question] : alike;
        if (!isForAll) say(listPlaces(alike));
      } else if (key === "?") {
        say(describeKeys());
      } else if (pressed === "y") {
        note(fixes.length > 0 ? "No suggestion is likely enough for y: press its number." : "There is no suggestion.");
      } else {
        note("That key does nothing here.");
      }
    } catch (error) {
      note((error as Error).message);
    }
  }
}

/** The suggestions that can be written into the file. */
async function fixesFor({ file, finding }: Question): Promise<Fix[]> {
  const [fixes] = await file.report.fixes([finding]);
  return fixes.filter((fix) => fix.edits.length > 0 && !whyNotEncodable(fix, file.encoding));
}

/** It does not wait or fail, so an answer counts even if the terminal closes at that moment. */
function say(text: string): void {
  clearProgress();
  process.stderr.write(text);
}
