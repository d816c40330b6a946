import type { Reporter } from "../reporter.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Interrupts {
  /** The first Ctrl-C aborts this: the run starts nothing new, and cleans up. */
  readonly stop: AbortSignal;
  /** The second aborts this: the run gives up cleaning, and names what is left. */
  readonly abandon: AbortSignal;
}

/** This function keeps Ctrl-C from ending the process while `work` runs. */
export async function withInterrupts<T>(
  reporter: Reporter,
  work: (interrupts: Interrupts) => Promise<T>,
): Promise<T> {
  const [stop, abandon] = [new AbortController(), new AbortController()];
  const onSignal = (): void => {
    if (stop.signal.aborted) {
      abandon.abort();
    } else {
      reporter.warn("Stopping, and deleting what was created. Press Ctrl-C again to leave it.\n");
      stop.abort();
    }
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work({ stop: stop.signal, abandon: abandon.signal });
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
  }
}
