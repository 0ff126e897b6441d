// What the server offers beyond the standard protocol. The VS Code extension imports this file, so it imports nothing.

export interface InitializationOptions {
  /** Asks for `STATUS` and `DOCUMENT_STATUS`. Other clients are told of failures by `window/showMessage`. */
  readonly statusNotifications?: boolean;
}

/** A notification from the server, whenever its `Status` changes. */
export const STATUS = "misprint/status";

export interface Status {
  readonly checking: boolean;
  /** Where the detector runs: "cpu", "webgpu", "cuda", "dml" or "coreml". Absent until that is known. */
  readonly device?: string;
  /** Why nothing can be checked, in one line: a damaged model, say. */
  readonly problem?: string;
  /** Why fewer errors are found than could be, in one line: the judge is missing. */
  readonly warning?: string;
}

/** A notification from the server, when a document opens and whenever its `DocumentStatus` changes. */
export const DOCUMENT_STATUS = "misprint/documentStatus";

export interface DocumentStatus {
  readonly uri: string;
  /** Why the document is not checked, in one line. Absent while it is checked. */
  readonly skipped?: string;
  /**
   * Where over half of it was passed over, for its language, a directive or a block that never closes: why, in one
   * line.
   */
  readonly unread?: string;
}

/** A request to the server, which makes the list if there is none, so that it can be opened. */
export const WORD_LIST = "misprint/wordList";

export interface WordListParams {
  readonly list: "project" | "user";
  /** A document of the project that is meant; without it, the first workspace folder's. */
  readonly uri?: string;
}

export interface WordListResult {
  /** An absolute path on the server's computer. */
  readonly path: string;
}

/** A request to the server for the first finding that ends after a position. The answer is null where there is none. */
export const NEXT_FINDING = "misprint/nextFinding";

interface TextPosition {
  readonly line: number;
  readonly character: number;
}

export interface NextFindingParams {
  readonly uri: string;
  /** Without it, the answer is the first finding of all, which may be one in the file's name. */
  readonly position?: TextPosition;
}

export interface NextFinding {
  readonly range: Readonly<Record<"start" | "end", TextPosition>>;
  readonly message: string;
  /** Its place among the document's `total` findings, from 1. */
  readonly number: number;
  readonly total: number;
}

/** The kinds of code action that mean fix-all. VS Code drops the first on saving where `source.fixAll` is set too. */
export const FIX_ALL_KIND = "source.fixAll.misprint";
export const FIX_ON_SAVE_KIND = "source.misprint.fixAll";

/**
 * For `workspace/executeCommand`. Each takes one argument, an object. With `announce: true` in it, `fixAll` and
 * `checkWorkspace` also sum up their result by `window/showMessage`.
 */
export const COMMANDS = {
  /** `{ uri, word, list: "project" | "user" }`; the word may be a phrase. */
  addWord: "misprint.addWord",
  /** `{ uri, range, text }` of a finding. */
  ignore: "misprint.ignore",
  /** Carries a quick fix for clients that take commands alone. */
  applyFix: "misprint.applyFix",
  /**
   * `{ uri }`. Applies the confident fixes by `workspace/applyEdit`, and answers with a `FixAllResult`. It fails, and
   * changes nothing, while the settings are wrong.
   */
  fixAll: "misprint.fixAll",
  /** `{ uri }`. Turns checking off, or on, until the server ends, and answers with the new `DocumentStatus`. */
  toggle: "misprint.toggle",
  /**
   * Reports progress on the request's `workDoneToken`, or on a token of its own, and can be cancelled
   * through either. Findings in closed files are published, and from then on follow the files, the settings and the
   * project's terms. Answers with a `WorkspaceResult`.
   */
  checkWorkspace: "misprint.checkWorkspace",
} as const;

/** The code actions that carry `addWord` and `ignore` add this to the argument. The server does not read it. */
export interface WritingArgument {
  /** The path of the file that the command adds to. A client saves its own unsaved edits to that file first. */
  readonly writesTo?: string;
}

export interface FixAllResult {
  readonly fixed: number;
  /** Findings that were not sure enough to fix. */
  readonly left: number;
}

export interface WorkspaceResult {
  readonly files: number;
  readonly findings: number;
  /** Files that could not be checked; the log says why. */
  readonly failed: number;
  /** Files of which over half was passed over; the log says why. Absent where there are none. */
  readonly unread?: number;
  readonly cancelled: boolean;
}
