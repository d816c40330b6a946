import type { DataSourceDefinition, ResourceLookup } from "../definition/data-source.js";
import type {
  ActionDefinition,
  EphemeralDefinition,
  VersionActivation,
} from "../definition/features.js";
import type {
  ProviderDefinition,
  ProviderSettings,
  ResourceDefinition,
} from "../definition/provider.js";
import { liveRead, type Kind, type Versioning, type Versions } from "../definition/versioning.js";
import type { AttributeOf, AttributesOf } from "./builders.js";
import type { ApiClient } from "./http/types.js";
import type { Signer } from "./http/transport.js";
import type { HookedOperations } from "./remote/steps.js";
import type { Call } from "./base/errors.js";
import type { StateUpgrade } from "./lifecycle/types.js";
import type { ObjectValue } from "./values/value.js";

// Generated code gives the definition to the runtime in modules, to which hooks add functions.

export interface ResourceModule extends ResourceDefinition {
  readonly operations: HookedOperations;
  /** Each key is the older version that its upgrade reads. */
  readonly upgrades?: Readonly<Record<number, StateUpgrade>>;
  /** This check runs after the schema's own checks. */
  readonly validate?: (config: ObjectValue, call: Call) => void;
}

declare const model: unique symbol;

/** This type carries a resource's model to its hooks. It exists only at compile time. */
export interface ResourceOf<Model> extends ResourceModule {
  readonly [model]?: Model;
}

/** A module is loaded when the engine first asks about it. */
export type Lazy<Definition> = () => Promise<{ readonly default: Definition }>;

export interface ProviderModule
  extends ProviderSettings, Pick<ProviderDefinition, "listResources"> {
  /** Every type name and environment variable starts with this name. */
  readonly name: string;
  readonly resources: Readonly<Record<string, Lazy<ResourceModule>>>;
  readonly dataSources?: Readonly<
    Record<string, DataSourceDefinition | Lazy<DataSourceDefinition>>
  >;
  readonly ephemeralResources?: Readonly<
    Record<string, ResourceLookup | Lazy<EphemeralDefinition>>
  >;
  readonly actions?: Readonly<Record<string, VersionActivation | Lazy<ActionDefinition>>>;
  /** Hooks set these two. */
  readonly sign?: Signer;
  readonly adaptClient?: (client: ApiClient, configured: ConfiguredProvider) => ApiClient;
}

/** Hooks are told this once the provider block is known. */
export interface ConfiguredProvider {
  /** The settings have the block's names, and the environment's values where the block has none. */
  readonly settings: ObjectValue;
  readonly secrets: readonly string[];
  /** The new client acts as if the block had this token. */
  readonly withToken: (token: string) => ApiClient;
}

/** The compiler checks that the attributes match the model. */
export function defineResource<Model>(
  definition: Omit<ResourceModule, "attributes"> & { readonly attributes: AttributesOf<Model> },
): ResourceOf<Model> {
  return definition;
}

/** An activation puts the changes of flat children live. It works through their versions. */
export function defineActivation<Model>(
  definition: Omit<Parameters<typeof defineResource<Model>>[0], "operations"> & {
    readonly versioning: Versioning;
  },
): ResourceOf<Model> {
  return { ...definition, operations: { read: liveRead(definition.versioning.versions) } };
}

/** A kind of child comes with the attribute of its parent that holds the children. */
export function defineKind<Value>(
  kind: Kind & { readonly attribute: AttributeOf<Value> },
): typeof kind {
  return kind;
}

export function defineDataSource(definition: DataSourceDefinition): DataSourceDefinition {
  return definition;
}

export function defineAction(definition: ActionDefinition): ActionDefinition {
  return definition;
}

export function defineEphemeralResource(definition: EphemeralDefinition): EphemeralDefinition {
  return definition;
}

export function defineVersions(versions: Versions): Versions {
  return versions;
}

/** The result keeps the types of the resources, by which hooks are checked. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- `typeof` uses it.
export function defineProvider<Resources extends ProviderModule["resources"]>(
  definition: Omit<ProviderModule, "resources"> & { readonly resources: Resources },
): typeof definition {
  return definition;
}
