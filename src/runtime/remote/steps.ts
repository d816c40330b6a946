import type { Operations } from "../../definition/operation.js";
import type { Change } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import type { ObjectValue } from "../values/value.js";
import type { ResourceApi } from "../calls/resource-api.js";

/** A resource's lifecycle is made of these steps. Each ends when the server's work has. */
export interface Steps {
  /** The result is null for an object that is gone. */
  read(state: ObjectValue, call: Call): Promise<ObjectValue | null>;
  /** The step returns what the API said of the object, which must be enough to find it. */
  create(write: Write, call: Call): Promise<ObjectValue>;
  /** The step returns what the API said of the object. */
  update(write: Write, call: Call): Promise<ObjectValue>;
  /**
   * A correction sends what the last update still needs, going by the last read, and gives a test
   * for a later read. If nothing is to be sent, it warns of what the server did beyond the plan.
   */
  correct(at: ObjectValue, call: Call): Promise<(() => boolean) | undefined>;
  /** The attribute's own operation runs. The result is false if there was nothing to send. */
  writeAttribute(name: string, write: Write, call: Call): Promise<boolean>;
  delete(state: ObjectValue, call: Call): Promise<void>;
}

export interface Write {
  /** These values fill in the operation's parameters. */
  readonly at: ObjectValue;
  readonly desired: ObjectValue;
  /** The server holds this now. */
  readonly fresh?: ObjectValue | undefined;
  /** The plan starts from this state. */
  readonly prior?: ObjectValue | undefined;
  /** The edit says what an update changes. Without it, `desired` is sent as it is. */
  readonly edit?: Pick<Change, "authored" | "changed"> | undefined;
  /** A read has just shown that the object does not exist. */
  readonly isAbsent?: boolean;
  /** An object that is recorded reaches the state even if the step then fails. */
  readonly record: (object: ObjectValue) => void;
}

export interface HookedOperations extends Operations {
  /** This function returns the steps to use in place of the generated ones. */
  readonly adapt?: (generated: Steps, api: ResourceApi) => Steps;
}
