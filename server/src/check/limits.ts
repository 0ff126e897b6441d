export const LIMITS = {
  fileBytes: 10_000_000,
  /** In UTF-16 units of prose, markup aside. */
  paragraphLength: 20_000,
  findingsPerFile: 5_000,
} as const;

/** Why a text is not checked. The message is one line that reads well after the file's name and a colon. */
export class Refusal extends Error {
  constructor(
    /** "excluded" is the settings' choice; the others are faults to tell the writer of. */
    readonly reason: "excluded" | "limit" | "unreadable",
    message: string,
  ) {
    super(message);
  }
}

/** A limit that was met in a text whose other parts were checked. */
export interface Notice {
  /** The source offset from which it holds. */
  readonly offset: number;
  readonly message: string;
}

export function refuseLargeFile(bytes: number): void {
  if (bytes > LIMITS.fileBytes) {
    throw new Refusal("limit", `not checked: larger than the limit of ${LIMITS.fileBytes / 1e6} MB for a file`);
  }
}

export function longParagraph(offset: number): Notice {
  const limit = withCommas(LIMITS.paragraphLength);
  return { offset, message: `paragraph not checked: longer than the limit of ${limit} characters` };
}

export function tooManyFindings(offset: number): Notice {
  const limit = withCommas(LIMITS.findingsPerFile);
  return { offset, message: `no findings are shown from here on: the limit is ${limit} for a file` };
}

function withCommas(number: number): string {
  return number.toLocaleString("en-US");
}
