import { addressOf } from "../../definition/address.js";
import {
  hasAttribute,
  isAuthored,
  isReturned,
  isWritable,
} from "../../definition/attribute-facts.js";
import type { Attribute } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { formatImportId } from "../lifecycle/import-id.js";
import { toState } from "../lifecycle/refresh.js";
import { clearingValue } from "../lifecycle/removal.js";
import { withDigests } from "../values/digest.js";
import { isEmpty, isZero } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { textsIn } from "../values/parts.js";
import {
  isList,
  isObject,
  isScalar,
  member,
  type ObjectValue,
  type Value,
} from "../values/value.js";
import { type ChildWrite, isUpdatable, type LoggedEdit, writablePart } from "./child-edit.js";
import type { Difference } from "./difference.js";
import {
  childAttributes,
  childKey,
  hasGeneratedId,
  keyTexts,
  showChild,
  type TypedKind,
} from "./kinds.js";

/** A lineage puts a draft beside the version that it copies. */
export interface Lineage {
  readonly source: string;
  readonly draft: string;
  /** What the provider has done to the draft. */
  readonly log: readonly LoggedEdit[];
}

const UNASKED =
  "If the server sets such a field itself, the provider's spec needs computed: true for it.";

/**
 * Side effects are what happened to a draft's children beyond the provider's own edits. A server
 * may add or drop mentions of the children that were made or deleted for good, and nothing else.
 */
export class SideEffects {
  private readonly made: ReadonlySet<string>;
  private readonly gone: ReadonlySet<string>;

  constructor(private readonly lineage: Lineage) {
    const ends = new Map<string, { first: LoggedEdit; last: LoggedEdit; keys: string[] }>();
    for (const { kind, before, after } of lineage.log) {
      for (const edit of [
        { kind, before },
        { kind, after },
      ]) {
        const child = edit.before ?? edit.after;
        if (!child) continue;
        const id = JSON.stringify([kind.name, childKey(kind, child)]);
        ends.set(id, {
          first: ends.get(id)?.first ?? edit,
          last: edit,
          keys: keyTexts(kind, child),
        });
      }
    }
    const keysWhere = (side: "before" | "after"): Set<string> =>
      new Set(
        [...ends.values()].flatMap((one) => (one.first[side] && one.last[side] ? one.keys : [])),
      );
    this.made = keysWhere("after");
    this.gone = keysWhere("before");
  }

  in(kind: TypedKind, source: readonly ObjectValue[], draft: readonly ObjectValue[]): Difference[] {
    const { copied, written } = this.expected(kind, source);
    const address = addressOf(childAttributes(kind), kind.operations.read);
    const idOf = (child: ObjectValue): string | undefined => formatImportId(address, child);
    const rest = new Set(draft);
    // A child that was written has its id in this draft. A copied one may have been given another.
    const byId = takePairs(written, rest, idOf);
    const same = takePairs(copied, rest, (child) => signatureOf(kind, child));
    const byKey = takePairs([...byId.left, ...same.left], rest, (child) => childKey(kind, child));

    const changed = [...byId.pairs, ...byKey.pairs].flatMap(([expected, held]) => {
      const isWritten = written.includes(expected);
      const untouched = isWritten ? this.untouchedIn(kind, source, expected, held) : {};
      const wanted = { ...expected, ...untouched };
      // A listing may leave out what the read after a write showed.
      const isShown = (name: string): boolean =>
        !isWritten ||
        name in untouched ||
        [wanted, held].every((one) => member(one, name) !== undefined);
      const names = this.differing(kind, wanted, held).filter(isShown);
      if (names.length === 0) return [];
      const text = `${showChild(kind, held)} has another ${names.join(", ")}, which the plan did not change.`;
      return [{ kind, text, remedy: UNASKED, repair: restoring(kind, wanted, held, names) }];
    });
    const lost = byKey.left
      .filter((child) => written.includes(child) || !mentionsAny(kind, child, this.gone))
      .map((child) => ({
        kind,
        text: `${showChild(kind, child)} is missing.`,
        repair: restoring(kind, child, undefined, []),
      }));
    const added = [...rest]
      .filter((child) => kind.type.kind === "list" && !this.isCompanion(kind, child))
      .map((child) => ({
        kind,
        text: `${showChild(kind, child)} is there, and the plan does not have it.`,
        repair: kind.operations.delete && { kind, deleted: child },
      }));
    return [...changed, ...lost, ...added];
  }

