import type { Literal, Path } from "./json.js";
import type { Rule } from "./rule.js";
import type { Relations } from "./relations.js";

export type Type = ScalarType | ObjectType | ListType | MapType;
export type ScalarType = StringType | NumberType | BoolType | JsonType;

interface BaseType {
  /** The rules apply to this value itself. Those of a collection's elements are on the element type. */
  readonly normalize?: readonly Rule[];
  readonly hints?: Hints;
  /** Requests hold this scalar as another kind than Terraform does. */
  readonly sentAs?: "string" | "number" | "bool";
}

/** Hints are what the spec tells of a value beyond its schema. Generated code leaves them out. */
export interface Hints {
  /** The name of an object's schema among the spec's components. */
  readonly schemaName?: string;
  readonly format?: string;
  /** Examples are in wire form, and not checked against the type. */
  readonly examples?: readonly Literal[];
  /** The spec's example of a whole create has this value, in wire form. */
  readonly requested?: Literal;
  /** A text's description suggests these. They are guesses, which only a server can confirm. */
  readonly described?: { readonly format?: string; readonly values: readonly string[] };
  /** The value is JSON to Terraform, but the API does not take just any document. */
  readonly shaped?: true;
}

export interface StringType extends BaseType {
  readonly kind: "string";
  readonly enum?: readonly string[];
  /** The pattern is an ECMAScript regular expression, and is not anchored. */
  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;
  /** Text that is a whole number is sent as a JSON number. */
  readonly intOrString?: boolean;
}

export interface NumberType extends BaseType {
  readonly kind: "number";
  readonly integer?: boolean;
  readonly enum?: readonly number[];
  /** A bound that a JavaScript number cannot hold exactly is its digits. */
  readonly minimum?: number | string;
  readonly maximum?: number | string;
  readonly exclusiveMinimum?: number | string;
  readonly exclusiveMaximum?: number | string;
}

export interface BoolType extends BaseType {
  readonly kind: "bool";
}

/** The wire has any JSON, and Terraform a string that holds it. Equal documents are equal. */
export interface JsonType extends BaseType {
  readonly kind: "json";
  /** Keys that were never configured are no drift. */
  readonly extra?: "ignore";
}

export interface ObjectType extends BaseType {
  readonly kind: "object";
  readonly attributes: Attributes;
}

/**
 * Terraform has no attributes inside a collection of collections. Objects at that depth need a
 * wrapper: an object whose one `inline` attribute is the inner collection.
 */
export interface ListType extends BaseType {
  readonly kind: "list";
  readonly element: Type;
  /** An ordered set has an identity. It is a list whose order means nothing to the server. */
  readonly identity?: Identity;
  readonly minItems?: number;
  readonly maxItems?: number;
}

export interface Identity {
  /**
   * The keys are dotted attribute names inside an element. With none, an element is known by its
   * value.
   */
  readonly keys: readonly string[];
  /**
   * Terraform shows the elements in this form. With `map`, the one key attribute becomes the map's
   * key.
   */
  readonly as: "list" | "set" | "map";
  /** Elements that were never configured are drift, or are ignored. */
  readonly extra: "drift" | "ignore";
}

export interface MapType extends BaseType {
  readonly kind: "map";
  readonly element: Type;
  /** Keys that were never configured are no drift. */
  readonly extra?: "ignore";
  /** Keys that match this regular expression stay out of the state unless they are configured. */
  readonly serverKeys?: string;
}

export type Attributes = Readonly<Record<string, Attribute>>;

export interface Attribute extends AttributeOptions {
  readonly type: Type;
  /**
   * An omitted `optional` attribute is the server's. A `carried` one is unknown to Terraform:
   * an update only passes it from the fresh read back to the server.
   */
  readonly mode: "required" | "optional" | "computed" | "carried";
}

