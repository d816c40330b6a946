import { addressOf } from "../../definition/address.js";
import { attributeAt, identifyingName } from "../../definition/attribute-facts.js";
import { mapRecord } from "../../definition/records.js";
import type { Activation, FlatChild } from "../../definition/versioning.js";
import type { Call } from "../base/errors.js";
import { formatImportId } from "../lifecycle/import-id.js";
import type { ResourceModule } from "../modules.js";
import { shortDigest } from "../values/secrecy.js";
import { member, type ObjectValue } from "../values/value.js";
import { childAttributes, childKey, readerOf, type TypedKind, withHolders } from "./kinds.js";
import type { Parent, VersionContext } from "./parents.js";
import type { ChildName } from "./revision.js";
import { withoutAttributes } from "./version-attributes.js";

/** A family is a parent as its activation sees it. `state` holds the parameters that find it. */
export interface Family {
  readonly activation: Activation;
  readonly parent: Parent;
  readonly state: ObjectValue;
  readonly context: VersionContext;
}

export function familyOf(
  activation: Activation,
  holder: ObjectValue,
  context: VersionContext,
): Family {
  const { versions } = activation;
  const state = mapRecord(versions.parameters, (_, name) => member(holder, name) ?? null);
  return { activation, state, context, parent: context.parents.get(versions, holder) };
}

/** A flat resource counts as a kind of the parent that `state` names. */
export function flatKind(name: string, definition: ResourceModule, state: ObjectValue): TypedKind {
  const { operations } = definition;
  const { versions, list, holder, summarised, references, rank } =
    definition.versioning as FlatChild;
  const attributes = withoutAttributes(definition.attributes, ["revision"]);
  const at = mapRecord(versions.parameters, (_, parameter) => member(state, parameter) ?? null);
  const address = addressOf(attributes, operations.read).filter((part) => !(part in at));
  const element = { kind: "object", attributes } as const;
  // A clone may give the children new ids, so a name is the better key.
  const isGenerated = address.some((part) => attributeAt(attributes, part)?.mode === "computed");
  const known = isGenerated && list && !holder ? identifyingName(attributes) : undefined;
  const identity = { keys: known ? [known] : address, as: "list", extra: "drift" } as const;
  const type = address.length > 0 ? ({ kind: "list", element, identity } as const) : element;
  return { name, type, operations, list, holder, summarised, references, rank, at };
}

export async function kindsIn({ activation, context, state }: Family): Promise<TypedKind[]> {
  const kinds = activation.children.map(async (name) =>
    flatKind(name, await context.definition(name), state),
  );
  return withHolders(await Promise.all(kinds));
}

/** The digest is equal for two children of one kind and one key. */
export function keyDigest(kind: TypedKind, child: ObjectValue): string | undefined {
  const key = childKey(kind, child);
  return key === undefined ? undefined : shortDigest(JSON.stringify([kind.name, key]));
}

export function nameOf(kind: TypedKind, child: ObjectValue): ChildName {
  const address = addressOf(childAttributes(kind), kind.operations.read);
  return { resource: kind.name, importId: formatImportId(address, child) ?? "" };
}

/** Every child in a version, of the kinds that can be listed or are singletons. */
export async function childrenOf(
  family: Family,
  version: string,
  call: Call,
): Promise<{ kind: TypedKind; child: ObjectValue }[]> {
  const read = readerOf(family.parent.api.clientAt(version), call);
  const listings = (await kindsIn(family)).map(async (kind) =>
    (await read(kind, [])).map((child) => ({ kind, child })),
  );
  return (await Promise.all(listings)).flat();
}
