/** In milliseconds. */
export const TIMING = {
  /** How long a process may owe a reply without a sign of life. */
  hang: 30_000,
  /** After this long without work, the judge and the corrector are let go… */
  slimWhenIdle: 90_000,
  /** …and after this long, the whole process. */
  idle: 10 * 60_000,
  firstRestart: 100,
  longestRestart: 30_000,
  /** GPUs are timed after this long without work, so that the CPU is timed fairly… */
  trialWhenQuiet: 2_000,
  /** …or after this long with it, so that a large check gains from them too. */
  trialAtLatest: 20_000,
};

export type Timing = typeof TIMING;
