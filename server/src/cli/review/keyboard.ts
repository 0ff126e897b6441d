import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { ENDING_SIGNALS } from "../../project/disk/hold-signals";

export type Interruption = (typeof ENDING_SIGNALS)[number];

/** Ctrl-D. One that was typed before the terminal was taken over arrives as a zero byte. */
const END_OF_INPUT = ["\x04", "\0"];

/** Standard input as a terminal whose keys count as they are pressed. Close it to give the terminal back. */
export class Keyboard {
  /** Resolves at Ctrl-C, at a signal to end, or when the terminal closes, whatever the review is waiting for. */
  readonly interrupted: Promise<Interruption>;
  private interrupt!: (cause: Interruption) => void;
  private readonly pressed = new PassThrough({ objectMode: true });
  private readonly keys: AsyncIterator<Key> = this.pressed[Symbol.asyncIterator]();

  constructor() {
    this.interrupted = new Promise((resolve) => {
      this.interrupt = resolve;
    });
    for (const signal of ENDING_SIGNALS) process.on(signal, this.interrupt);
    for (const event of ["end", "error"]) process.stdin.on(event, () => this.interrupt("SIGHUP"));
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true);
    process.stdin.on("keypress", (_, key: Key) => {
      if (key.ctrl && key.name === "c") this.interrupt("SIGINT");
      else if (key.ctrl && key.name === "z") suspend();
      else this.pressed.write(key);
    });
  }

  /** The next key in lower case, with "q" for the end of input. Enter is passed over, since fingers add it by habit. */
  async key(): Promise<string> {
    for (;;) {
      const { sequence = "" } = await this.next();
      if (END_OF_INPUT.includes(sequence)) return "q";
      if (sequence !== "\r" && sequence !== "\n") return sequence.toLowerCase();
    }
  }

  /** A line that is typed with the usual keys for editing. Escape gives an empty one. */
  async line(prompt: string): Promise<string> {
    // The editor gets its keys from here, so that those which were typed ahead reach it too.
    const editor = createInterface({ input: new PassThrough(), output: process.stderr, terminal: true });
    let typed: string | undefined;
    editor.question(prompt, (line) => {
      typed = line;
    });
    while (typed === undefined) {
      const key = await this.next();
      if (key.name === "escape" || (END_OF_INPUT.includes(key.sequence ?? "") && !editor.line)) break;
      editor.write(key.sequence?.startsWith("\x1b") ? "" : (key.sequence ?? ""), key);
    }
    editor.close();
    if (typed === undefined) process.stderr.write("\n");
    return typed ?? "";
  }

  close(): void {
    for (const signal of ENDING_SIGNALS) process.off(signal, this.interrupt);
    // Keys that were typed ahead must not answer anything now.
    this.pressed.destroy();
    process.stdin.setRawMode(false);
    process.stdin.pause();
  }

  private async next(): Promise<Key> {
    return (await this.keys.next()).value;
  }
}

/** Does what the terminal would do at Ctrl-Z, and returns when the shell resumes the job. */
function suspend(): void {
  if (process.platform === "win32") return;
  process.stdin.setRawMode(false);
  process.kill(0, "SIGTSTP");
  process.stdin.setRawMode(true);
}
