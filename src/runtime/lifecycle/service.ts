import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import type { Features } from "../features/types.js";
import type { JsonObject } from "../values/json.js";
import type { ObjectValue } from "../values/value.js";

/** What a provider offers an engine, free of wire types. */
export interface ProviderService extends Partial<Features> {
  readonly schema: Schema;
  /** Full type names, with the provider's prefix. */
  readonly resourceTypes: readonly string[];
  resource(typeName: string): Promise<ManagedResource>;
  readonly dataSourceTypes: readonly string[];
  dataSource(typeName: string): Promise<DataSource>;
  validate(config: ObjectValue, call: Call): void;
  configure(config: ObjectValue, call: Call): void;
  /** Cancels the requests under way. */
  stop(): void;
}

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

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  /** Through the values, so an index also inside an ordered set shown as a set or a map. */
  readonly path?: Path;
}

/** One call from the engine. */
export interface Call {
  /** Aborts at Ctrl-C and at the operation's time-out. Its reason is a `ProviderError`. */
  readonly signal: AbortSignal;
  report(diagnostic: Diagnostic): void;
}

/** What went wrong, for a caller that must decide what to do next. */
export type ErrorCode =
  | "failed"
  | "refused"
  | "no-reply"
  | "bad-reply"
  | "not-ours"
  | "not-found"
  | "interrupted"
  | "timed-out";

/** What the failed work did to the server. */
export type Effect = "none" | "unknown" | "applied";

export interface ErrorKind {
  readonly code: ErrorCode;
  readonly effect: Effect;
}

/** A failure that the user can act on. Any other exception is a bug in the provider. */
export class ProviderError extends Error implements ErrorKind {
  readonly code: ErrorCode;
  readonly effect: Effect;

  constructor(
    readonly summary: string,
    readonly detail: string,
    readonly path?: Path,
    { code = "failed", effect = "none" }: Partial<ErrorKind> = {},
  ) {
    super(`${summary}: ${detail}`);
    this.code = code;
    this.effect = effect;
  }

  /** The same failure, told in other words or known to have had another effect. */
  retold(detail: string, effect = this.effect): ProviderError {
    return new ProviderError(this.summary, detail.trim(), this.path, { code: this.code, effect });
  }
}

/** An error with a code, and with no attribute to point at. */
export function codedError(
  code: ErrorCode,
  summary: string,
  detail: string,
  effect: Effect = "none",
): ProviderError {
  return new ProviderError(summary, detail, undefined, { code, effect });
}

/** The engines pass on only text, so the last line of an error gives its kind. */
function kindLine({ code, effect }: ErrorKind): string {
  return code === "failed" && effect === "none" ? "" : `\n\n(code: ${code}, effect: ${effect})`;
}

/** The kind of the error that an engine's diagnostic tells of. */
export function kindIn(detail: string): ErrorKind {
  const [, code = "failed", effect = "none"] =
    /\(code: ([a-z-]+), effect: ([a-z]+)\)$/.exec(detail) ?? [];
  return { code, effect } as ErrorKind;
}

export function toDiagnostic(error: unknown): Diagnostic {
  if (error instanceof ProviderError) {
    const { summary, detail, path } = error;
    return { severity: "error", summary, detail: detail + kindLine(error), ...(path && { path }) };
  }
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  const kind = kindLine({ code: "failed", effect: "unknown" });
  return {
    severity: "error",
    summary: "Internal provider error",
    detail: `This is a bug in the provider. Please report it to its authors.\n\n${cause}${kind}`,
  };
}
