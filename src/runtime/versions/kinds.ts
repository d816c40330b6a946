import { addressOf } from "../../definition/address.js";
import { attributeAt, isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import type { LinkIndex } from "../../definition/operation.js";
import { own } from "../../definition/records.js";
import type { Kind, NestedParent } from "../../definition/versioning.js";
import type { Call } from "../base/errors.js";
import { ResourceApi } from "../calls/resource-api.js";
import type { ApiClient } from "../http/types.js";
import { formatImportId, shownImportId } from "../lifecycle/import-id.js";
import { HttpRemote } from "../remote/http-remote.js";
import { coerceScalar } from "../values/coerce.js";
import { keyOf } from "../values/fingerprint.js";
import type { Json } from "../values/json.js";
import {
  isList,
  isObject,
  isScalar,
  type ObjectValue,
  type Value,
  valueAt,
  withValueAt,
} from "../values/value.js";
import { jsonAt } from "../wire/json-path.js";
import type { VersionHistory } from "./history.js";
import type { VersionApi } from "./version-api.js";

/** Both layouts see a kind of child in this form. */
export interface TypedKind extends Kind {
  readonly name: string;
  /** The type is an ordered set of the children, or a singleton's object. */
  readonly type: Type;
  /** The rank is the kind's place in the order of writing. */
  readonly rank: number;
  /** A flat child names its parent by these attributes. */
  readonly at?: ObjectValue;
  /** The kind that `holder` names is here only if all of its children can be found. */
  readonly within?: TypedKind | undefined;
}

/** A kind is listed if all of its children can be found, and not only those that are known. */
export function isListed({ holder, list, within }: TypedKind): boolean {
  return (holder === undefined ? list : within) !== undefined;
}

/** Each kind is linked to its holder. A clone may change a generated id, so that leads to no children. */
export function withHolders(kinds: readonly TypedKind[]): TypedKind[] {
  const linked = (kind: TypedKind): TypedKind => {
    const holder = kinds.find(({ name }) => name === kind.holder);
    const within = holder && linked(holder);
    return within && isListed(within) && !hasGeneratedId(within) ? { ...kind, within } : kind;
  };
  return kinds.map(linked);
}

/** The attributes are those of a nested parent. */
export function typedKinds(attributes: Attributes, kinds: NestedParent["kinds"]): TypedKind[] {
  const typed = Object.entries(kinds).flatMap(([name, kind], rank) => {
    const attribute = own(attributes, name);
    return attribute ? [{ ...kind, name, rank, type: attribute.type }] : [];
  });
  return withHolders(typed);
}

/**
 * A reader reads a kind in one version. Where that cannot be listed, it reads those of `known` that
 * exist.
 */
export type KindReader = (kind: TypedKind, known: readonly ObjectValue[]) => Promise<ObjectValue[]>;

export function childAttributes({ type }: TypedKind): Attributes {
  const child = type.kind === "list" ? type.element : type;
  return child.kind === "object" ? child.attributes : {};
}

/** A singleton's list has one child or none. */
export function childrenIn(value: Value | undefined): ObjectValue[] {
  if (isList(value)) return value.filter(isObject);
  return isObject(value) ? [value] : [];
}

export function kindValue({ type }: TypedKind, children: readonly ObjectValue[]): Value {
  return type.kind === "list" ? children : (children[0] ?? null);
}

export function keyNames({ type }: TypedKind): readonly string[] {
  return type.kind === "list" ? (type.identity?.keys ?? []) : [];
}

/** An id is generated if the server gives it to each child, and it addresses that child. */
export function hasGeneratedId(kind: TypedKind): boolean {
  const attributes = childAttributes(kind);
  const address = addressOf(attributes, kind.operations.read);
  return address.some((name) => attributeAt(attributes, name)?.mode === "computed");
}

/** Siblings can name a child by these texts. */
export function keyTexts(kind: TypedKind, child: ObjectValue): string[] {
  const keys = keyNames(kind).map((name) => valueAt(child, name.split(".")));
  return keys.filter(isScalar).map(String);
}

/** A child has one key in all versions. The result is undefined while a part of it is not known. */
export function childKey({ type }: TypedKind, child: ObjectValue): string | undefined {
  return type.kind === "list" ? keyOf(type, child, undefined) : "";
}

/** Messages name a child in this form. */
export function showChild(kind: TypedKind, child: ObjectValue): string {
  const keys = keyNames(kind);
  const key = keys.length > 0 ? shownImportId(childAttributes(kind), keys, child) : undefined;
  return key === undefined ? kind.name : `${kind.name} ${JSON.stringify(key)}`;
}

export function childRemote(
  kind: TypedKind,
  client: () => ApiClient,
  typeName?: string,
): HttpRemote {
  return new HttpRemote(childAttributes(kind), kind.operations, client, typeName);
}

/** A reply need not repeat the address that it was asked for. */
export async function readChild(
  kind: TypedKind,
  client: () => ApiClient,
  child: ObjectValue,
  call: Call,
): Promise<ObjectValue | null> {
  const observed = await childRemote(kind, client).read(child, call);
  return observed && withAddressOf(kind, child, observed);
}

export function withAddressOf(
  kind: TypedKind,
  child: ObjectValue,
  observed: ObjectValue,
): ObjectValue {
  const address = addressOf(childAttributes(kind), kind.operations.read);
  const given = Object.entries(child).filter(([name]) => address.includes(name));
  return { ...Object.fromEntries(given), ...observed, ...kind.at };
}

/** An index names links, of which the result has the keys. */
async function linksIn(
  api: ResourceApi,
  index: LinkIndex,
  at: ObjectValue,
  call: Call,
): Promise<ObjectValue[]> {
  const { holder, members } = index;
  return ((await api.elements(index, at, call)) ?? []).flatMap((element) => {
    const name = jsonAt(element, [holder.field]) ?? null;
    const others = jsonAt(element, [members.field]);
    const names = isList(others) ? others.filter(isScalar) : [];
    return names.map((other) => ({ ...at, [holder.key]: name, [members.key]: other }));
  });
}

/** A child of `kind` names its holder by these attributes, with which its own address starts. */
function placeIn(kind: TypedKind, within: TypedKind, holder: ObjectValue): ObjectValue {
  const attributes = childAttributes(kind);
  const names = addressOf(attributes, kind.operations.read);
  return addressOf(childAttributes(within), within.operations.read).reduce((place, from, index) => {
    const name = names[index] ?? "";
    const [type, key] = [attributeAt(attributes, name)?.type, valueAt(holder, from.split("."))];
    const value = type && isScalarType(type) && isScalar(key) ? coerceScalar(type, key) : null;
    return withValueAt(place, name.split("."), value ?? null);
  }, kind.at ?? {});
}

export function readerOf(client: () => ApiClient, call: Call): KindReader {
  const holders = new Map<string, Promise<ObjectValue[]>>();

  /** Without a list, each holder has at most one child, and this gives where that would be. */
  async function listing(kind: TypedKind, api: ResourceApi): Promise<ObjectValue[]> {
    const { list, within, at = {} } = kind;
    if (within && !holders.has(within.name))
      holders.set(within.name, read({ ...within, summarised: false }, []));
    const places = within
      ? ((await holders.get(within.name)) ?? []).map((one) => placeIn(kind, within, one))
      : [at];
    if (!list) return places;
    const lists = places.map(async (place) =>
      (await api.list(list, place, call)).map((one) => ({ ...one, ...place })),
    );
    return (await Promise.all(lists)).flat();
  }

  const read: KindReader = async (kind, known) => {
    const { type, list, operations, at = {} } = kind;
    const api = new ResourceApi(childAttributes(kind), client, operations.gone);
    const listed = isListed(kind) ? await listing(kind, api) : undefined;
    if (listed && list && !kind.summarised) return listed;
    const address = addressOf(api.attributes, operations.read);
    const linked =
      operations.index && !listed ? await linksIn(api, operations.index, at, call) : [];
    const wanted = type.kind === "list" ? (listed ?? [...linked, ...known]) : [at];
    const idOf = (child: ObjectValue): string | undefined =>
      formatImportId(address, child) &&
      (hasGeneratedId(kind)
        ? formatImportId(address, child)
        : `key ${childKey(kind, child) ?? ""}`);
    const byId = new Map(wanted.map((child) => [idOf(child), child]));
    byId.delete(undefined);
    const reads = [...byId.values()].map((child) => readChild(kind, client, child, call));
    return (await Promise.all(reads)).filter((child) => child !== null);
  };
  return read;
}

/** The version is no draft of this run: it is the live one, or one that the API lists. */
export function versionReader(
  api: VersionApi,
  { live }: VersionHistory,
  version: string,
  call: Call,
): KindReader {
  const client = api.clientAt(api.versions.carried ? undefined : version);
  const read = readerOf(client, call);
  return (kind, known) => {
    if (!live || !kind.inLive) return read(kind, known);
    const held = childrenIn(jsonAt(live.reply, kind.inLive)) as Json[];
    const children = new ResourceApi(childAttributes(kind), client);
    return Promise.resolve(children.decode(held, "the read of the live version", call));
  };
}
