import { isCreateOnly } from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import type { Call } from "../base/errors.js";
import type { ApiClient } from "../http/types.js";
import { desiredState } from "../lifecycle/desired.js";
import type { Change } from "../lifecycle/remote.js";
import { type Mismatch, reviewState } from "../lifecycle/review.js";
import { mergeReplies, settleState } from "../lifecycle/settle.js";
import { withDigests } from "../values/digest.js";
import { fingerprint } from "../values/fingerprint.js";
import { type Part, partsOf } from "../values/parts.js";
import { member, type ObjectValue, UNKNOWN, type Value } from "../values/value.js";
import { isSent } from "../wire/encode.js";
import { childAttributes, childRemote, type TypedKind, withAddressOf } from "./kinds.js";
import type { ChildJob } from "./write-queue.js";

/** What one child must become. */
export interface ChildWrite {
  readonly kind: TypedKind;
  readonly planned: ObjectValue;
  readonly desired: ObjectValue;
  readonly authored: ObjectValue;
  /** The draft may already have a child of the same key. */
  readonly current: ObjectValue | undefined;
  readonly changed: ReadonlySet<string>;
}

export interface ChildDeletion {
  readonly kind: TypedKind;
  readonly deleted: ObjectValue;
}

export type ChildEdit = ChildWrite | ChildDeletion;

/** The log keeps what each edit did to a draft. */
export interface LoggedEdit {
  readonly kind: TypedKind;
  readonly before?: ObjectValue | undefined;
  /** The child was read back in this form. */
  readonly after?: ObjectValue | undefined;
  readonly write?: SeenWrite;
  /** The state would have the child in this form, with what only a write's reply showed. */
  readonly state?: ObjectValue | undefined;
}

/** What the provider saw of a child at the very moment of a write. */
export interface SeenWrite {
  /** The write was about these attributes, because they are configured or were removed. */
  readonly meant: readonly string[];
  /** An update was built on this read. */
  readonly fresh: ObjectValue | undefined;
  /** The last reply is empty here unless it showed what was written. */
  readonly reply: ObjectValue;
}

/** Where edits go. */
export interface EditTarget {
  readonly client: () => ApiClient;
  readonly log: LoggedEdit[];
}

export function editJob(edit: ChildEdit, { client, log }: EditTarget, call: Call): ChildJob {
  const { kind } = edit;
  const remote = childRemote(kind, client);
  const remove = async (before: ObjectValue): Promise<void> => {
    await remote.delete(before, call);
    log.push({ kind, before });
  };
  if ("deleted" in edit)
    return { kind, child: edit.deleted, isDeletion: true, run: () => remove(edit.deleted) };

  let hasReply = false;
  let { current } = edit;
  async function run(write: ChildWrite): Promise<void> {
    if (current && !isUpdatable(write)) {
      await remove(current);
      current = undefined;
    }
    const changed = current ? write.changed : new Set(Object.keys(write.desired));
    const { change, seen } = watched(
      childChange({ ...write, current, changed }, () => (hasReply = true)),
    );
    const observed = await (current
      ? remote.update(change, current, call)
      : remote.create(change, call));
    const logged = { kind, before: current, write: seen() };
    const state = change.record(observed);
    const after = withAddressOf(kind, state, observed);
    log.push({ ...logged, after, state });
  }
  const canRepeat = (): boolean => !hasReply;
  return { kind, child: edit.planned, isDeletion: false, run: () => run(edit), canRepeat };
}

export function watched(change: Change): { change: Change; seen: () => SeenWrite } {
  let fresh: ObjectValue | undefined;
  let reply: ObjectValue = {};
  return {
    change: {
      ...change,
      desired(read) {
        fresh ??= read;
        return change.desired(read);
      },
      record: (object) => change.record((reply = object)),
    },
    seen: () => ({
      meant: [...Object.keys(change.authored), ...change.changed],
      fresh,
      reply: fresh && change.unmet({ ...fresh, ...reply }).length === 0 ? reply : {},
    }),
  };
}

/** A fixed part is a field, at any depth, that only create sends. */
function changesFixedPart(attribute: Attribute, desired?: Value, current?: Value): boolean {
  const fixed = (value?: Value): Part[] =>
    partsOf(attribute, value).filter((part) => isCreateOnly(part.attribute));
  const print = (part: Part): string => fingerprint(part.attribute.type, part.value, undefined);
  const held = fixed(current);
  return fixed(desired).some(
    (part) => !held.some((old) => old.attribute === part.attribute && print(old) === print(part)),
  );
}

/** Otherwise the child is deleted and made anew. */
export function isUpdatable({ kind, changed, desired, current }: ChildWrite): boolean {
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

function childChange(write: ChildWrite, onReply: () => void): Change {
  const { kind, authored, current, changed } = write;
  const attributes = childAttributes(kind);
  // A clone may give its children new ids, so none of the plan's computed values is trusted.
  const planned = mapRecord(write.planned, (value, name) =>
    own(attributes, name)?.mode === "computed" ? UNKNOWN : value,
  );
  const mismatches = (reply: ObjectValue): readonly Mismatch[] => {
    const observed = withDigests(attributes, reply);
    const state = settleState(attributes, planned, observed);
    const reviewed = { state, planned, authored, observed, prior: current };
    return reviewState(attributes, { ...reviewed, priorHistory: undefined }).mismatches;
  };
  const isStillThere = (name: string, observed: ObjectValue): boolean => {
    const type = own(attributes, name)?.type;
    const before = member(current, name) ?? null;
    if (!type || before === null || member(authored, name) !== undefined) return false;
    return (
      fingerprint(type, before, undefined) === fingerprint(type, member(observed, name), undefined)
    );
  };
  let replies: ObjectValue | undefined;
  return {
    planned,
    authored,
    changed,
    before: { state: current ?? {}, private: new Uint8Array() },
    desired: (fresh) => ({ ...(!current && writablePart(kind, fresh)), ...write.desired }),
    refreshed: (fresh) => fresh,
    record: (reply) => {
      onReply();
      replies = mergeReplies(attributes, replies, reply);
      return settleState(attributes, planned, replies);
    },
    disown: () => (replies = undefined),
    // The child's address in a draft is found anew by each read.
    foundAt: () => undefined,
    mismatches,
    unmet(observed) {
      const differing = mismatches(observed).map(({ path }) => String(path[0]));
      return [...changed].filter(
        (name) => differing.includes(name) || isStillThere(name, observed),
      );
    },
  };
}

/** What a write of a child sends so that it stays as it was read. */
export function writablePart(kind: TypedKind, fresh: ObjectValue | undefined): ObjectValue {
  const none = { authored: undefined, planned: undefined, prior: undefined, history: undefined };
  return desiredState(childAttributes(kind), { ...none, fresh });
}
