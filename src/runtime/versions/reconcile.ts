import { comparedAttributes, ignoresExtras } from "../../definition/attribute-facts.js";
import type { Change } from "../lifecycle/remote.js";
import { enter } from "../values/equality.js";
import { fingerprint } from "../values/fingerprint.js";
import { matchElements } from "../values/matching.js";
import { at, unpaired } from "../values/pairing.js";
import { member, type ObjectValue } from "../values/value.js";
import type { ChildDeletion, ChildEdit, ChildWrite } from "./child-edit.js";
import { type Difference, explain, realMismatches } from "./difference.js";
import {
  childAttributes,
  childrenIn,
  type KindReader,
  kindValue,
  showChild,
  type TypedKind,
} from "./kinds.js";

/** A removed singleton that the API cannot delete is forgotten, and stays as it is. */
export function isForgotten({ name, type, operations }: TypedKind, change: Change): boolean {
  return type.kind !== "list" && !operations.delete && member(change.planned, name) === null;
}

/** What a nested parent's plan says of the kinds that it manages. */
export class ConfiguredKinds {
  /** By kind, the children that no plan has shown. They stay, and are kept out of the state. */
  readonly unshown = new Map<TypedKind, readonly ObjectValue[]>();
  /** The kinds are as they were last read, without those children. */
  held: ObjectValue = {};

  constructor(
    readonly kinds: readonly TypedKind[],
    private readonly change: Change,
    /** A plan has shown the deletion of each child that only these states have. */
    private readonly priors: readonly (ObjectValue | undefined)[],
  ) {}

  /** A child is known if the state or the plan has it. */
  known({ name }: TypedKind): ObjectValue[] {
    return [this.change.planned, ...this.priors].flatMap((state) =>
      childrenIn(member(state, name)),
    );
  }

  async read(read: KindReader, kinds = this.kinds): Promise<void> {
    const reads = kinds.map(async (kind) => {
      const children = without(kind, await read(kind, this.known(kind)), this.unshown.get(kind));
      return [kind.name, kindValue(kind, children)] as const;
    });
    this.held = { ...this.held, ...Object.fromEntries(await Promise.all(reads)) };
  }

  /** The children of the last read that neither the state nor the plan has are set aside. */
  spareUnshown(): void {
    for (const kind of this.kinds) {
      if (kind.type.kind !== "list" || ignoresExtras(kind.type)) continue;
      const held = childrenIn(member(this.held, kind.name));
      const unshown = [...this.priors, this.change.planned].reduce(
        (rest: ObjectValue[], state) => without(kind, rest, childrenIn(member(state, kind.name))),
        held,
      );
      if (unshown.length === 0) continue;
      this.unshown.set(kind, unshown);
      this.held = { ...this.held, [kind.name]: held.filter((one) => !unshown.includes(one)) };
    }
  }

  /** What makes the kinds, as they were last read, match the plan. */
  edits(): ChildEdit[] {
    return this.compare().flatMap(({ writes, deletions }) => [
      ...writes.filter(({ current, changed }) => !current || changed.size > 0),
      ...deletions,
    ]);
  }

  /** The kinds are compared with the plan as they were last read. Only what a read shows counts. */
  async differences(): Promise<Difference[]> {
    const mismatches = this.change.mismatches(this.held);
    const found = this.compare().map(async ({ kind, writes, deletions }) => {
      const depth = kind.type.kind === "list" ? 2 : 1;
      const own = mismatches.filter(({ path }) => path[0] === kind.name);
      const inChildren = await realMismatches(own.filter(({ path }) => path.length > depth));
      const isWhole = own.every(({ path }) => path.length > depth);
      // A child under a key that the server respelt is neither missing nor one too many.
      if (isWhole && inChildren.length === 0) return [];
      const wrong = writes.map(async (repair, index): Promise<Difference[]> => {
        const child = showChild(kind, repair.planned);
        if (!repair.current) return [{ kind, text: `${child} is missing.`, repair }];
        const first = inChildren.find(({ path }) => depth === 1 || path[1] === index);
        if (!first) return [];
        return [
          { kind, ...(await explain(child, { ...first, path: first.path.slice(depth) })), repair },
        ];
      });
      const left = deletions.map((repair) => ({
        kind,
        text: `${showChild(kind, repair.deleted)} is there, and the plan does not have it.`,
        repair,
      }));
      return [...(await Promise.all(wrong)).flat(), ...left];
    });
    return (await Promise.all(found)).flat();
  }

  /** Each kind has a write for every planned child, also one that changes nothing. */
  private compare(): { kind: TypedKind; writes: ChildWrite[]; deletions: ChildDeletion[] }[] {
    const { change, held } = this;
    const [wantedState, currentState] = [change.desired(held), change.refreshed(held)];
    return this.kinds
      .filter((kind) => !isForgotten(kind, change))
      .map((kind) => {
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
        const writes = planned.map((child, i) => ({
          ...toWrite(kind, child, desired[i] ?? {}, at(current, pairs[i])),
          authored: childrenIn(member(change.authored, name))[i] ?? {},
        }));
        const deletions = unpaired(pairs, current.length).map((i) => ({
          kind,
          deleted: current[i] ?? {},
        }));
        return { kind, writes, deletions };
      });
  }
}

/** Only the children that have no counterpart among `others` remain. */
function without(
  { type }: TypedKind,
  children: ObjectValue[],
  others: readonly ObjectValue[] = [],
): ObjectValue[] {
  if (type.kind !== "list" || others.length === 0) return children;
  const pairs = matchElements(type, others, children, { scope: undefined, reply: true });
  return unpaired(pairs, children.length).map((index) => children[index] ?? {});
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
    kind,
    planned,
    desired,
    current,
    changed: new Set(changed.map(([name, { versionOf }]) => versionOf ?? name)),
  };
}
