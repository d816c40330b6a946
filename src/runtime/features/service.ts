import { type Call, ProviderError } from "../base/errors.js";
import type { DataSource, ManagedResource, Schema, Configurable } from "../lifecycle/types.js";
import type { ObjectValue } from "../values/value.js";

/** A provider offers this to an engine. It is free of the protocol's types. */
export interface ProviderService extends Partial<Features> {
  readonly schema: Schema;
  /** These type names have the provider's prefix. */
  readonly resourceTypes: readonly string[];
  resource(typeName: string): Promise<ManagedResource>;

  validate(config: ObjectValue, call: Call): void;
  configure(config: ObjectValue, call: Call): void;
  /** Stopping cancels the requests under way. */
  stop(): void;
}

/** A provider offers these beside its resources, by full type name. */
export interface Features {
  readonly dataSources: Loaders<DataSource>;
  readonly ephemeralResources: Loaders<EphemeralResource>;
  readonly listResources: Loaders<ListResource>;
  readonly actions: Loaders<Action>;
}

export type Loaders<Feature> = Readonly<Record<string, () => Promise<Feature>>>;

export interface EphemeralResource extends Configurable {
  open(config: ObjectValue, call: Call): Promise<Lease & { readonly result: ObjectValue }>;
  renew(data: Uint8Array, call: Call): Promise<Lease>;
  close(data: Uint8Array, call: Call): Promise<void>;
}

/** The engine keeps this for an open ephemeral resource, in memory only. */
export interface Lease {
  readonly private?: Uint8Array | undefined;
  /** The time is in milliseconds since 1970. */
  readonly renewAt?: number | undefined;
}

/** A list resource has the type name of the resource whose objects it finds. */
export interface ListResource extends Configurable {
  list(config: ObjectValue, options: ListOptions, call: Call): Promise<Listed[]>;
}

export interface ListOptions {
  readonly limit: number;
  /** If this is false, only the identity in each state counts. */
  readonly whole: boolean;
}

export interface Listed {
  readonly displayName: string;
  readonly state: ObjectValue;
}

export interface Action extends Configurable {
  /** The result is a sentence that says what was done. */
  invoke(config: ObjectValue, call: Call): Promise<string>;
}

export function unknownType(typeName: string): ProviderError {
  return new ProviderError("Unknown type", `This provider has no ${typeName}.`);
}
