import type { ObjectValue } from "../values/value.js";
import type { Call } from "../base/errors.js";
import type { VersionRecord } from "./private-state.js";
import type { Mismatch } from "./review.js";
import type { Instance } from "./types.js";

/**
 * A remote is the API side of a resource. What it gives and takes has the state's shape, except
 * that a missing key is a field that the reply left out, or that the request must leave out.
 */
export interface Remote {
  /** These dotted attribute names find the object, in the order of the import id. */
  readonly address: readonly string[];
  /** These optional attributes are part of the address where they are set. */
  readonly scope?: readonly string[] | undefined;
  /** Values by which no request could address an object are an error. */
  readonly checkAddress?: ((planned: ObjectValue) => void) | undefined;
  /** A change of these top-level attributes may replace all that the server holds. */
  readonly rewrites?: ((changed: readonly string[]) => boolean) | undefined;
  /** A read gives an element of a list, which may hold only a part of the object. */
  readonly isReadInList?: boolean;
  /** The object is there already, and a create updates it. */
  readonly takesOver?: boolean | undefined;
  readonly position?: Position | undefined;
  /** The result is null for an object that is gone. */
  read(state: ObjectValue, call: Call): Promise<ObjectValue | null>;
  /** This method returns the object as read after the last write. */
  create(change: Change, call: Call): Promise<ObjectValue>;
  /** This method returns the object as read after the last write. */
  update(change: Change, prior: ObjectValue, call: Call): Promise<ObjectValue>;
  /** An object that is already gone is no failure. */
  delete(state: ObjectValue, call: Call): Promise<void>;
}

/** The object's key is its place among its siblings, and this top-level attribute holds it. */
export interface Position {
  readonly name: string;
  /** No sibling is written until the work has ended. */
  readonly exclusively: <Result>(call: Call, work: () => Promise<Result>) => Promise<Result>;
}

/** A change is one create or update under way. */
export interface Change {
  readonly planned: ObjectValue;
  /** The authored state is the planned one, cut down to what the author wrote. */
  readonly authored: ObjectValue;
  /** These top-level attributes really change. In a create, they are the configured ones. */
  readonly changed: ReadonlySet<string>;
  /** The object's private state has this record, and after a success it has what was put here. */
  versions?: VersionRecord | undefined;
  /** The change starts from this instance, which in a create is empty. */
  readonly before: Instance;
  /** What is to be written depends on what the server holds now. */
  desired(fresh: ObjectValue | undefined): ObjectValue;
  /** The result is the state that a refresh would make of what the server holds now. */
  refreshed(fresh: ObjectValue): ObjectValue;
  /**
   * The reply to a write is noted, and the result is the state as far as it is known. From the
   * first call on, a created object reaches the state whatever fails later.
   */
  readonly record: (reply: ObjectValue) => ObjectValue;
  /** What was recorded is taken back, because it was another object's. */
  disown(): void;
  /** The address at which the object was found may not be the planned one. */
  foundAt(at: ObjectValue): void;
  /** A changed top-level attribute is unmet if the read does not show it as planned. */
  unmet(observed: ObjectValue): readonly string[];
  /** A mismatch counts also in an attribute that does not change. */
  mismatches(observed: ObjectValue): readonly Mismatch[];
}
