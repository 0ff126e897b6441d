import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { makeFolder } from "./folders.mjs";
import { time } from "./measure.mjs";

export const BENCH = fileURLToPath(new URL(".", import.meta.url));
export const MISPRINT = [join(BENCH, "../dist/misprint.js"), "--device", "cpu"];

/** Starts a Node program for a user with no word lists, and with no cache unless `home` has been used before. */
export function launch(args, { cwd, home = makeFolder() }) {
  return spawn(process.execPath, args, { cwd, env: { ...process.env, XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home } });
}

/** Milliseconds from start to exit. All three checkers exit with 1 for findings. */
function timeProgram(args, { input = "", ...options }) {
  return time(async () => {
    const child = launch(args, options);
    child.stdin.end(input);
    const [[status], output, errors] = await Promise.all([
      once(child, "close"),
      text(child.stdout),
      text(child.stderr),
    ]);
    // A crash is status 1 too, but prints no findings.
    if (status !== 0 && !(status === 1 && output)) throw new Error(`${args.join(" ")} failed:\n${errors}`);
  });
}

export function misprint(args, options) {
  return timeProgram([...MISPRINT, ...args.split(" ")], options);
}

/** Checks every file in a folder. */
export function cspell(cwd) {
  return timeProgram([join(BENCH, "node_modules/cspell/bin.mjs"), "lint", "--no-progress", "--no-cache", "**"], {
    cwd,
  });
}

/** Checks a Markdown text. */
export function harper(input) {
  return timeProgram([join(BENCH, "harper.mjs")], { input });
}
