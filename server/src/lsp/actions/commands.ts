import { lstatSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  ErrorCodes,
  type ExecuteCommandParams,
  MessageType,
  Range,
  ResponseError,
  TextEdit,
  type WorkDoneProgressReporter,
} from "vscode-languageserver/node";
import { isTable } from "../../project/settings/resolve";
import type { OpenDocument } from "../documents/open-document";
import { spanOf } from "../editor/positions";
import { pathOf } from "../editor/uris";
import { COMMANDS, type DocumentStatus, type FixAllResult, type WordListResult } from "../protocol";
import type { Session } from "../session";
import { checkWorkspace } from "../workspace/check-workspace";
import { confidentChange, FIX_ALL_TITLE } from "./fix-all";
import { fixSummary, workspaceSummary } from "./summaries";

type CommandArgument = Readonly<Record<string, unknown>>;
type Handler<Result = unknown> = (
  session: Session,
  argument: CommandArgument,
  signal: AbortSignal,
  progress: WorkDoneProgressReporter,
) => Promise<Result>;

const OUTDATED = "The text has changed since this was offered";

const HANDLERS = new Map<string, Handler>([
  [COMMANDS.addWord, addWord],
  [COMMANDS.ignore, ignore],
  [COMMANDS.applyFix, applyFix],
  [COMMANDS.fixAll, announcing(fixAll, fixSummary)],
  [COMMANDS.toggle, toggle],
  [
    COMMANDS.checkWorkspace,
    announcing((session, _argument, signal, progress) => checkWorkspace(session, signal, progress), workspaceSummary),
  ],
]);

/**
 * The commands behind code actions. Their errors are shown as messages, since editors would drop them or report them as
 * a fault of the server.
 */
const FROM_ACTIONS: readonly string[] = [COMMANDS.addWord, COMMANDS.ignore, COMMANDS.applyFix];

export async function execute(
  session: Session,
  { command, arguments: list }: ExecuteCommandParams,
  signal: AbortSignal,
  progress: WorkDoneProgressReporter,
): Promise<unknown> {
  const handler = HANDLERS.get(command);
  demand(handler !== undefined, `there is no command ${JSON.stringify(command)}`);
  const argument = isTable(list?.[0]) ? list[0] : {};
  try {
    return await handler(session, argument, signal, progress);
  } catch (error) {
    const isShown = FROM_ACTIONS.includes(command) || argument.announce === true;
    if (error instanceof ResponseError || signal.aborted || !isShown) throw error;
    session.editor.show((error as Error).message);
    return null;
  }
}

/** Lets a command sum up its result in a message. An editor drops the result of a command that a code action runs. */
function announcing<Result>(handler: Handler<Result>, summarize: (result: Result) => string): Handler<Result> {
  return async (session, argument, signal, progress) => {
    const result = await handler(session, argument, signal, progress);
    if (argument.announce === true) session.editor.announce(summarize(result));
    return result;
  };
}

export async function wordList({ engine }: Session, argument: unknown): Promise<WordListResult> {
  const { list, path } = listOf(isTable(argument) ? argument : {});
  const file = (await engine.workspace()).wordListPath(list, path);
  if (!file) throw new Error("This text belongs to no project, so it has no project word list");
  if (!lstatSync(file, { throwIfNoEntry: false })) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "", { flag: "wx" });
  }
  return { path: file };
}

export function demand(condition: unknown, complaint: string): asserts condition {
  if (!condition) throw new ResponseError(ErrorCodes.InvalidParams, `Invalid parameters: ${complaint}`);
}

function listOf({ uri, list = "project" }: CommandArgument) {
  demand(list === "project" || list === "user", '"list" must be "project" or "user"');
  return { list, path: typeof uri === "string" ? pathOf(uri) : undefined } as const;
}

export function documentOf({ documents }: Session, { uri }: CommandArgument): OpenDocument {
  const document = documents.get(uri as string);
  demand(document, '"uri" must name an open document');
  return document;
}

/**
 * Waits until the new diagnostics are sent, unless a long check is running. Emacs 28 misses a notification that closely
 * follows the answer to a command.
 */
async function republished(document: OpenDocument | undefined, signal: AbortSignal): Promise<void> {
  if (document?.report && !document.isBusy) await document.checked(signal);
}

async function addWord({ engine, documents }: Session, argument: CommandArgument, signal: AbortSignal): Promise<void> {
  const { list, path } = listOf(argument);
  demand(typeof argument.word === "string", '"word" must be a string');
  (await engine.workspace()).addWord(list, argument.word, path);
  await republished(documents.get(argument.uri as string), signal);
}

async function ignore(session: Session, argument: CommandArgument, signal: AbortSignal): Promise<void> {
  const document = documentOf(session, argument);
  demand(Range.is(argument.range), '"range" must be a range');
  await document.caughtUp(signal);
  const { start } = spanOf(document.text, argument.range);
  const finding = document.findings.find((found) => found.start === start && found.text === argument.text);
  const place = finding && document.report?.place(finding);
  if (place === undefined) throw new Error(OUTDATED);
  const { path } = document;
  if (path === undefined || document.isFleeting) document.ignoreWhileOpen(place);
  else await (await session.engine.workspace()).ignore([{ path, place }]);
  await republished(document, signal);
}

async function applyFix(session: Session, argument: CommandArgument): Promise<void> {
  const { uri, version } = documentOf(session, argument).text;
  const { edits } = argument;
  demand(Array.isArray(edits) && edits.every(TextEdit.is), '"edits" must be a list of text edits');
  if (argument.version !== version) throw new Error(OUTDATED);
  await session.editor.apply("Fix spelling", { uri, version, edits });
}

async function fixAll(session: Session, argument: CommandArgument, signal: AbortSignal): Promise<FixAllResult> {
  for (;;) {
    const document = documentOf(session, argument);
    const { untilEdited } = document;
    try {
      const { change, result, notMade } = await confidentChange(session, document, signal);
      if (change.edits.length > 0) await session.editor.apply(FIX_ALL_TITLE, change);
      if (notMade) session.editor.show(notMade, MessageType.Info);
      return result;
    } catch (error) {
      // The writer typed on. What the models have answered so far is cached for the next try.
      if (signal.aborted || !untilEdited.aborted) throw error;
    }
    await document.checked(signal);
  }
}

async function toggle(session: Session, argument: CommandArgument, signal: AbortSignal): Promise<DocumentStatus> {
  const document = documentOf(session, argument);
  const { uri } = document.text;
  await document.caughtUp(signal);
  session.toggles.set(uri, document.skipped !== undefined);
  void document.check();
  await document.nextResult(signal);
  return document.status;
}
