import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Call } from "../base/errors.js";
import type { JsonObject } from "../values/json.js";
import type { ObjectValue } from "../values/value.js";

export interface Schema {
  /** Stored with a resource's state and given back to `upgrade`. By default 0. */
  readonly version?: number | undefined;
  /** By the version that each one reads. */
  readonly upgrades?: Readonly<Record<number, StateUpgrade>> | undefined;
  readonly description?: string | undefined;
  readonly deprecated?: boolean | undefined;
  readonly attributes: Attributes;
}

/** Turns the state file's attributes of an older version into those of today's schema. */
export type StateUpgrade = (stored: JsonObject) => JsonObject;

/** A method either throws a `ProviderError`, or reports through its `Call` and still returns. */
export interface ManagedResource {
  readonly schema: Schema;
  /** The dotted attribute names of the import id, which make its identity. */
  readonly address?: readonly string[];
  /** Optional attributes that are part of the address where they are set. */
  readonly scope?: readonly string[] | undefined;
  validate(config: ObjectValue, engine: EngineCapabilities, call: Call): void;
  /** Reads a state file's JSON, which an older build may have written. */
  upgrade(stored: JsonObject, version: number, call: Call): ObjectValue;
  /** Gives null for an object that is gone. */
  read(current: Instance, call: Call): Promise<Instance | null>;
  /** For a create or an update. A destroy needs no plan. */
  plan(prior: Instance | null, config: ObjectValue, call: Call): Promise<Plan>;
  /** After an error the result is what must be stored: null if nothing was created. */
  apply(change: PlannedChange, call: Call): Promise<Instance | null>;
  /** Throws if the object may still exist. */
  destroy(prior: Instance, call: Call): Promise<void>;
  /** Makes no request: the engine reads the result next. */
  import(id: string, call: Call): Instance;
  /** The configuration to write for an imported object. */
  generateConfig(state: ObjectValue): ObjectValue;
}

export interface DataSource {
  readonly schema: Schema;
  validate(config: ObjectValue, call: Call): void;
  read(config: ObjectValue, call: Call): Promise<ObjectValue>;
}

export interface Instance {
  readonly state: ObjectValue;
  readonly private: Uint8Array;
}

export interface Plan extends Instance {
  readonly requiresReplace: readonly Path[];
  /** Top-level attributes whose prior values would do as well as the planned ones. */
  readonly keepable?: readonly string[] | undefined;
  /** Those of them that hold ignored extras, which the planned values would show as removed. */
  readonly withExtras?: readonly string[] | undefined;
  /** This process has refreshed the object, so this is not the plan that an apply makes. */
  readonly wasRead?: boolean;
}

export interface PlannedChange {
  readonly prior: ObjectValue | null;
  readonly planned: Instance;
  readonly config: ObjectValue;
}

export interface EngineCapabilities {
  readonly writeOnly: boolean;
}
