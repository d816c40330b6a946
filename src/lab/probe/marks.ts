import { mapRecord } from "../../definition/records.js";
import { isList, isObject, type Value } from "../../runtime/values/index.js";

// Experiments see one mark in all names. Each object has a number of its own in place of the
// mark's zeros, so no two objects of a run share a name.

const ZEROS = "000";

/** Invented names, and `${unique}` in the author's, hold this. */
export function markOf(suffix: string): string {
  return `${suffix}n${ZEROS}`;
}

/** Each object has a mark of its own, which translates to and from the run's. */
export class ObjectMark {
  readonly #number: string;
  /** A name with a length limit keeps only the end of the mark. */
  readonly #lead: string;

  constructor(mark: string, serial: number) {
    this.#number = String(serial).padStart(ZEROS.length, "0");
    this.#lead = mark.slice(-ZEROS.length - 2, -ZEROS.length);
  }

  toServer<T extends Value>(value: T): T {
    return this.#swap(value, ZEROS, this.#number) as T;
  }

  fromServer<T extends Value>(value: T): T {
    return this.#swap(value, this.#number, ZEROS) as T;
  }

  #swap(value: Value, from: string, to: string): Value {
    if (typeof value === "string") {
      return value.replace(new RegExp(`(?<=${this.#lead})${from}`, "gi"), to);
    }
    if (isList(value)) return value.map((one) => this.#swap(one, from, to));
    return isObject(value) ? mapRecord(value, (one) => this.#swap(one, from, to)) : value;
  }
}

export function holdsMark(value: unknown, mark: string): boolean {
  const text = JSON.stringify(value ?? null).toLowerCase();
  return text.includes(mark.slice(0, -ZEROS.length));
}
