import type { Json, ObjectValue, Value } from "../../runtime/values/index.js";
import { namedIn, Narrowing } from "../sandbox/index.js";
import { canShare } from "./batch.js";
import { type Budget, BudgetSpent } from "./budget.js";
import type { Channel } from "./fields.js";
import type { Sighting } from "./findings.js";
import type { TrialInput } from "./trial-input.js";

export interface StoredTrial extends Sighting {
  readonly kind: "stored";
  /** The value is undefined where the read leaves the field out. */
  readonly stored: Value | undefined;
  /** The field held this before an update. */
  readonly before: Value | undefined;
  /** Further reads gave these, if the trial asked for them. */
  readonly again: readonly (Value | undefined)[];
  /** Both objects are whole, as they were before and after the write. */
  readonly objects: readonly [before: ObjectValue, after: ObjectValue];
  /** The read before an update gave this. */
  readonly previous?: Json;
  /** No other trial was in the write. */
  readonly wasAlone: boolean;
}

export type TrialOutcome = StoredTrial | { readonly kind: "refused"; readonly reason: string };

/** A writer makes one write, and gives an outcome for each input or the words of a refusal. */
type Writer = (inputs: readonly TrialInput[], channel: Channel) => Promise<TrialOutcome[] | string>;

interface Waiting {
  readonly input: TrialInput;
  readonly channel: Channel;
  readonly resolve: (outcome: TrialOutcome) => void;
  readonly reject: (error: unknown) => void;
}

/** So many experiments run side by side. */
const WINDOW = 80;

/**
 * Each experiment asks for one trial at a time. When all of them wait, the queue puts as many
 * trials as it can into one write, and splits that only if the server refuses it.
 */
export class TrialQueue {
  #waiting: Waiting[] = [];
  #wake = (): void => undefined;
  /** By field, this counts the refusals and says whether the last one named it. */
  readonly #refusals = new Map<string, { count: number; wasNamed: boolean }>();

  /** By field, this counts the trials, so that none keeps the others waiting. */
  readonly #turns = new Map<string, number>();

  constructor(
    private readonly write: Writer,
    private readonly budget: Budget,
    private readonly namesOf: (input: TrialInput) => readonly string[],
  ) {}

  /** Only a job of `run` may call this method. It throws `BudgetSpent` if no write is left. */
  attempt(input: TrialInput, channel: Channel): Promise<TrialOutcome> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ input, channel, resolve, reject });
      this.#wake();
    });
  }

  /** A job runs for each item within `part` of the budget. The unfinished items are returned. */
  async run<Item>(
    items: readonly Item[],
    job: (item: Item) => Promise<void>,
    part: number,
  ): Promise<Item[]> {
    const [unstarted, unfinished] = [[...items], new Set(items)];
    const failures: unknown[] = [];
    let running = 0;
    const start = async (item: Item): Promise<void> => {
      running++;
      await job(item).then(
        () => unfinished.delete(item),
        (error: unknown) => error instanceof BudgetSpent || failures.push(error),
      );
      running--;
      this.#wake();
    };
    for (;;) {
      const room = failures.length === 0 && this.budget.allows(part) ? WINDOW - running : 0;
      for (const item of unstarted.splice(0, room)) void start(item);
      if (running === 0) break;
      if (this.#waiting.length < running) await new Promise<void>((wake) => (this.#wake = wake));
      else if (failures.length > 0) this.#reject(this.#waiting, failures[0]);
      else await this.#step(part).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
    return [...unfinished];
  }

  async #step(part: number): Promise<void> {
    const isCovered = ({ input }: Waiting): boolean =>
      this.budget.allows(input.isUrgent ? 1 : part);
    const uncovered = this.#waiting.filter((one) => !isCovered(one));
    if (uncovered.length > 0) {
      this.#reject(uncovered, new BudgetSpent());
      return;
    }
    const narrowing = new Narrowing(this.#nextBatch(), ({ input }) => this.namesOf(input));
    while (narrowing.trying.some(isCovered)) {
      const batch = narrowing.trying;
      const inputs = batch.map(({ input }) => input);
      const result = await this.write(inputs, batch[0]?.channel ?? "update");
      if (typeof result === "string") {
        narrowing.refuse(result);
        continue;
      }
      narrowing.accept();
      for (const [at, one] of batch.entries()) if (result[at]) this.#settle(one, result[at]);
    }
    for (const [one, reason] of narrowing.refused) {
      const wasNamed = namedIn(reason, [one.input], this.namesOf).length > 0;
      this.#refusals.set(keyOf(one), { count: this.#refusalsOf(one) + 1, wasNamed });
      this.#settle(one, { kind: "refused", reason });
    }
  }

  /** A field that was refused before would spoil the others' write, so it waits for its own. */
  #nextBatch(): Waiting[] {
    const rank = (one: Waiting): number =>
      one.input.isUrgent
        ? 0
        : (one.input.isGiven ? 1 : 3) * (1 + this.#refusalsOf(one)) +
          (this.#turns.get(keyOf(one)) ?? 0) / 8;
    const [first, ...others] = this.#waiting.toSorted((left, right) => rank(left) - rank(right));
    if (!first) return [];
    const groupOf = (one: Waiting): unknown => {
      const past = this.#refusals.get(keyOf(one));
      return past ? past.wasNamed || one : undefined;
    };
    const batch = [first];
    for (const one of others) {
      const isAlike = one.channel === first.channel && groupOf(one) === groupOf(first);
      if (isAlike && batch.every(({ input }) => canShare(input, one.input))) batch.push(one);
    }
    return batch;
  }

  #refusalsOf(one: Waiting): number {
    return this.#refusals.get(keyOf(one))?.count ?? 0;
  }

  #settle(one: Waiting, outcome: TrialOutcome): void {
    this.#waiting = this.#waiting.filter((other) => other !== one);
    this.#turns.set(keyOf(one), (this.#turns.get(keyOf(one)) ?? 0) + 1);
    one.resolve(outcome);
  }

  #reject(some: readonly Waiting[], error: unknown): void {
    this.#waiting = this.#waiting.filter((one) => !some.includes(one));
    for (const { reject } of some) reject(error);
  }
}

function keyOf({ input }: Waiting): string {
  return input.path.join(".");
}
