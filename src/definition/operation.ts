import type { Literal, Path } from "./json.js";
import type { Paging } from "./paging.js";
import type { Readiness, Task } from "./waiting.js";
import type { FieldEncoding, Styles } from "./style.js";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A source is a dotted attribute name (`provider.NAME` for the provider block), or a constant. */
export type ParameterSource =
  | string
  /** A constant that is a list has commas between its elements. */
  | { readonly value: string; readonly isList?: boolean };

export interface Operation {
  readonly method: Method;
  /** The source is `METHOD path` as the spec writes it. Generated code has it in a comment. */
  readonly source?: string;
  /** Each `{placeholder}` is a dotted attribute name, or `provider.NAME`. */
  readonly path: string;
  /** The values of these placeholders keep their slashes. */
  readonly slashes?: readonly string[];
  /** The keys are wire names. A parameter whose attribute is null is left out. */
  readonly query?: Readonly<Record<string, ParameterSource>>;
  readonly headers?: Readonly<Record<string, ParameterSource>>;
  readonly cookies?: Readonly<Record<string, ParameterSource>>;
  readonly styles?: Styles;
  /** The request body is JSON by default, or a form. With false, the write takes no body. */
  readonly mediaType?: string | false;
  /** A form writes the fields with these wire names in their own way. */
  readonly encoding?: Readonly<Record<string, FieldEncoding>>;
  /** A form writes any other list of scalars as `a[]=1&a[]=2` by default, or else as `a=1&a=2`. */
  readonly formLists?: "repeat";
  /** The body of this update is a JSON Patch from the object as just read. */
  readonly jsonPatch?: boolean;
  /** The object goes at this path in the request. */
  readonly requestEnvelope?: Path;
  /** The object sits at this path in the reply. */
  readonly envelope?: Path;
  /** A create's reply holds these attributes elsewhere than a read's. The paths start at `envelope`. */
  readonly returns?: Readonly<Record<string, Path>>;
  /** A create's reply holds these secrets beside its envelope. The paths start at the top of the reply. */
  readonly beside?: Readonly<Record<string, Path>>;
  /** By this status a create says that it gives an object which was there before. */
  readonly existing?: number;
  /** An update lists the fields that it changes in the query, or at a path from the top of its body. */
  readonly updateMask?:
    { readonly query: string } | { readonly field: Path; readonly isList?: boolean };
  /** A full update leaves out these fields of a read, which no attribute holds. True means all such. */
  readonly omit?: readonly string[] | true;
  /** With true, a delete waits until the object is gone. By default it waits for a short while. */
  readonly wait?: boolean;
  readonly failure?: Failure;
  /** The request is also sent again after these statuses. */
  readonly retry?: readonly number[];
  /** This read may answer with no body: its status then says whether the object exists. */
  readonly bodiless?: boolean;
  /** Every body has these constants, by dotted wire path from its top. */
  readonly fields?: Readonly<Record<string, Literal>>;
  /** The body, such as a delete's, has these further fields. Each dotted wire path has its attribute. */
  readonly fieldsFrom?: Readonly<Record<string, string>>;
  /**
   * For a read through a list: the reply at `envelope` is an array, and the object is the element
   * whose fields (by dotted wire path) equal these attributes. In the import id they follow the
   * path's placeholders.
   */
  readonly find?: Readonly<Record<string, string>>;
  /** A list that lacks the object is read again with this query. Each wire name has its attribute. */
  readonly narrowBy?: Readonly<Record<string, string>>;
  /** For a list, or a read through one. False where one reply is all, whatever it says. */
  readonly paging?: Paging | false;
  /**
   * Sending it twice does no more than sending it once. By default that is true of GET, PUT and
   * DELETE. If false, it is not repeated once it may have reached the server.
   */
  readonly idempotent?: boolean;
  /** The server knows a repeated request by a key in this header. */
  readonly idempotencyKey?: string;
  /** These headers take a new UUID in each call. */
  readonly requestIds?: readonly string[];
  /** The write takes the `ETag` of the object's last read in `If-Match`, or even needs one. */
  readonly ifMatch?: boolean | "required";
  /** The write starts this task. With false, not even a link in a 202 is followed. */
  readonly task?: Task | false;
  /** This write of a list takes one element in each request. */
  readonly each?: boolean;
}

