import type { Operations } from "../../definition/operation.js";
import type { Change } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import type { ObjectValue } from "../values/value.js";
import type { ResourceApi } from "../calls/resource-api.js";

/** The single operations that a resource's lifecycle is made of. Each ends when its work has. */
export interface Steps {
  /** Null for an object that is gone. */
  read(state: ObjectValue, call: Call): Promise<ObjectValue | null>;
  /** Gives what the API told of the object, which must be enough to find it. */
  create(write: Write, call: Call): Promise<ObjectValue>;
  /** Gives what the API told of the object. */
  update(write: Write, call: Call): Promise<ObjectValue>;
  /**
   * Sends what the last read shows that the last update still needs, and gives a test of whether a
   * later read shows it. If nothing is to be sent, it warns of what the server did beyond the plan.
   */
  correct(at: ObjectValue, call: Call): Promise<(() => boolean) | undefined>;
  /** Runs one attribute's own operation. False where there was nothing to send. */
  writeAttribute(name: string, write: Write, call: Call): Promise<boolean>;
  delete(state: ObjectValue, call: Call): Promise<void>;
}

export interface Write {
  /** What fills in the operation's parameters. */
  readonly at: ObjectValue;
  readonly desired: ObjectValue;
  /** What the server holds now. */
  readonly fresh?: ObjectValue | undefined;
  /** What an update is about. Without it, `desired` is sent as it is. */
  readonly edit?: Pick<Change, "authored" | "changed"> | undefined;
  /** A read has just shown that the object does not exist. */
  readonly isAbsent?: boolean;
  /** Notes an object that must reach the state even if the step then fails. */
  readonly record: (object: ObjectValue) => void;
}

export interface HookedOperations extends Operations {
  /** Gives the steps to use in place of the generated ones. */
  readonly adapt?: (generated: Steps, api: ResourceApi) => Steps;
}
