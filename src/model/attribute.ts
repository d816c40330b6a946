import type { Literal, WirePath } from "./common.js";
import type { RuleModel } from "./rule.js";

/** The fields mean what those of the same name in `runtime/schema/types.ts` do. */
export interface AttributeModel {
  readonly name: string;
  readonly type: TypeModel;
  readonly mode: "required" | "optional" | "computed" | "carried";
  /** Only options that differ from the runtime's default. */
  readonly options: AttributeOptionsModel;
  /** Why it has its mode and why it replaces, for `inspect`. */
  readonly reasons: readonly string[];
}

export interface AttributeOptionsModel {
  readonly description?: string;
  readonly deprecated?: true;
  readonly sensitive?: true;
  readonly masked?: true;
  readonly identifies?: true;
  readonly forceNew?: true;
  readonly wire?: string | false;
  readonly wirePath?: WirePath;
  readonly inline?: true;
  readonly readFrom?: WirePath;
  readonly readEncoding?: "base64";
  readonly updatePath?: WirePath;
  readonly returned?: false;
  readonly sentOn?: "create" | "update" | "never";
  readonly default?: Literal;
  readonly constant?: string | number | boolean;
  readonly nullable?: true;
  readonly omitToClear?: true;
  readonly volatile?: true;
  readonly stable?: true;
  readonly follows?: readonly string[];
  readonly copyOf?: string;
  readonly lock?: true;
  readonly writeOnly?: true;
  readonly insteadOf?: string;
  readonly resend?: true;
  readonly versionOf?: string;
  readonly renamedFrom?: readonly string[];
  readonly digestOf?: string;
  readonly importId?: true;
  readonly variant?: {
    readonly fixed?: true;
    readonly discriminator?: { readonly field: string; readonly values: readonly string[] };
  };
}

export type TypeModel =
  StringModel | NumberModel | BoolModel | JsonModel | ObjectModel | ListModel | MapModel;

interface BaseModel {
  readonly normalize?: readonly RuleModel[];
  /** Only for sample values: no part of the provider's schema. */
  readonly hints?: HintsModel;
}

export interface HintsModel {
  readonly format?: string;
  /** In wire form, and not checked against the type. */
  readonly examples?: readonly Literal[];
  /** What a text's description suggests. These are guesses, which only a server can confirm. */
  readonly described?: { readonly format?: string; readonly values: readonly string[] };
  /** It is JSON to Terraform, but the API does not take just any document. */
  readonly shaped?: true;
}

export interface StringModel extends BaseModel {
  readonly kind: "string";
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly intOrString?: true;
}

export interface NumberModel extends BaseModel {
  readonly kind: "number";
  readonly integer?: true;
  readonly enum?: readonly number[];
  /** A bound that a JavaScript number cannot hold exactly is its digits. */
  readonly minimum?: number | string;
  readonly maximum?: number | string;
  readonly exclusiveMinimum?: number | string;
  readonly exclusiveMaximum?: number | string;
}

export interface BoolModel extends BaseModel {
  readonly kind: "bool";
}

export interface JsonModel extends BaseModel {
  readonly kind: "json";
  readonly extra?: "ignore";
}

export interface ObjectModel extends BaseModel {
  readonly kind: "object";
  readonly attributes: readonly AttributeModel[];
}

export interface ListModel extends BaseModel {
  readonly kind: "list";
  readonly element: TypeModel;
  readonly identity?: IdentityModel;
  readonly minItems?: number;
  readonly maxItems?: number;
}

export interface IdentityModel {
  /** Dotted attribute names, not wire names. */
  readonly keys: readonly string[];
  readonly as: "list" | "set" | "map";
  readonly extra: "drift" | "ignore";
}

export interface MapModel extends BaseModel {
  readonly kind: "map";
  readonly serverKeys?: string;
  readonly extra?: "ignore";
  readonly element: TypeModel;
}