/** An operation of its own writes one top-level attribute, which the update then leaves out. */
export interface AttributeWrite {
  /** Its body is the attribute's value, inside `requestEnvelope`, unless its URL has `$value`. */
  readonly operation: Operation;
  /**
   * For a boolean, `operation` makes it true and this makes it false, and neither takes the value.
   * For a list of scalars, `operation` adds elements and this removes them.
   */
  readonly opposite?: Operation;
  /** With false, the create takes the attribute, so only a change runs the operation. */
  readonly afterCreate?: boolean;
  /**
   * For an ordered set that is edited element by element: only changed elements are sent, with
   * `upsert` merged in, and the keys of removed ones, with `remove` merged in.
   */
  readonly elements?: {
    readonly upsert: Readonly<Record<string, Literal>>;
    readonly remove: Readonly<Record<string, Literal>>;
  };
}

/** In the URL of an attribute's own write, this parameter is the new value or one element. */
export const VALUE_PARAMETER = "$value";

export function hasValueInUrl({ path, query = {} }: Operation): boolean {
  return path.includes(`{${VALUE_PARAMETER}}`) || Object.values(query).includes(VALUE_PARAMETER);
}

/** Each operation of the write gives way to what `change` makes of it. */
export function mapWrite(
  write: AttributeWrite,
  change: (operation: Operation, role: "write" | "opposite") => Operation,
): AttributeWrite {
  const { operation, opposite } = write;
  return {
    ...write,
    operation: change(operation, "write"),
    ...(opposite && { opposite: change(opposite, "opposite") }),
  };
}

/** A reply with a successful status says in this way that the request was refused. */
export interface Failure {
  /** The path starts at the top of the reply, as `message` does. */
  readonly path: Path;
  /** Without values, any but an empty one or false counts. */
  readonly values?: readonly Literal[];
  readonly message?: Path;
}

/** A read shows in these ways that the object no longer exists. */
export interface Gone {
  /** The statuses replace the default, which is a 404 or 410 that is no HTML page. */
  readonly statuses?: readonly number[];
  /** The regular expression is searched for in the reply. With `statuses`, both must hold. */
  readonly message?: string;
  /** A successful reply with no body, `null`, `{}` or `[]` means that the object is gone. */
  readonly empty?: boolean;
  /** A field of the object has one of `values`, or without them is not null. */
  readonly when?: { readonly path: Path; readonly values?: readonly Literal[] };
}

/** Each element of this list holds its own key, and the keys of the objects that it is linked to. */
export interface LinkIndex extends Operation {
  /** `key` is an attribute of the link, and `field` is where an element has its value or values. */
  readonly holder: { readonly key: string; readonly field: string };
  readonly members: { readonly key: string; readonly field: string };
}

export interface Operations {
  /** A singleton has no create, because its update creates it. */
  readonly create?: Operation;
  /** Its placeholders, in order and without the provider's, make the import id. */
  readonly read: Operation;
  readonly update?: Operation;
  /** Without it, destroy forgets the object and warns. */
  readonly delete?: Operation;
  /** This read finds the object by what a create sends, without its id. */
  readonly lookup?: Operation;
  /** This list names the links in a version that no operation of their own lists. */
  readonly index?: LinkIndex;
  /** There is only one such object, so a create does not look for another's. */
  readonly singleton?: boolean;
  /** A create takes over an object that is there already. */
  readonly adopt?: boolean;
  /** Of the objects that share this value, one is written at a time. */
  readonly lock?: ParameterSource;
  /** This attribute is the key, and shifts when a sibling is added or deleted. */
  readonly position?: string;
  /** An update carries the whole object (the default), or what changed. */
  readonly send?: "all" | "changed";
  readonly gone?: Gone;
  readonly ready?: Readiness;
  /** The keys are attribute names. */
  readonly writes?: Readonly<Record<string, AttributeWrite>>;
}

/** Such an attribute reaches the server only in the query of an update. */
export function isOnlyInUpdateQuery(operations: Operations, name: string): boolean {
  const [inUpdate, ...inOthers] = (["update", "create", "read", "delete"] as const).map((role) => {
    const { path = "", query = {} } = operations[role] ?? {};
    return Object.values(query).includes(name) || (role !== "update" && path.includes(`{${name}}`));
  });
  return inUpdate === true && !inOthers.includes(true);
}

/** A create leaves such an attribute to its own operation. */
export function isWrittenAfterCreate({ writes = {} }: Operations, name: string): boolean {
  return Object.hasOwn(writes, name) && writes[name]?.afterCreate !== false;
}

/** The source is `METHOD path` as the spec writes it. */
export function sourceOf({ source, method, path }: Operation): string {
  return source ?? `${method} ${path}`;
}

/** A server that takes a form with brackets keeps the keys that it does not name. */
export function hasBrackets({ formLists, encoding = {} }: Operation): boolean {
  const isDeep = (one: FieldEncoding): boolean => "style" in one && one.style === "deepObject";
  return !formLists || Object.values(encoding).some(isDeep);
}
