import { PastLimit } from "../limits";

// The budget is in milliseconds of processor time, so that a busy machine refuses nothing. Real programs need under a
// quarter of it.
const AT_START = 2000;
const PER_CHARACTER = 0.03;
const AT_MOST = 15_000;
/** How often the processor time is read, in milliseconds. Reading it costs more than reading the clock. */
const CHECK_INTERVAL = 100;

/** Ends the reading of a file on which a grammar's patterns take quadratic time or worse. */
export class TimeBudget {
  private readonly usageAtStart = process.cpuUsage();
  private allowed = AT_START;
  private nextCheck = 0;

  allow(characters: number): void {
    this.allowed = Math.min(AT_MOST, this.allowed + characters * PER_CHARACTER);
  }

  enforce(): void {
    if (performance.now() < this.nextCheck) return;
    this.nextCheck = performance.now() + CHECK_INTERVAL;
    if (process.cpuUsage(this.usageAtStart).user / 1000 <= this.allowed) return;
    throw new PastLimit("not checked: finding its comments takes too long, as in generated or minified code");
  }
}
