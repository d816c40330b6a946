import { now } from "../base/clock.js";
import { sleep } from "../base/deadline.js";

/** A rate limiter spaces out the requests of all resources. */
export class RateLimiter {
  private nextTurn = 0;
  private heldUntil = 0;

  /** A rate of zero means no limit. */
  constructor(private readonly perSecond: number) {}

  /** A rate limit is the account's, so the server's request to wait holds for every request. */
  hold(ms: number): void {
    this.heldUntil = Math.max(this.heldUntil, now() + ms);
  }

  /** If the signal aborts first, this throws an error that starts with `sentence`. */
  async turn(signal: AbortSignal, sentence: string): Promise<void> {
    do {
      const start = now();
      const at = Math.max(start, this.nextTurn, this.heldUntil);
      if (this.perSecond > 0) this.nextTurn = at + 1000 / this.perSecond;
      if (at > start) await sleep(Math.ceil(at - start), signal, sentence);
    } while (this.heldUntil > now());
  }
}
