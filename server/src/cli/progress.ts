import { showProgress, showsProgress } from "./terminal";

const REFRESH_MS = 500;
/** The pace is that of the last minute, since files that the cache holds fly by and say nothing of the rest. */
const PACE_WINDOW_MS = 60_000;
/** The pace counts from this time on, when the models have loaded. It is told once it has been watched as long again. */
const WARM_UP_MS = 3_000;

/** Estimates how long some work will take from how fast it has lately gone. */
export class TimeLeft {
  private readonly samples: { at: number; share: number }[] = [];

  /** Takes the share that is done, from 0 to 1, at a time in milliseconds from the start. Undefined until it can tell. */
  estimate(share: number, at: number): string | undefined {
    if (at < WARM_UP_MS) return undefined;
    const { samples } = this;
    samples.push({ at, share });
    while (at - samples[0].at > PACE_WINDOW_MS) samples.shift();
    const [elapsed, gained] = [at - samples[0].at, share - samples[0].share];
    if (elapsed < WARM_UP_MS || gained <= 0) return undefined;
    const seconds = ((1 - share) * elapsed) / gained / 1000;
    const rounded = 5 * Math.max(1, Math.round(seconds / 5));
    return `about ${rounded < 90 ? `${rounded} s` : `${Math.round(seconds / 60)} min`} left`;
  }
}

/** The line that tells a person how far a check of some files has come. Each file weighs as much as it has bytes. */
export class ProgressLine {
  private readonly shares: number[];
  private readonly timeLeft = new TimeLeft();
  private readonly began = performance.now();
  private shownAt = -Infinity;

  constructor(private readonly files: readonly { readonly name: string; readonly size: number }[]) {
    this.shares = files.map(() => 0);
  }

  /** Takes note of the share of one file that is done, from 0 to 1. */
  advance(index: number, share: number): void {
    this.shares[index] = Math.max(this.shares[index], share);
  }

  /** Keeps the line up to date until a file's outcome is there. */
  async showUntil<Outcome>(index: number, outcome: Promise<Outcome>): Promise<Outcome> {
    if (!showsProgress) return outcome;
    // Files that take no time would only make the line flicker.
    const timer = setInterval(() => this.show(index), REFRESH_MS).unref();
    if (performance.now() - this.shownAt > REFRESH_MS) this.show(index);
    try {
      return await outcome;
    } finally {
      clearInterval(timer);
    }
  }

  private show(index: number): void {
    const { files, shares } = this;
    const sum = (shareOf: (at: number) => number) =>
      files.reduce((all, { size }, at) => all + (size + 1) * shareOf(at), 0);
    const share = sum((at) => shares[at]) / sum(() => 1);
    this.shownAt = performance.now();
    const left = this.timeLeft.estimate(share, this.shownAt - this.began);
    const state = `${Math.min(99, Math.floor(100 * share))}%${left ? `, ${left}` : ""}`;
    showProgress(`Checking ${index + 1}/${files.length} (${state}) ${files[index].name}`);
  }
}
