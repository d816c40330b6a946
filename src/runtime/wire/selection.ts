import { hasAttribute, isReturned } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { isZero } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { covers } from "../values/matching.js";
import { isObject, member, type ObjectValue, type Value } from "../values/value.js";
import { isSent } from "./encode.js";

// These functions choose the values of a desired object that a partial update sends.

export interface UpdateValues {
  readonly desired: Value | undefined;
  readonly authored: Value | undefined;
  readonly fresh: Value | undefined;
}

export function membersAt({ desired, authored, fresh }: UpdateValues, name: string): UpdateValues {
  return {
    desired: member(desired, name),
    authored: member(authored, name),
    fresh: member(fresh, name),
  };
}

function isSame({ type }: Attribute, one: Value | undefined, other: Value | undefined): boolean {
  return fingerprint(type, one, undefined) === fingerprint(type, other, undefined);
}

function isNeeded({ resend, lock, type }: Attribute): boolean {
  return (
    (resend ?? lock) === true || (type.kind === "object" && hasAttribute(type, (one) => !!one.lock))
  );
}

/**
 * The edits are what is configured or cleared in the top-level attributes that `isChanged`. With
 * `needed` they include what every update sends. A list is one value.
 */
export function edits(
  attributes: Attributes,
  versions: UpdateValues,
  isChanged: (name: string) => boolean,
  needed: boolean,
): ObjectValue {
  return mapRecord(attributes, (attribute, name) => {
    const inner = membersAt(versions, name);
    if (inner.desired === undefined || !(isChanged(name) || (needed && isNeeded(attribute)))) {
      return undefined;
    }
    const { type } = attribute;
    if (inner.authored === undefined && (attribute.resend || !isObject(inner.desired)))
      return inner.desired;
    if (type.kind === "object" && isObject(inner.desired)) {
      const isOurs = (key: string): boolean => {
        const [one, part] = [own(type.attributes, key), membersAt(inner, key)];
        if (!one || (one.mode === "computed" && !one.lock)) return false;
        return part.authored !== undefined || !isSame(one, part.desired, part.fresh);
      };
      return edits(type.attributes, inner, isOurs, needed);
    }
    // The server's own keys were only read.
    if (type.kind === "json" && !attribute.writeOnly) return inner.authored ?? inner.desired;
    if (type.kind !== "map" || !isObject(inner.authored) || !isObject(inner.desired))
      return inner.desired;
    const { authored } = inner;
    return pick(inner.desired, (key) => Object.hasOwn(authored, key));
  });
}

/** An update is to remove these fresh values if `desired` lacks them. */
export function removable(
  attributes: Attributes,
  { desired, authored, fresh }: UpdateValues,
): ObjectValue {
  return mapRecord(attributes, (attribute, name) => {
    const { type, variant, sensitive, masked, follows, readEncoding } = attribute;
    const inner = membersAt({ desired, authored, fresh }, name);
    if ((inner.fresh ?? null) === null || readEncoding) return undefined;
    if (inner.desired !== undefined) {
      return type.kind === "object" && inner.desired !== null
        ? removable(type.attributes, inner)
        : inner.fresh;
    }
    if (variant && type.kind === "object" && isObject(inner.fresh)) {
      const unseen = mapRecord(type.attributes, (one) =>
        one.returned === false && one.type.kind === "string" ? "" : undefined,
      );
      return { ...unseen, ...inner.fresh };
    }
    // Such values are left out on purpose, and not in order to remove them.
    return (sensitive ?? masked ?? follows) && !variant ? undefined : inner.fresh;
  });
}

/**
 * A desired value has moved if the server held it before an update which was not to change it, and
 * does not hold it after.
 */
export function moved(
  attributes: Attributes,
  versions: UpdateValues,
  after: Value | undefined,
  isChanged: (name: string) => boolean,
): ObjectValue {
  const siblings = Object.keys(attributes).filter(isChanged);
  return mapRecord(attributes, (attribute, name) => {
    const { type, mode, volatile, lock, follows = [] } = attribute;
    const [inner, now] = [membersAt(versions, name), member(after, name)] as const;
    const isWritten =
      isSent(attribute, "update") && isReturned(attribute, attributes) && mode !== "computed";
    if (!isWritten || volatile || lock || follows.some(isChanged)) return undefined;
    if ((inner.fresh ?? null) === null || inner.desired === undefined) return undefined;
    if (type.kind === "object" && isObject(inner.desired)) {
      const isEdited = (part: string): boolean => {
        const [one, { desired, fresh }] = [own(type.attributes, part), membersAt(inner, part)];
        return isChanged(name) && !!one && !isSame(one, desired, fresh);
      };
      const parts = moved(type.attributes, inner, now, isEdited);
      return Object.keys(parts).length > 0 ? parts : undefined;
    }
    if (isChanged(name) || mode === "carried" || isSame(attribute, inner.fresh, now))
      return undefined;
    if ((now ?? null) === null && isZero(type, inner.fresh, undefined)) return undefined;
    // What the server added to it is no loss.
    if (type.kind === "map" && covers(type, inner.fresh ?? null, now, undefined, true))
      return undefined;
    // A twin of an edited field shows that field's new value, and putting it back would undo the edit.
    const isTwin = siblings.some((other) => {
      const sibling = own(attributes, other);
      if (sibling?.type.kind !== type.kind || type.kind === "bool") return false;
      return (
        isSame(attribute, now, member(after, other)) &&
        isSame(attribute, inner.fresh, member(versions.fresh, other))
      );
    });
    return isTwin ? undefined : inner.desired;
  });
}

/** These attributes were to get a configured value or to be cleared, and did not change. */
export function ignoredByServer(
  attributes: Attributes,
  versions: UpdateValues,
  after: Value,
): string[] {
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const { desired, authored, fresh } = membersAt(versions, name);
    const { type, sensitive, masked } = attribute;
    if (fresh === undefined || sensitive || masked) return [];
    const isClear =
      isSame(attribute, desired, fresh) ||
      (isZero(type, desired, undefined) && isZero(type, fresh, undefined));
    const wasToChange =
      authored === undefined ? !isClear : !covers(type, authored, fresh, undefined);
    return wasToChange && isSame(attribute, fresh, member(after, name)) ? name : [];
  });
}
