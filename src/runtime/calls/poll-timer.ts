import { sleep } from "../base/deadline.js";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
const GROWTH = 1.5;

/** The pauses between the polls of one wait grow. */
export class PollTimer {
  private next = FIRST_PAUSE_MS;
  /** Only the pauses count, not the polls between them. */
  waitedMs = 0;

  constructor(private readonly signal: AbortSignal) {}

  /** @param waitingFor The error starts with this sentence if the wait is cut short. */
  async pause(waitingFor: string, atLeastMs = 0): Promise<void> {
    const ms = Math.max(this.next, atLeastMs);
    this.next = Math.min(this.next * GROWTH, LONGEST_PAUSE_MS);
    await sleep(ms, this.signal, waitingFor);
    this.waitedMs += ms;
  }
}
