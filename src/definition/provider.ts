import type { Access } from "./access.js";
import type { Attribute, Attributes } from "./attribute.js";
import type { DataSourceDefinition, ResourceLookup } from "./data-source.js";
import type { ActionDefinition, EphemeralDefinition, VersionActivation } from "./features.js";
import type { Operations } from "./operation.js";
import { own } from "./records.js";
import type { Versioning } from "./versioning.js";
import type { DefaultTags, TagForm } from "./default-tags.js";

/** A definition is all that a provider is but its name, as JSON. No name in it has the provider's prefix. */
export interface ProviderDefinition extends ProviderSettings {
  readonly resources: Readonly<Record<string, ResourceDefinition>>;
  readonly dataSources?: Readonly<Record<string, DataSourceDefinition>>;
  readonly ephemeralResources?: Readonly<Record<string, ResourceLookup | EphemeralDefinition>>;
  /** Each resource that a query can find has the list data source that gives its objects. */
  readonly listResources?: Readonly<Record<string, string>>;
  readonly actions?: Readonly<Record<string, VersionActivation | ActionDefinition>>;
}

/** The settings make the provider block. */
export interface ProviderSettings extends Access {
  readonly description?: string;
  /** These settings hold default tags. */
  readonly defaultTags?: Readonly<Record<string, TagForm>>;
  /** The provider block sets these parameters for every resource. */
  readonly globals?: Readonly<Record<string, GlobalSetting>>;
  /** By the name of a setting that the provider has anyway, or else of one that is added. */
  readonly settings?: Readonly<Record<string, StatedSetting>>;
}

export interface StatedSetting {
  /** The provider block calls the setting by this name. */
  readonly name?: string;
  /** These environment variables are read before the usual one. */
  readonly env?: readonly string[];
  /** The suffix is added to a value that does not end in it, as `/v1` to a server's address. */
  readonly suffix?: string;
  /** Every request carries the value in this header. */
  readonly header?: string;
  /** Only a setting that is added has an attribute. */
  readonly attribute?: Attribute;
}

/** The provider block may call a setting by another name than its usual one. */
export function settingName({ settings }: ProviderSettings, setting: string): string {
  return own(settings, setting)?.name ?? setting;
}

export interface GlobalSetting {
  readonly description?: string;
  readonly default?: string;
  /** The spec lists these. The server decides whether it takes another. */
  readonly values?: readonly string[];
}

export interface ResourceDefinition {
  readonly description?: string;
  readonly deprecated?: boolean;
  /** The stored state has this version, by default the number of renames. A later one is refused. */
  readonly version?: number;
  readonly attributes: Attributes;
  /** Import ids in these formats are taken before the usual one. See `idFormat`. */
  readonly importIds?: readonly string[];
  readonly operations: Operations;
  /** Its former names, or the whole names of other providers' types, for `moved` blocks. */
  readonly renamedFrom?: readonly string[];
  readonly defaultTags?: readonly DefaultTags[];
  /** The `timeouts` block has these defaults. */
  readonly timeouts?: Timeouts;
  /** The resource has this part in the versions of an `x-versioned-parent`. */
  readonly versioning?: Versioning;
}

/** Each time-out is a duration such as `"30s"` or `"1h30m"`. */
export type Timeouts = Readonly<Partial<Record<"create" | "read" | "update" | "delete", string>>>;

/** The values get the names that the provider block has for them. */
export function withSettingNames<Value>(
  provider: ProviderSettings,
  values: Readonly<Record<string, Value>>,
): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [settingName(provider, name), value]),
  );
}
