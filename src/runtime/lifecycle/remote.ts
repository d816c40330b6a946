import type { ObjectValue } from "../values/value.js";
import type { Call } from "../base/errors.js";
import type { Mismatch } from "./review.js";

/**
 * A remote is the API side of a resource. What it gives and takes has the state's shape, except
 * that a missing key is a field that the reply left out, or that the request must leave out.
 */
export interface Remote {
  /** These dotted attribute names find the object, in the order of the import id. */
  readonly address: readonly string[];
  /** These optional attributes are part of the address where they are set. */
  readonly scope?: readonly string[] | undefined;
  /** This throws if no request could address an object with these values. */
  readonly checkAddress?: ((planned: ObjectValue) => void) | undefined;
  /** This says whether a change of these top-level attributes replaces all that the server holds. */
  readonly rewrites?: ((changed: readonly string[]) => boolean) | undefined;
  /** The result is null for an object that is gone. */
  read(state: ObjectValue, call: Call): Promise<ObjectValue | null>;
  /** It returns the object as read after the last write. */
  create(change: Change, call: Call): Promise<ObjectValue>;
  /** It returns the object as read after the last write. */
  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue>;
  /** An object that is already gone is no failure. */
  delete(state: ObjectValue, call: Call): Promise<void>;
}

/** A change is one create or update under way. */
export interface Change {
  readonly planned: ObjectValue;
  /** This is the planned state, cut down to what the author wrote. */
  readonly authored: ObjectValue;
  /** These top-level attributes really change. In a create, they are the configured ones. */
  readonly changed: ReadonlySet<string>;
  /** This says what to write, given what the server holds now. */
  desired(fresh: ObjectValue | undefined): ObjectValue;
  /** This returns the state that a refresh would make of what the server holds now. */
  refreshed(fresh: ObjectValue): ObjectValue;
  /**
   * This notes the reply to a write, and returns the state as far as it is known. From the first
   * call on, a created object reaches the state whatever fails later.
   */
  record(reply: ObjectValue): ObjectValue;
  /** This takes back what was recorded, because it was another object's. */
  disown(): void;
  /** This notes the address at which the object was found, which may not be the planned one. */
  foundAt(at: ObjectValue): void;
  /** This names the changed top-level attributes that a read does not show as planned. */
  unmet(observed: ObjectValue): readonly string[];
  /** This says where a read differs from the plan, also in attributes that do not change. */
  mismatches(observed: ObjectValue): readonly Mismatch[];
}
