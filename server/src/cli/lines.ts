import { LIMITS, longParagraph } from "../check/limits";
import { correctLine, repairLine, wrongWords } from "../check/lines";
import { inOrder } from "../check/scheduling";
import { encode, nameOfEncoding, streamDecoder, UTF8 } from "../project/disk/encodings";
import { SETTINGS } from "../project/settings/schema";
import type { CommandContext, Flags } from "./context";
import { print, printVerbatim, warn } from "./terminal";

const LINES_AT_ONCE = 256;

export function detect(
  { checker, flags }: CommandContext,
  { sequence }: { readonly sequence?: boolean },
): Promise<void> {
  return eachLine(flags, async (line) => {
    const labels = await wrongWords(checker, line, flags.sensitivity ?? SETTINGS.sensitivity.default);
    return `${(sequence ? [labels.includes(true)] : labels).map(Number).join(" ")}\n`;
  });
}

export function correct({ checker, flags }: CommandContext, { beam }: { readonly beam?: number }): Promise<void> {
  const sensitivity = flags.sensitivity ?? SETTINGS.sensitivity.default;
  return eachLine(flags, async (line, ending) => (await correctLine(checker, line, sensitivity, beam)) + ending);
}

export function repair({ checker, flags }: CommandContext): Promise<void> {
  return eachLine(flags, async (line, ending) => (await repairLine(checker, line)) + ending);
}

/** Prints one answer for each line of standard input, in order, without waiting for the input to end. */
async function eachLine(
  { encoding = UTF8 }: Flags,
  answer: (line: string, ending: string) => Promise<string>,
): Promise<void> {
  let number = 0;
  const answers = inOrder(readLines(encoding), LINES_AT_ONCE, async (read) => {
    const line = read.replace(/\r$/, "");
    number++;
    if (line.length > LIMITS.paragraphLength) warn(`line ${number}: ${longParagraph(0).message}`);
    const text = await answer(line, `${read.slice(line.length)}\n`);
    // A line stays as it came if the encoding cannot hold its correction.
    return { text: encode(text, encoding) ? text : `${read}\n` };
  });
  try {
    for await (const { text } of answers) {
      await (process.stdout.isTTY ? printVerbatim(text) : print(encode(text, encoding) ?? text));
    }
  } finally {
    // After an error, a writer that keeps its end open must not keep this process alive.
    process.stdin.destroy();
  }
}

/** Only a line feed ends a line, so that the output lines up with the input for `paste` and `wc`. */
async function* readLines(encoding: string): AsyncGenerator<string> {
  const decoder = streamDecoder(encoding);
  const decode = (bytes?: Buffer) => {
    try {
      return decoder(bytes);
    } catch {
      throw new Error(`standard input is not valid ${nameOfEncoding(encoding)}`);
    }
  };
  let unfinished = "";
  for await (const bytes of process.stdin) {
    const lines = decode(bytes).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    yield* lines;
    if (unfinished.length > LIMITS.fileBytes) {
      throw new Error(`a line of standard input is longer than the limit of ${LIMITS.fileBytes / 1e6} MB`);
    }
  }
  unfinished += decode();
  if (unfinished) yield unfinished;
}
