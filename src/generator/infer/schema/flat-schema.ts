import type { DanglingRef, SchemaRef } from "./schema-ref.js";

export type SchemaType = "string" | "integer" | "number" | "boolean" | "array" | "object";

/** A schema with `$ref` followed, `allOf` merged, and unions that offer no real choice collapsed. */
export interface FlatSchema {
  /** The schema that gives it its structure, such as `#/components/schemas/Node`. */
  readonly pointer: string;
  /** Equal for two uses of the same structure. Empty for a scalar or a free-form value. */
  readonly identity: string;
  /** The component that it refers to. */
  readonly name?: string;
  /** Stated, or implied by other keywords. Undefined where several types are allowed. */
  readonly type?: SchemaType;
  /** Without those of its variants: see `SchemaReader.allProperties`. */
  readonly properties: ReadonlyMap<string, SchemaRef>;
  readonly required: ReadonlySet<string>;
  readonly items?: SchemaRef;
  /** The schema of a map's values. */
  readonly values?: SchemaRef;
  /** It has `additionalProperties: false`. */
  readonly closed: boolean;
  /** From `enum` or `const`, without null. */
  readonly enum?: readonly unknown[];
  readonly union?: Union;
  readonly nullable: boolean;
  readonly readOnly: boolean;
  readonly writeOnly: boolean;
  readonly deprecated: boolean;
  /** The outermost value of each keyword, such as `format`, `default` or `description`. */
  readonly keywords: ReadonlyMap<string, unknown>;
  /** Every use of each `x-` key, outermost first. */
  readonly extensions: ReadonlyMap<string, readonly SchemaRef[]>;
  /** Those met in flattening it, not those below its properties. */
  readonly dangling: readonly DanglingRef[];
}

export interface Union {
  /** The schema that declares it. */
  readonly pointer: string;
  /** The field that names the variant. */
  readonly discriminator?: string;
  readonly variants: readonly UnionVariant[];
}

export interface UnionVariant {
  readonly schema: SchemaRef;
  /** Its values of the discriminator. */
  readonly tags: readonly string[];
}
