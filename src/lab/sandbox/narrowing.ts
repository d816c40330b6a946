import type { Field } from "./fields.js";
import { namedIn } from "./refusals.js";

/** An attempt may be an engine run, so their number is limited. */
const MAX_ATTEMPTS = 40;

/**
 * A server may refuse only some parts of a write. All parts go in one write at first. After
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
  /** By refusal, these parts count as refused on its word alone. */
  readonly #blamed = new Map<string, readonly Part[]>();

  /** @param namesOf This callback gives the dotted names by which a server may call a part. */
  constructor(
    parts: readonly Part[],
    private readonly namesOf: (part: Part) => readonly string[],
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
    // If the same words come back without the parts that they named, those were not at fault.
    const cleared = this.#blamed.get(refusal) ?? [];
    for (const part of cleared) this.refused.delete(part);
    if (cleared.length > 0) this.#groups.unshift(cleared);
    const isMisleading = this.#blamed.has(refusal);
    if (isMisleading) this.#blamed.set(refusal, []);

    const named = isMisleading ? [] : namedIn(refusal, group, this.namesOf);
    const others = group.filter((part) => !named.includes(part));
    const half = Math.ceil(group.length / 2);
    const text = refusal.replace(/\[\d+\]/g, "");
    // Several plain words may be mere prose, which a dotted name is not.
    const isDotted = (part: Part): boolean =>
      this.namesOf(part).some(
        (name) => name.includes(".") && text.includes(name.split(".", 2).join(".")),
      );
    const isSure = named.length === 1 || named.every(isDotted);
    if (group.length === 1) {
      for (const part of group) this.refused.set(part, refusal);
    } else if (named.length > 0 && isSure) {
      for (const part of named) this.refused.set(part, refusal);
      this.#blamed.set(refusal, named);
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

/** A server may call a field by its attribute's name, or by the name on the wire. */
export function namesFor({ name, path, chain }: Field): string[] {
  return [name, chain.map(({ wire }, at) => wire || path[at]).join(".")];
}

/**
 * Each attempt has the fields that the server took so far, and gives its words if it refuses. The
 * last attempt is one that it took, unless it took none.
 */
export async function narrow(
  fields: readonly Field[],
  attempt: (some: readonly Field[]) => Promise<string | undefined>,
  limit = MAX_ATTEMPTS,
): Promise<Narrowing<Field>> {
  const narrowing = new Narrowing(fields, namesFor);
  const { accepted } = narrowing;
  let words: string | undefined;
  for (let count = 0; narrowing.trying.length > 0 && count < limit; count++) {
    words = await attempt([...accepted, ...narrowing.trying]);
    if (words === undefined) narrowing.accept();
    else narrowing.refuse(words);
  }
  if (words !== undefined && accepted.length > 0) await attempt(accepted);
  return narrowing;
}
