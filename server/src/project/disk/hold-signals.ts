export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let holds = 0;

/**
 * Keeps Ctrl-C and its like from ending the process until the synchronous work that follows is done. Node hands a signal
 * that has a listener to the event loop, where one without a listener ends the process in the middle of a write.
 */
export function holdSignals(): void {
  // First in line, so that other listeners find themselves alone, as they would without it.
  if (holds++ === 0) for (const signal of ENDING_SIGNALS) process.prependListener(signal, passOn);
  // The loop looks for signals once in a turn, and may have done so in this one already.
  setImmediate(() => setImmediate(release));
}

function release(): void {
  if (--holds === 0) stopListening();
}

function passOn(signal: NodeJS.Signals): void {
  stopListening();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function stopListening(): void {
  for (const signal of ENDING_SIGNALS) process.off(signal, passOn);
}
