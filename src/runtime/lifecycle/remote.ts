import type { ObjectValue } from "../values/value.js";
import type { Call } from "../base/errors.js";

/**
 * The API side of a resource. What it gives and takes has the state's shape, except that a
 * missing key is a field that the reply left out, or that the request must leave out.
 */
export interface Remote {
  /** The dotted attribute names that find the object, in the order of the import id. */
  readonly address: readonly string[];
  /** Optional attributes that are part of the address where they are set. */
  readonly scope?: readonly string[] | undefined;
  /** Throws if no request could address an object with these values. */
  readonly checkAddress?: ((planned: ObjectValue) => void) | undefined;
  /** Whether a change of these top-level attributes replaces all that the server holds. */
  readonly rewrites?: ((changed: readonly string[]) => boolean) | undefined;
  /** Null for an object that is gone. */
  read(state: ObjectValue, call: Call): Promise<ObjectValue | null>;
  /** Gives the object as read after the last write. */
  create(change: Change, call: Call): Promise<ObjectValue>;
  /** Gives the object as read after the last write. */
  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue>;
  /** An object that is already gone is no failure. */
  delete(state: ObjectValue, call: Call): Promise<void>;
}

/** One create or update under way. */
export interface Change {
  readonly planned: ObjectValue;
  /** The planned state, cut down to what the author wrote. */
  readonly authored: ObjectValue;
  /** The top-level attributes that really change. In a create, those that are configured. */
  readonly changed: ReadonlySet<string>;
  /** What to write, given what the server holds now. */
  desired(fresh: ObjectValue | undefined): ObjectValue;
  /** The state that a refresh would make of what the server holds now. */
  refreshed(fresh: ObjectValue): ObjectValue;
  /**
   * Notes the reply to a write, and gives the state as far as it is known. From the first call
   * on, a created object reaches the state whatever fails later.
   */
  record(reply: ObjectValue): ObjectValue;
  /** Takes back what was recorded, because it was another object's. */
  disown(): void;
  /** Notes the address at which the object was found, which may not be the planned one. */
  foundAt(at: ObjectValue): void;
  /** The changed top-level attributes that a read does not show as planned. */
  unmet(observed: ObjectValue): readonly string[];
}