export interface AttributeOptions extends Relations {
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly sensitive?: boolean;
  /** A read may give a mask in place of any text in it, as it may for a sensitive value. */
  readonly masked?: boolean;
  /** A read may leave it out or empty although the server holds it, as it may a sensitive value. */
  readonly withheld?: boolean;
  /** People know the enclosing object by it, so an object with another value is another object. */
  readonly identifies?: boolean;
  /** This object or list of objects is written as blocks. Where omitted, the state lacks it too. */
  readonly block?: boolean;
  /** Terraform shows this object as a collection of at most one element. */
  readonly wrappedIn?: "list" | "set";
  /** A change replaces the resource. */
  readonly forceNew?: boolean;
  /** This operation changes the top-level value in place, so a plan refuses to replace for it alone. */
  readonly changedBy?: string;
  /** The attribute only tells the create what to do, so a plan refuses to replace for it alone. */
  readonly directsCreate?: boolean;
  /** The object holds data and has no update, so a plan refuses to replace for this alone. */
  readonly guardsData?: boolean;
  /**
   * Bodies use this name, by default the attribute's own. It is false for a parameter, which no
   * body has.
   */
  readonly wire?: string | false;
  /** All bodies hold it at this path, which is deeper than a field of the enclosing object. */
  readonly wirePath?: Path;
  /** On the wire it is the enclosing value itself, not a field of it. */
  readonly inline?: boolean;
  /**
   * Where a reply holds it, if not under `wire`, from the enclosing object. A name applied to an
   * array applies to each element. A parameter is filled from there only at import.
   */
  readonly readFrom?: Path;
  /**
   * The attributes with these dotted names show other ways to give this top-level reference, such
   * as its id.
   */
  readonly aliases?: readonly string[];
  /** Replies hold its text in this encoding. Such a value is sent only as configured. */
  readonly readEncoding?: "base64";
  /** An update holds it here, from the enclosing object. An empty path puts its members right there. */
  readonly updatePath?: Path;
  /** With false, a read never gives it, so the state keeps what it has. */
  readonly returned?: boolean;
  /** Only this body takes it. By default both take a writable attribute, and none a computed one. */
  readonly sentOn?: "create" | "update" | "never";
  /** This value, in wire form, clears it when it is removed from the configuration. */
  readonly default?: Literal;
  /** Omitting it means the same as configuring its `default`. */
  readonly impliesDefault?: boolean;
  /** The implied default is what this sibling is configured as. */
  readonly defaultFrom?: string;
  /** Requests send this for a `carried` attribute, in place of what was read. */
  readonly constant?: string | number | boolean;
  readonly nullable?: boolean;
  /** A whole object must have the field, so it gets null where the attribute is omitted. */
  readonly nullIfOmitted?: boolean;
  /** Without a `default`, a full update clears it by leaving it out. */
  readonly omitToClear?: boolean;
  /** Every update of the resource changes it, such as a modification time. */
  readonly volatile?: boolean;
  /** An edit of its object leaves this computed value as it is. Any other becomes unknown. */
  readonly stable?: boolean;
  /** The server makes it from these siblings. Unless configured, it is unknown when one changes. */
  readonly follows?: readonly string[];
  /** This stable value follows that sibling for as long as it is a copy of it. */
  readonly copyOf?: string;
  /** The server refuses an update unless this is as the last read gave it. */
  readonly lock?: boolean;
  /** The value is in no plan or state. The attribute has `insteadOf`, or a `digestOf` names it. */
  readonly writeOnly?: boolean;
  /** This write-only attribute is another way to give that sibling, a secret. */
  readonly insteadOf?: string;
  /** Every update of its object sends it, not only one that changes it. */
  readonly resend?: boolean;
  /** A change of this number sends the write-only form of that sibling. */
  readonly versionOf?: string;
  /** Older builds stored it under these names. */
  readonly renamedFrom?: readonly string[];
  /** States of older versions hold it in another place or form. */
  readonly formerly?: FormerForm;
  /** This computed attribute holds the SHA-256 of that write-only sibling. */
  readonly digestOf?: string;
  /** This computed attribute holds the resource's import id. */
  readonly importId?: boolean;
  /** The id has this text, with a `{placeholder}` for each dotted attribute name. */
  readonly idFormat?: string;
  /** The attribute keeps older configurations valid, and refuses any value but an empty one. */
  readonly unsupported?: boolean;
  /** A variant is one alternative of a union, and is inline. Of an object's variants, exactly one is set. */
  readonly variant?: Variant;
}

export interface FormerForm {
  /** The version is the first that holds the value as it is today. */
  readonly before: number;
  /** These attribute names led to it from the enclosing object. */
  readonly path?: readonly string[];
  /** Each of its scalars was JSON text, or the one variant of a union that was set. */
  readonly wrapped?: boolean;
}

export interface Variant {
  /** No update takes what marks this variant, so a switch from it replaces the resource. */
  readonly fixed?: boolean;
  /** The wire field names the variant by one of these values. The first is sent. */
  readonly discriminator?: { readonly field: string; readonly values: readonly string[] };
}