  /** An updated child must get these values back from the source, since the update left them alone. */
  private untouchedIn(
    kind: TypedKind,
    source: readonly ObjectValue[],
    after: ObjectValue,
    held: ObjectValue,
  ): ObjectValue {
    const key = childKey(kind, after);
    const hasKey = (child: ObjectValue | undefined): boolean =>
      child !== undefined && key !== undefined && childKey(kind, child) === key;
    const edits = this.lineage.log.filter(
      (edit) => edit.kind.name === kind.name && (hasKey(edit.before) || hasKey(edit.after)),
    );
    const [original, twin] = source.filter(hasKey);
    if (!original || twin || !edits[0] || edits.some((edit) => !edit.before || !edit.after))
      return {};
    const moved = [...(edits[0].write?.meant ?? []), ...edits.flatMap((one) => this.movedBy(one))];
    const names = this.differing(kind, original, held).filter((name) => !moved.includes(name));
    return Object.fromEntries(names.map((name) => [name, member(original, name) ?? null]));
  }

  /** What changed before the write's own read, or after its reply, is somebody else's doing. */
  private movedBy({ kind, before = {}, after = {}, write }: LoggedEdit): string[] {
    const { fresh = before, reply, meant = [] } = write ?? {};
    const inReply = this.differing(kind, fresh, { ...after, ...reply });
    const follows = (name: string): boolean =>
      own(childAttributes(kind), name)?.follows?.some((one) => meant.includes(one)) ?? false;
    return this.differing(kind, fresh, after).filter(
      (one) => inReply.includes(one) || follows(one),
    );
  }

  /** The server made a companion for a new child. One that the provider deleted is never that. */
  private isCompanion(kind: TypedKind, child: ObjectValue): boolean {
    const isDeleted = keyTexts(kind, child).some((key) => this.gone.has(key));
    const isEdited = this.lineage.log.some((edit) => edit.kind.name === kind.name);
    return !isDeleted && !isEdited && mentionsAny(kind, child, this.made);
  }

  /** The source's children after the logged edits. */
  private expected(
    kind: TypedKind,
    source: readonly ObjectValue[],
  ): { copied: ObjectValue[]; written: ObjectValue[] } {
    const edits = this.lineage.log.filter((edit) => edit.kind.name === kind.name);
    const address = addressOf(childAttributes(kind), kind.operations.read);
    const written = new Map<string | undefined, ObjectValue>();
    const replaced: ObjectValue[] = [];
    for (const { before, after } of edits) {
      if (before && !written.delete(formatImportId(address, before))) replaced.push(before);
      if (after) written.set(formatImportId(address, after), after);
    }
    const copied = new Set(source);
    const content = (child: ObjectValue): string => signatureOf(kind, child);
    const key = (child: ObjectValue): string | undefined => childKey(kind, child);
    takePairs(takePairs(replaced, copied, content).left, copied, key);
    // A child that was lost and written again stands for the one that the source has.
    const again = edits.flatMap(({ before, after }) => (!before && after ? [after] : []));
    if (!hasGeneratedId(kind)) takePairs(again, copied, key);
    return { copied: [...copied], written: [...written.values()] };
  }

  private differing(kind: TypedKind, wanted: ObjectValue, held: ObjectValue): string[] {
    const { source, draft } = this.lineage;
    const [before, now] = [wanted, held].map((one) => withDigests(childAttributes(kind), one));
    return comparedIn(kind).flatMap(([name, { type }]) => {
      const [was, is] = [member(before, name), member(now, name)] as const;
      if (isPlaceOf(was, source) && isPlaceOf(is, draft)) return [];
      const print = (value: Value | undefined): string => {
        const rest = this.withoutMentions(value ?? null);
        const isNothing = isEmpty(type, rest, undefined) || isZero(type, rest, undefined);
        return isNothing ? "" : fingerprint(type, rest, undefined);
      };
      return print(was) === print(is) ? [] : [name];
    });
  }

