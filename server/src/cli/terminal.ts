import { once } from "node:events";
import picocolors from "picocolors";

export const STATUS = { findings: 1, error: 2 } as const;

/** The exit status only ever goes up, so it is right even if the process ends early. */
export function raiseStatus(status: (typeof STATUS)[keyof typeof STATUS]): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status);
}

export type Colors = ReturnType<typeof picocolors.createColors>;

/** The characters that could move the cursor, break a line or reorder the text around it. */
export const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Makes a user's text safe to show on one line of a terminal or a log. Its length does not change. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => (control === "\t" ? " " : "\uFFFD"));
}

/** The start of `text`, in about `length` UTF-16 units. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}$/u, "")}…` : text;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export const showsProgress = Boolean(process.stderr.isTTY) && process.env.TERM !== "dumb";
let progressShown = false;

/** Shows one line that the next output replaces; nothing, unless a person is watching. */
export function showProgress(text: string): void {
  if (!showsProgress) return;
  // Half the width, since a file's name may be all in characters that take two columns.
  const room = /^[ -~]*$/.test(text) ? process.stderr.columns - 2 : process.stderr.columns / 2 - 1;
  process.stderr.write(`\r\x1b[K${clip(printable(text), room > 0 ? room : 78)}`);
  progressShown = true;
}

export function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}

/** Writes results, and waits while the reader is behind. */
export async function print(text: string | Buffer, stream: NodeJS.WriteStream = process.stdout): Promise<void> {
  if (text.length === 0) return;
  clearProgress();
  if (!stream.write(text)) await once(stream, "drain");
}

/** Writes lines that hold users' text: byte for byte for a program, and harmless for a terminal. */
export function printVerbatim(text: string): Promise<void> {
  return print(process.stdout.isTTY ? text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : text);
}

/** Tells the user something beside the results. */
export function note(message: string): void {
  clearProgress();
  process.stderr.write(`${clip(printable(message), 1000)}\n`);
}

export function warn(message: string): void {
  note(`misprint: ${message}`);
}

/** Makes `misprint check | head` end quietly, with the status reached so far. */
export function exitWhenOutputCloses(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit();
    warn(`cannot write the output: ${error.message}`);
    process.exit(STATUS.error);
  });
  process.stderr.on("error", () => {});
}
