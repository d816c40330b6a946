import { comparedAttributes } from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import type { ApiClient } from "../http/types.js";
import { desiredState } from "../lifecycle/desired.js";
import type { Change } from "../lifecycle/remote.js";
import type { Call } from "../base/errors.js";
import { mergeReplies, settleState } from "../lifecycle/settle.js";
import { enter } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { type Part, partsOf, textsIn } from "../values/parts.js";
import { member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import { isSent } from "../wire/encode.js";
import { childAttributes, childRemote, childrenIn, type TypedKind } from "./kinds.js";
import { inWorkableOrder } from "./references.js";

interface ChildWrite {
  readonly planned: ObjectValue;
  readonly desired: ObjectValue;
  readonly authored: ObjectValue;
  /** The child of the same key in the version, if there is one. */
  readonly current: ObjectValue | undefined;
  readonly changed: ReadonlySet<string>;
  /** The API has accepted a part of it, so it cannot be started again. */
  hasReply?: true;
}

/** What makes one kind in a version match the plan. */
export interface KindEdits {
  readonly kind: TypedKind;
  readonly writes: readonly ChildWrite[];
  readonly deletions: readonly ObjectValue[];
}

/** Whether a singleton was removed that the API cannot delete. It stays as it is. */
export function isForgotten({ name, type, operations }: TypedKind, change: Change): boolean {
  return type.kind !== "list" && !operations.delete && member(change.planned, name) === null;
}

/** The kinds that need a write, given their children as `fresh` holds them. */
export function findEdits(
  kinds: readonly TypedKind[],
  change: Change,
  fresh: ObjectValue,
): KindEdits[] {
  const [wantedState, currentState] = [change.desired(fresh), change.refreshed(fresh)];
  const edits = kinds.map((kind): KindEdits => {
    const { name, type } = kind;
    const planned = childrenIn(member(change.planned, name));
    const current = childrenIn(member(currentState, name));
    // Beyond the planned children, the desired ones are ignored extras.
    const isRemovedSingleton = type.kind !== "list" && planned.length === 0;
    const desired = isRemovedSingleton ? [] : childrenIn(member(wantedState, name));
    const pairs =
      type.kind === "list"
        ? matchElements(type, desired, current, { scope: undefined })
        : desired.map(() => (current.length > 0 ? 0 : undefined));
    const writes = planned
      .map((child, i) => ({
        ...toWrite(kind, child, desired[i] ?? {}, at(current, pairs[i])),
        authored: childrenIn(member(change.authored, name))[i] ?? {},
      }))
      .filter((write) => !write.current || write.changed.size > 0);
    const deletions = unpaired(pairs, current.length).map((index) => current[index] ?? {});
    return {
      kind,
      writes,
      deletions: isForgotten(kind, change) ? [] : deletions,
    };
  });
  return edits.filter(({ writes, deletions }) => writes.length + deletions.length > 0);
}

export function onlyCreations({ kind, writes }: KindEdits): KindEdits {
  return { kind, writes: writes.filter(({ current }) => !current), deletions: [] };
}

function toWrite(
  kind: TypedKind,
  planned: ObjectValue,
  desired: ObjectValue,
  current: ObjectValue | undefined,
): Omit<ChildWrite, "authored"> {
  const attributes = childAttributes(kind);
  const scope = enter(undefined, attributes, desired, current);
  const changed = comparedAttributes(attributes).filter(([name, { type }]) => {
    const print = (child?: ObjectValue): string => fingerprint(type, member(child, name), scope);
    return print(current) !== print(planned) && print(current) !== print(desired);
  });
  return {
    planned,
    desired,
    current,
    changed: new Set(changed.map(([name, { versionOf }]) => versionOf ?? name)),
  };
}

/** Writes children in the kinds' order, and then deletes in reverse, so that references hold. */
export async function applyEdits(
  edits: readonly KindEdits[],
  client: () => ApiClient,
  change: Change,
  call: Call,
): Promise<void> {
  const written = new Map<ChildWrite, ObjectValue>();
  const writes = edits.flatMap(({ kind, writes }) => writes.map((write) => ({ kind, write })));
  await inWorkableOrder(
    writes,
    ({ write }, later) => !write.hasReply && names(write.planned, later.kind, later.write.planned),
    async ({ kind, write }) => written.set(write, await writeChild(kind, write, client, call)),
  );
  for (const { kind, writes } of edits) {
    const children = writes.map((write) => written.get(write) ?? null);
    change.record({ [kind.name]: kind.type.kind === "list" ? children : (children[0] ?? null) });
  }
  await inWorkableOrder(
    edits
      .toReversed()
      .flatMap(({ kind, deletions }) => deletions.map((child) => ({ kind, child }))),
    ({ kind, child }, later) => names(later.child, kind, child),
    ({ kind, child }) => childRemote(kind, client).delete(child, call),
  );
}

/** Whether `holder` has the key of a child among its texts. */
function names(holder: ObjectValue, { type }: TypedKind, child: ObjectValue): boolean {
  const keys = type.kind === "list" ? (type.identity?.keys ?? []) : [];
  const texts = textsIn(holder);
  return keys.flatMap((key) => textsIn(member(child, key))).some((key) => texts.includes(key));
}

/** Whether a field at any depth that only create sends is to get another value. */
function changesFixedPart(attribute: Attribute, desired?: Value, current?: Value): boolean {
  const fixed = (value?: Value): Part[] =>
    partsOf(attribute, value).filter((part) => part.attribute.sentOn === "create");
  const print = (part: Part): string => fingerprint(part.attribute.type, part.value, undefined);
  const held = fixed(current);
  return fixed(desired).some(
    (part) => !held.some((old) => old.attribute === part.attribute && print(old) === print(part)),
  );
}

function isUpdatable(kind: TypedKind, { changed, desired, current }: ChildWrite): boolean {
  const attributes = childAttributes(kind);
  const { create, update, writes } = kind.operations;
  if (!create) return true;
  return [...changed].every((name) => {
    const attribute = own(attributes, own(attributes, name)?.digestOf ?? name);
    if (own(writes, name)) return true;
    if (!update || !attribute || !isSent(attribute, "update")) return false;
    return !changesFixedPart(attribute, member(desired, name), member(current, name));
  });
}

async function writeChild(
  kind: TypedKind,
  write: ChildWrite,
  client: () => ApiClient,
  call: Call,
): Promise<ObjectValue> {
  const remote = childRemote(kind, client);
  const { current, changed, desired } = write;
  if (current && isUpdatable(kind, write)) {
    const change = childChange(kind, write, changed);
    return change.record(await remote.update(change, current, call));
  }
  if (current) await remote.delete(current, call);
  const change = childChange(kind, write, new Set(Object.keys(desired)));
  return change.record(await remote.create(change, call));
}

function childChange(kind: TypedKind, write: ChildWrite, changed: ReadonlySet<string>): Change {
  const attributes = childAttributes(kind);
  // A clone may give its children new ids, so none of the plan's computed values is trusted.
  const planned = mapRecord(write.planned, (value, name) =>
    own(attributes, name)?.mode === "computed" ? UNKNOWN : value,
  );
  let replies: ObjectValue | undefined;
  return {
    planned,
    authored: write.authored,
    changed,
    desired: (fresh) => ({ ...(!write.current && writablePart(kind, fresh)), ...write.desired }),
    refreshed: (fresh) => fresh,
    record: (reply) => {
      write.hasReply = true;
      replies = mergeReplies(attributes, replies, reply);
      return settleState(attributes, planned, replies);
    },
    disown: () => (replies = undefined),
    // The parent's own review compares every child after the last write.
    foundAt: () => undefined,
    unmet: () => [],
  };
}

/** What an update that follows a create must carry over from the server's defaults. */
function writablePart(kind: TypedKind, fresh: ObjectValue | undefined): ObjectValue {
  const none = { authored: undefined, planned: undefined, prior: undefined, history: undefined };
  return desiredState(childAttributes(kind), { ...none, fresh });
}
