import type { Literal } from "../../definition/json.js";

/** A position says where a value stands, and what is known of it from around it. */
export interface SamplePosition {
  /** Attribute names from the top. */
  readonly path: readonly string[];
  /** The index picks one of the possible values, before `variation` is added. */
  readonly index: number;
  readonly variation: number;
  /** The examples and defaults of what encloses it give these, in wire form. */
  readonly examples: readonly Literal[];
  /** The sample follows this value from the example of a whole request. */
  readonly requested?: Literal | undefined;
  readonly sensitive: boolean;
  /** The dotted paths lead from here to the keys of the enclosing element. */
  readonly keys: readonly string[];
  /** The suffix is set where this value must be unique to a run. */
  readonly suffix?: string;
  /** The value goes to a real server, so it must name no host that exists. */
  readonly live: boolean;
}

/** This many values of one sort are tried before the next sort gets its turn. */
export function attemptsFor({ index, variation }: SamplePosition): number {
  return index + variation + 2;
}
