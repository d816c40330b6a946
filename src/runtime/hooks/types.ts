import type { ApiReply } from "../http/types.js";
import type { Signer } from "../http/transport.js";
import type { Method } from "../../definition/operation.js";
import type { Decimal } from "../values/decimal.js";

type Awaitable<T> = T | Promise<T>;

/** Only known fields are present. In a write, a missing field is left out and null clears one. */
export type Fields<T> = T extends Decimal | string | boolean
  ? T
  : T extends readonly (infer Element)[]
    ? readonly Fields<Element>[]
    : { readonly [Name in keyof T]?: Fields<NonNullable<T[Name]>> | null | undefined };

/** The API's JSON is untyped, like that of `JSON.parse`. A number that was read is a `Decimal`. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type WireJson = any;

export interface HookRequest {
  readonly method: Method;
  /** The path is percent-encoded and below the endpoint. A link from a reply is a whole URL. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | readonly string[]>>;
  readonly headers?: Readonly<Record<string, string>>;
  /** A JSON body is here. */
  readonly json?: WireJson;
  /** Any other body is here. */
  readonly body?: { readonly mediaType: string; readonly content: string | Uint8Array };
}

export interface HookReply {
  readonly status: number;
  readonly headers: ApiReply["headers"];
  /** A JSON body is here. It takes precedence over `text`. */
  readonly json?: WireJson;
  readonly text: string;
}

export interface SettingsContext {
  /** The values come from the provider block, or else the environment. An unset one is null. */
  readonly settings: Readonly<Record<string, WireJson>>;
}

/** These hooks change what goes over the wire. Credentials are added after `request`. */
export interface WireHooks<Context> {
  readonly request?: (request: HookRequest, context: Context) => Awaitable<HookRequest>;
  /** This hook sees replies of any status. */
  readonly reply?: (
    reply: HookReply,
    context: Context & { readonly request: HookRequest },
  ) => Awaitable<HookReply>;
}

export type Role = "create" | "read" | "update" | "delete";

export interface OperationContext<Model> extends SettingsContext {
  /** An attribute's own write counts as an update. */
  readonly operation: Role;
  readonly state: Fields<Model>;
}

/** A hand-written operation is given this. */
export interface HookContext<Model> extends SettingsContext {
  /** The signal aborts at Ctrl-C and at the operation's time-out. */
  readonly signal: AbortSignal;
  /** The request gets credentials and retries. It throws unless the status is 2xx or in `allow`. */
  readonly send: (
    request: HookRequest & { readonly allow?: readonly number[] },
  ) => Promise<HookReply>;
  /** A reply's object becomes attributes. */
  readonly decode: (json: WireJson) => Fields<Model>;
  /** Attributes become the object for a request's body. */
  readonly encode: (fields: Fields<Model>) => WireJson;
  readonly warn: (summary: string, detail: string) => void;
}

export interface WriteContext<Model> extends HookContext<Model> {
  /** The state finds the object. In a create, it is the plan as far as that is known. */
  readonly state: Fields<Model>;
  /** A recorded object reaches the state even if the hook fails afterwards. */
  readonly record: (object: Fields<Model>) => void;
}

/** These operations are hand-written. One that replaces a `"generated"` one can still run it. */
export interface OperationHooks<Model, Origin = "hand-written"> {
  /** The hook returns what the API said of the new object, which must be enough to read it. */
  readonly create: (
    desired: Fields<Model>,
    context: WriteContext<Model> & Original<Origin, Model, Fields<Model>>,
  ) => Awaitable<Fields<Model>>;
  /** The hook returns null for an object that is gone. */
  readonly read: (
    state: Fields<Model>,
    context: HookContext<Model> & Original<Origin, Model, Fields<Model> | null>,
  ) => Awaitable<Fields<Model> | null>;
  /** The hook returns what the API said of the object, or `{}`. */
  readonly update: (
    desired: Fields<Model>,
    context: WriteContext<Model> & Original<Origin, Model, Fields<Model>>,
  ) => Awaitable<Fields<Model>>;
  readonly delete: (
    state: Fields<Model>,
    context: HookContext<Model> & Original<Origin, Model, void>,
  ) => Awaitable<void>;
}

type Original<Origin, Model, Result> = Origin extends "generated"
  ? {
      /** A hook calls it to run the generated operation. */
      readonly original: (fields: Fields<Model>) => Promise<Result>;
    }
  : unknown;

export interface Problem<Model> {
  readonly message: string;
  /** The engine points at its line. */
  readonly attribute?: keyof Model & string;
  readonly severity?: "error" | "warning";
}

/** Reading a value that is not yet known ends the call. The engine asks again once it is. */
export type Validator<Model> = (config: Model, report: (problem: Problem<Model>) => void) => void;

/** The upgrade under a `schemaVersion` turns stored attributes of that version into today's. */
export type Upgrades<Model> = Readonly<
  Record<number, (stored: Readonly<Record<string, WireJson>>) => Fields<Model>>
>;

export interface ResourceHooks<Model>
  extends WireHooks<OperationContext<Model>>, Partial<OperationHooks<Model, "generated">> {
  readonly validate?: Validator<Model>;
  readonly upgrades?: Upgrades<Model>;
  /** This hook changes the attributes that a create or an update sends. */
  readonly beforeWrite?: (desired: Fields<Model>) => Awaitable<Fields<Model>>;
  /** This hook changes the attributes that any reply gave. */
  readonly afterRead?: (object: Fields<Model>) => Awaitable<Fields<Model>>;
}

/** These hooks run for every request of the provider. */
export interface ProviderHooks extends WireHooks<SettingsContext> {
  readonly sign?: (request: Parameters<Signer>[0], context: SettingsContext) => ReturnType<Signer>;
  /**
   * The hook runs before the first request, and again when its token expires or is refused. Where
   * it returns nothing, the provider block's own credentials are used.
   */
  readonly login?: (context: LoginContext) => Awaitable<Login | undefined>;
}

export type LoginContext = SettingsContext & Pick<HookContext<object>, "send">;

export interface Login {
  /** The token is sent as the `token` setting would be. */
  readonly token: string;
  readonly expiresInSeconds?: number | Decimal | undefined;
}
