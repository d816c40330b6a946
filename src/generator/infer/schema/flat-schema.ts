import type { DanglingRef, SchemaRef } from "./schema-ref.js";

export type SchemaType = "string" | "integer" | "number" | "boolean" | "array" | "object";

/** A flat schema has `$ref` followed, `allOf` merged, and unions without a real choice collapsed. */
export interface FlatSchema {
  /** The pointer leads to the schema that gives it its structure, such as `#/components/schemas/Node`. */
  readonly pointer: string;
  /** Two uses of one structure have one identity. A scalar's or free-form value's is empty. */
  readonly identity: string;
  readonly name?: string;
  /** The type is stated, or implied by other keywords. It is undefined if several are allowed. */
  readonly type?: SchemaType;
  /** The properties of its variants are left to `SchemaReader.allProperties`. */
  readonly properties: ReadonlyMap<string, SchemaRef>;
  readonly required: ReadonlySet<string>;
  readonly items?: SchemaRef;
  readonly values?: SchemaRef;
  readonly closed: boolean;
  /** The values come from `enum` or `const`, without null. */
  readonly enum?: readonly unknown[];
  readonly union?: Union;
  readonly nullable: boolean;
  readonly readOnly: boolean;
  readonly writeOnly: boolean;
  readonly deprecated: boolean;
  /** Each keyword, such as `format`, `default` or `description`, has its outermost value. */
  readonly keywords: ReadonlyMap<string, unknown>;
  readonly extensions: ReadonlyMap<string, readonly SchemaRef[]>;
  /** Only references that flattening met count, not those below its properties. */
  readonly dangling: readonly DanglingRef[];
}

export interface Union {
  readonly pointer: string;
  readonly discriminator?: string;
  readonly variants: readonly UnionVariant[];
}

export interface UnionVariant {
  readonly schema: SchemaRef;
  readonly tags: readonly string[];
}
