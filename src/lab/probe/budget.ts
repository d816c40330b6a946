import type { ApiClient } from "../../runtime/api.js";

export const WRITES_PER_RESOURCE = 150;

/** A trial that the budget does not cover ends with this. */
export class BudgetSpent extends Error {}

/** A budget counts every request that is no read, and gives each sort of object a share. */
export class Budget {
  spent = 0;
  #start = 0;
  #share = 0;

  /** @param owed This callback gives the number of deletes that are still to come. */
  constructor(
    readonly limit: number,
    private readonly owed: () => number,
  ) {}

  counting(client: ApiClient): ApiClient {
    return {
      globals: client.globals,
      send: (request) => {
        if (request.method !== "GET") this.spent++;
        return client.send(request);
      },
    };
  }

  /** This method starts the next share. What earlier ones left over goes to those that remain. */
  divide(remaining: number, least: number): void {
    this.#start = this.spent + this.owed();
    const left = this.limit - this.#start;
    this.#share = Math.min(Math.max(left / remaining, least), left);
  }

  /** One more trial, of at most two writes, is allowed if it fits in this part of the share. */
  allows(part = 1): boolean {
    return this.spent + this.owed() + 2 <= this.#start + part * this.#share;
  }
}
