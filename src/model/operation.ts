import type { Literal, WirePath } from "./common.js";
import type { PagingModel } from "./paging.js";
import type { ReadinessModel, TaskModel } from "./waiting.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

export type ParameterSource = string | { readonly value: string };

export interface OperationModel {
  /** `METHOD path` as the spec writes it. */
  readonly source: string;
  /** An `Operation` of `runtime/http/operation.ts`, with defaults left out. */
  readonly request: RequestModel;
}

export interface RequestModel {
  readonly method: Method;
  readonly path: string;
  readonly slashes?: readonly string[];
  readonly query?: Readonly<Record<string, ParameterSource>>;
  readonly headers?: Readonly<Record<string, ParameterSource>>;
  readonly mediaType?: string | false;
  readonly formLists?: "repeat" | "comma";
  readonly jsonPatch?: true;
  readonly returns?: Readonly<Record<string, WirePath>>;
  readonly beside?: Readonly<Record<string, WirePath>>;
  readonly existing?: number;
  readonly updateMask?: { readonly query: string } | { readonly field: WirePath };
  readonly omit?: readonly string[] | true;
  readonly wait?: boolean;
  readonly failure?: FailureModel;
  readonly retry?: readonly number[];
  readonly bodiless?: true;
  readonly requestEnvelope?: WirePath;
  readonly envelope?: WirePath;
  readonly fields?: Readonly<Record<string, Literal>>;
  readonly fieldsFrom?: Readonly<Record<string, string>>;
  readonly find?: Readonly<Record<string, string>>;
  readonly paging?: PagingModel | false;
  readonly task?: TaskModel | false;
  readonly idempotent?: boolean;
  readonly idempotencyKey?: string;
  readonly ifMatch?: true;
}

export interface AttributeWriteModel {
  readonly operation: OperationModel;
  readonly elements?: {
    readonly upsert: Readonly<Record<string, Literal>>;
    readonly remove: Readonly<Record<string, Literal>>;
  };
}

export interface FailureModel {
  readonly path: WirePath;
  readonly values?: readonly Literal[];
  readonly message?: WirePath;
}

export interface GoneModel {
  readonly statuses?: readonly number[];
  readonly message?: string;
  readonly empty?: true;
  readonly when?: { readonly path: WirePath; readonly values?: readonly Literal[] };
}

export interface OperationsModel {
  readonly create?: OperationModel;
  readonly read: OperationModel;
  readonly update?: OperationModel;
  readonly delete?: OperationModel;
  readonly lookup?: OperationModel;
  readonly singleton?: true;
  readonly adopt?: true;
  readonly lock?: ParameterSource;
  readonly send?: "changed";
  readonly gone?: GoneModel;
  readonly ready?: ReadinessModel;
  readonly writes?: Readonly<Record<string, AttributeWriteModel>>;
}
