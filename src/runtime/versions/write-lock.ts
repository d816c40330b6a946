import { now } from "../base/clock.js";

/** A job's place among those that wait. */
export interface Turn {
  /** The lowest goes first. */
  readonly priority: number;
  /** How long the job leaves for one of a lower number to arrive, in milliseconds. */
  readonly patience: number;
}

interface Waiter {
  readonly priority: number;
  readonly notBefore: number;
  readonly start: () => void;
}

const AT_ONCE: Turn = { priority: -1, patience: 0 };

/** Runs one job at a time. */
export class WriteLock {
  private isHeld = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly waiting: Waiter[] = [];

  async run<Result>(job: () => Promise<Result>, { priority, patience } = AT_ONCE): Promise<Result> {
    await new Promise<void>((start) => {
      this.waiting.push({ priority, notBefore: now() + patience, start });
      this.startNext();
    });
    try {
      return await job();
    } finally {
      this.isHeld = false;
      this.startNext();
    }
  }

  private startNext(): void {
    clearTimeout(this.timer);
    const [first] = this.waiting.sort((a, b) => a.priority - b.priority);
    if (this.isHeld || !first) return;
    const delay = first.notBefore - now();
    if (delay > 0) {
      this.timer = setTimeout(this.startNext.bind(this), delay);
      return;
    }
    this.isHeld = true;
    this.waiting.shift();
    first.start();
  }
}

/**
 * The engine starts independent resources together but in no order, and waiting until all have
 * come would deadlock at its parallelism limit. So each one waits for just a moment.
 */
const PATIENCE_MS = 200;
const LAST = Number.MAX_SAFE_INTEGER;

/** In the flat layout: writes by rank, then deletions in reverse, then the activation. */
export const turns = {
  write: (rank: number): Turn => ({ priority: rank, patience: PATIENCE_MS }),
  deletion: (rank: number): Turn => ({ priority: LAST - 1 - rank, patience: PATIENCE_MS }),
  activation: { priority: LAST, patience: PATIENCE_MS },
};
