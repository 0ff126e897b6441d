import { stripVTControlCharacters } from "node:util";
import { spawn } from "@lydell/node-pty";
import { expect, onTestFinished, vi } from "vitest";
import type { Shell } from "./misprint";

/** A command in a real pseudo-terminal. */
export class PseudoTerminal {
  /** All that it has shown, with its colours. */
  raw = "";
  readonly ended: Promise<number>;
  private readonly pty;
  private read = 0;

  constructor(user: Shell, args: string, columns = 100) {
    const { command, list, env } = user.invocation(args);
    this.pty = spawn(command, list, {
      cwd: user.cwd,
      env: { ...env, NO_COLOR: user.env.NO_COLOR ?? "1" },
      cols: columns,
    });
    this.pty.onData((text) => (this.raw += text));
    this.ended = new Promise((resolve) => this.pty.onExit(({ exitCode }) => resolve(exitCode)));
    onTestFinished(() => this.pty.kill("SIGKILL"));
  }

  get text(): string {
    return stripVTControlCharacters(this.raw).replaceAll("\r\n", "\n");
  }

  /** Waits for a prompt, and gives what was shown since the last one. */
  async prompt(ending = /> $/): Promise<string> {
    await vi.waitFor(() => expect(this.text.slice(this.read)).toMatch(ending), { timeout: 60_000, interval: 20 });
    const shown = this.text.slice(this.read);
    this.read += shown.length;
    return shown;
  }

  type(keys: string): void {
    this.pty.write(keys);
  }

  /** Presses each key at a prompt of its own, and gives the last of those screens. */
  async answer(keys: string): Promise<string> {
    let shown = "";
    for (const key of keys) {
      shown = await this.prompt();
      this.type(key);
    }
    return shown;
  }

  /** As when its window is closed. */
  hangUp(): void {
    (this.pty as unknown as { destroy(): void }).destroy();
  }

  kill(signal: string): void {
    this.pty.kill(signal);
  }
}
