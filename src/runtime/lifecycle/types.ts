import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Call } from "../base/errors.js";
import type { JsonObject } from "../values/json.js";
import type { ObjectValue } from "../values/value.js";

export interface Schema {
  /** The engine stores it with a resource's state and gives it to `upgrade`. The default is 0. */
  readonly version?: number | undefined;
  /** Each key is the version that its upgrade reads. */
  readonly upgrades?: Readonly<Record<number, StateUpgrade>> | undefined;
  /** A `moved` block may bring the state of these types. */
  readonly renamedFrom?: readonly string[] | undefined;
  readonly description?: string | undefined;
  readonly deprecated?: boolean | undefined;
  readonly attributes: Attributes;
  /** Users write an import id in one of these formats, or else in the usual one. */
  readonly importIds?: readonly string[] | undefined;
}

/** An upgrade turns the stored attributes of an older version into those of today's schema. */
export type StateUpgrade = (stored: JsonObject) => JsonObject;

/** A method either throws a `ProviderError`, or reports through its `Call` and still returns. */
export interface ManagedResource {
  readonly schema: Schema;
  /** These dotted attribute names make the import id and the identity. */
  readonly address?: readonly string[];
  /** These optional attributes are part of the address where they are set. */
  readonly scope?: readonly string[] | undefined;
  validate(config: ObjectValue, engine: EngineCapabilities, call: Call): void;
  /** An older build may have written the stored JSON. */
  upgrade(stored: JsonObject, version: number, call: Call): ObjectValue;
  /** This method returns null for an object that is gone. */
  read(current: Instance, call: Call): Promise<Instance | null>;
  /** A plan without a prior instance is a create. */
  plan(prior: Instance | null, config: ObjectValue, call: Call): Promise<Plan>;
  /** The engine calls this in place of `plan` for an object that is to be destroyed. */
  planDestroy?(prior: Instance): void;
  /** After an error the result is what must be stored: null if nothing was created. */
  apply(change: PlannedChange, call: Call): Promise<Instance | null>;
  /** An object that may still exist is an error. */
  destroy(prior: Instance, call: Call): Promise<void>;
  /** An import makes no request, because the engine reads the result next. */
  import(id: string, call: Call): Instance;
  /** The result is the configuration to write for an imported object. */
  generateConfig(state: ObjectValue): ObjectValue;
}

/** A block of any kind but a resource has a schema, and a configuration that is checked against it. */
export interface Configurable {
  readonly schema: Schema;
  validate(config: ObjectValue, call: Call): void;
}

export interface DataSource extends Configurable {
  read(config: ObjectValue, call: Call): Promise<ObjectValue>;
}

export interface Instance {
  readonly state: ObjectValue;
  readonly private: Uint8Array;
}

export interface Plan extends Instance {
  readonly requiresReplace: readonly Path[];
  /** The prior values of these top-level attributes would do as well as the planned ones. */
  readonly keepable?: readonly string[] | undefined;
  /** These keepable attributes hold ignored extras, which the plan would show as removed. */
  readonly withExtras?: readonly string[] | undefined;
  /** This process has refreshed the object, so this is not the plan that an apply makes. */
  readonly wasRead?: boolean;
  /** The plan rests on a provider setting that is not known yet. */
  readonly awaitsSetting?: boolean | undefined;
  /** An empty plan for an inherited state gives the private state that an apply would store. */
  readonly learnt?: Uint8Array | undefined;
}

export interface PlannedChange {
  readonly prior: ObjectValue | null;
  readonly planned: Instance;
  readonly config: ObjectValue;
}

export interface EngineCapabilities {
  readonly writeOnly: boolean;
}
