import { namedIn } from "./refusal-text.js";

/**
 * This finds the parts of a write that a server refuses. All parts go in one write at first. After
 * a refusal the parts that it names are set apart, and if it names none the group is halved.
 *
 * The caller sends `trying`, reports the result with `accept` or `refuse`, and repeats until
 * `trying` is empty.
 */
export class Narrowing<Part> {
  readonly accepted: Part[] = [];
  /** Each refused part has the server's words. */
  readonly refused = new Map<Part, string>();
  readonly #groups: (readonly Part[])[];

  /**
   * @param namesOf It gives the dotted names by which a server may call a part.
   * @param trustsNames A part that a refusal names counts as refused without a write of its own.
   */
  constructor(
    parts: readonly Part[],
    private readonly namesOf: (part: Part) => readonly string[],
    private readonly trustsNames = true,
  ) {
    this.#groups = parts.length > 0 ? [parts] : [];
  }

  get trying(): readonly Part[] {
    return this.#groups[0] ?? [];
  }

  accept(): void {
    this.accepted.push(...(this.#groups.shift() ?? []));
  }

  refuse(refusal: string): void {
    const group = this.#groups.shift() ?? [];
    const named = group.length === 1 ? group : namedIn(refusal, group, this.namesOf);
    const others = group.filter((part) => !named.includes(part));
    const half = Math.ceil(group.length / 2);
    if (group.length === 1 || (this.trustsNames && named.length > 0)) {
      for (const part of named) this.refused.set(part, refusal);
      if (others.length > 0) this.#groups.unshift(others);
    } else if (named.length > 0 && others.length > 0) {
      this.#groups.unshift(others, named);
    } else if (group.length > 0) {
      this.#groups.unshift(group.slice(0, half), group.slice(half));
    }
  }

  /** `write` gives the words of a refusal, or undefined if the server accepted the parts. */
  async run(write: (parts: readonly Part[]) => Promise<string | undefined>): Promise<this> {
    while (this.trying.length > 0) {
      const refusal = await write(this.trying);
      if (refusal === undefined) this.accept();
      else this.refuse(refusal);
    }
    return this;
  }
}
