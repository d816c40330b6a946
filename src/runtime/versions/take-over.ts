import { isWritable } from "../../definition/attribute-facts.js";
import type { Call } from "../base/errors.js";
import type { Change } from "../lifecycle/remote.js";
import { defaultValue } from "../lifecycle/removal.js";
import { isZero } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { covers } from "../values/matching.js";
import { member, type ObjectValue } from "../values/value.js";
import { nameOf } from "./components.js";
import type { Counterparts } from "./counterpart.js";
import type { OpenDraft } from "./draft.js";
import { childAttributes, readChild, type TypedKind } from "./kinds.js";
import type { Parent } from "./parents.js";
import { formatName } from "./revision.js";

interface NewChild {
  readonly kind: TypedKind;
  readonly counterparts: Counterparts;
  readonly parent: Parent;
  readonly draft: OpenDraft;
}

/**
 * The draft's child of this key may be the provider's own although no state has it: the engine has
 * deleted it, in this draft or in one that never went live. Any other must be imported.
 */
export async function findLeftChild(
  { kind, counterparts, parent, draft }: NewChild,
  planned: ObjectValue,
  call: Call,
): Promise<ObjectValue | undefined> {
  const leaving = parent.draft.postponed;
  const { unfinished } = draft.history;
  if (!kind.operations.create || leaving.length + unfinished.length === 0) return undefined;
  const childrenIn = async (version: string): Promise<ObjectValue[]> => {
    const isAddressed = nameOf(kind, planned).importId !== "";
    const places = isAddressed ? [planned] : await counterparts.named(planned, version, call);
    const reads = places.map((at) => readChild(kind, parent.api.clientAt(version), at, call));
    return (await Promise.all(reads)).filter((one) => one !== null);
  };
  const name = (child: ObjectValue): string => formatName(nameOf(kind, child));
  const drafted = await childrenIn(draft.release.version);
  const held = drafted.find((one) => !parent.draft.written.has(name(one)));
  if (!held || leaving.includes(name(held))) return held;

  const type = { kind: "object", attributes: childAttributes(kind) } as const;
  const content = (child: ObjectValue): string => fingerprint(type, child, undefined);
  for (const { number, marker } of unfinished) {
    const before = marker ? await childrenIn(marker.source) : [];
    if (before.length === 0) continue;
    const after = (await childrenIn(number)).filter(
      (one) => !marker?.postponed?.includes(name(one)),
    );
    if (before.some((one) => !after.map(content).includes(content(one)))) return held;
  }
  return undefined;
}

/** A child that is there can become the planned one if an update is enough for that. */
export function canBecome(kind: TypedKind, held: ObjectValue, { authored }: Change): boolean {
  if (!kind.operations.delete) return true;
  return Object.entries(childAttributes(kind)).every(([name, { type, forceNew, wire }]) => {
    const wanted = member(authored, name);
    if (!forceNew || wire === false || wanted === undefined) return true;
    return covers(type, wanted, member(held, name), undefined);
  });
}

/** A leftover is a value that the new child's configuration lacks, and that a create would not give. */
export function hasLeftovers(kind: TypedKind, held: ObjectValue, { authored }: Change): boolean {
  if (!kind.operations.delete) return false;
  return Object.entries(childAttributes(kind)).some(([name, attribute]) => {
    const { type } = attribute;
    const value = member(held, name) ?? null;
    if (!isWritable(attribute) || name in authored || value === null) return false;
    const usual = defaultValue(attribute);
    return usual === undefined
      ? !isZero(type, value, undefined)
      : !covers(type, usual, value, undefined);
  });
}