  private withoutMentions(value: Value): Value {
    const isMention = (one: Value): boolean =>
      typeof one === "string" && (this.made.has(one) || this.gone.has(one));
    if (isList(value)) {
      const isAbout = (one: Value): boolean =>
        isMention(one) || (isObject(one) && Object.values(one).some(isMention));
      return value.filter((one) => !isAbout(one)).map((one) => this.withoutMentions(one));
    }
    if (isObject(value))
      return mapRecord(value, (one, key) =>
        isMention(key) ? undefined : this.withoutMentions(one),
      );
    return isMention(value) ? null : value;
  }
}

/** Two children have one signature if they are equal in all that a clone must keep. */
export function signatureOf(kind: TypedKind, child: ObjectValue): string {
  const values = withDigests(childAttributes(kind), child);
  const prints = comparedIn(kind).map(([name, { type }]) => {
    const value = member(values, name);
    return isEmpty(type, value, undefined) ? "" : fingerprint(type, value, undefined);
  });
  return prints.join();
}

/** Such a value is a path that leads through the version which holds the child. */
function isPlaceOf(value: Value | undefined, version: string): boolean {
  return (
    isScalar(value) &&
    String(value)
      .split(/[/;=?&]/)
      .includes(version) &&
    String(value) !== version
  );
}

/** What a clone must keep: all that can be written and read, but the server's bookkeeping. */
function comparedIn(kind: TypedKind): [string, Attribute][] {
  const attributes = childAttributes(kind);
  const isStamp = ({ type }: Attribute): boolean =>
    type.normalize?.some((rule) => rule.kind === "plain" && rule.name === "timestamp") ?? false;
  return Object.entries(attributes).filter(
    ([, one]) =>
      isAuthored(one) && isReturned(one, attributes) && !one.volatile && !one.lock && !isStamp(one),
  );
}

function mentionsAny(
  { at = {} }: TypedKind,
  child: ObjectValue,
  keys: ReadonlySet<string>,
): boolean {
  const ownPart = mapRecord(child, (value, name) => (name in at ? undefined : value));
  return textsIn(ownPart).some((text) => keys.has(text));
}

/** Each wanted child is paired with one of `rest` that has the same label, which leaves `rest`. */
function takePairs(
  wanted: readonly ObjectValue[],
  rest: Set<ObjectValue>,
  labelOf: (child: ObjectValue) => string | undefined,
): { pairs: [ObjectValue, ObjectValue][]; left: ObjectValue[] } {
  const free = new Map<string | undefined, ObjectValue[]>();
  for (const child of wanted.length > 0 ? rest : []) {
    const text = labelOf(child);
    if (text !== undefined) free.set(text, [...(free.get(text) ?? []), child]);
  }
  const pairs: [ObjectValue, ObjectValue][] = [];
  const left = wanted.filter((child) => {
    const other = free.get(labelOf(child))?.shift();
    if (other && rest.delete(other)) pairs.push([child, other]);
    return !other;
  });
  return { pairs, left };
}

/** No write puts a child back if that would lose what no read shows. */
function restoring(
  kind: TypedKind,
  wanted: ObjectValue,
  current: ObjectValue | undefined,
  names: readonly string[],
): ChildWrite | undefined {
  const attributes = childAttributes(kind);
  const type = { kind: "object", attributes } as const;
  const authored = mapRecord(writablePart(kind, wanted), (value, name) => {
    const attribute = own(attributes, name);
    return attribute && isWritable(attribute) ? value : undefined;
  });
  const cleared = mapRecord(attributes, (one, name) =>
    names.includes(name) && !(name in authored) ? clearingValue(one, undefined) : undefined,
  );
  const planned = toState(type, withDigests(attributes, wanted)) as ObjectValue;
  const desired = { ...authored, ...cleared };
  const write = { kind, planned, desired, authored, current, changed: new Set(names) };
  if (current && isUpdatable(write)) return write;
  const isUnreadable = (one: Attribute): boolean =>
    isWritable(one) && (one.sensitive === true || one.returned === false);
  return hasAttribute(type, isUnreadable) || hasGeneratedId(kind) ? undefined : write;
}
