// Asks a format's own parser whether `fix` damages a project, and whether all its prose is read. See docs/oracle.md.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { damageBetween } from "./damage";
import { isCorrection, wordsIn } from "./misspellings";
import type { Parsed, Parser } from "./parser";
import { copyProject, filesIn, plant, readIn, runFix } from "./project";
import { compareReading } from "./reading";

const LEAST_SHARE_READ = 0.99;
/** In UTF-16 units. */
const LONGEST_EXCERPT = 160;

interface OracleRun {
  readonly parser: Parser;
  /** The parser's folder. */
  readonly home: string;
  /** The folder that is tried. It is only read. */
  readonly project: string;
  /** Where its copies go. */
  readonly copies: string;
  /** The command line, bundled around the stand-in speller. */
  readonly program: string;
  readonly asWritten: boolean;
}

/** Prints what it finds, and tells whether the project passed. */
export async function runOracle({ parser, home, project, copies, program, asWritten }: OracleRun): Promise<boolean> {
  const [planted, fixed] = [join(copies, "planted"), join(copies, "fixed")];
  copyProject(project, planted);
  const files = filesIn(planted, parser.extensions);
  if (files.length === 0) throw new Error(`${project} has no file that ends in ${parser.extensions.join(" or ")}`);
  if (!asWritten) plant(planted, files, parser.keywords);
  cpSync(planted, fixed, { recursive: true });
  process.stderr.write(runFix(program, fixed, files));

  const parse = async (folder: string): Promise<Record<string, Parsed>> => {
    const parsed = await parser.parse({ folder, files, home });
    return JSON.parse(JSON.stringify(parsed).replaceAll(folder, "."));
  };
  const [before, after] = [await parse(planted), await parse(fixed)];
  const total = { words: 0, unread: 0, damage: 0 };
  for (const [file, parsed] of Object.entries(before)) {
    const { words, unread } = await compareReading(planted, file, parsed.prose);
    for (const { text, words } of unread) {
      console.log(`${file}: unread: ${words.length} (${excerpt(words.join(" "))}) in "${excerpt(text)}"`);
      total.unread += words.length;
    }
    const damage = damageBetween(parsed, after[file]);
    for (const line of damage) console.log(`${file}: DAMAGE: ${line}`);
    total.words += words;
    total.damage += damage.length;
  }

  const sum = (count: (file: string) => number) => files.reduce((all, file) => all + count(file), 0);
  const corrections = (folder: string) => sum((file) => wordsIn(readIn(folder, file)).filter(isCorrection).length);
  const changed = corrections(fixed) - corrections(planted);
  const kilobytes = Math.round(sum((file) => Buffer.byteLength(readIn(planted, file))) / 1000);
  const shareRead = 1 - total.unread / total.words;
  console.log(
    `Files: ${files.length} (${kilobytes} kB), with ${sum((file) => before[file]?.errors.length ?? 0)} errors before the fix`,
  );
  console.log(`Read: ${(100 * shareRead).toFixed(2)}% of ${total.words} words of prose`);
  console.log(`Changed by fix: ${changed} words`);
  console.log(`Damage: ${total.damage}`);
  // A `fix` that changes nothing does no damage either, and that would prove nothing.
  return total.damage === 0 && changed > 0 && shareRead >= LEAST_SHARE_READ;
}

function excerpt(text: string): string {
  return text.replace(/\s+/g, " ").trim().slice(0, LONGEST_EXCERPT);
}
