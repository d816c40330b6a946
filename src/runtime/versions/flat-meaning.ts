import type { Call } from "../base/errors.js";
import { differenceError } from "./check.js";
import { type ChildWrite, isUpdatable } from "./child-edit.js";
import { type Family, kindsIn, nameOf } from "./components.js";
import { type Difference, explain, type Meaning, realMismatches } from "./difference.js";
import type { WrittenChild } from "./flat-draft.js";
import type { Release } from "./go-live.js";
import { childKey, hasGeneratedId, type KindReader, showChild } from "./kinds.js";
import { addressIn, findIn, parseAll } from "./removals.js";
import { SideEffects } from "./side-effects.js";

/**
 * A flat child that this apply wrote must be as its plan says. The plan had no change for any
 * other, so those are right if they are as in the source.
 */
export async function flatMeaning(family: Family, components: readonly string[]): Promise<Meaning> {
  const revisions = parseAll(family, components);
  const written = (): WrittenChild[] => [...family.parent.draft.written.values()];
  return {
    kinds: await kindsIn(family),
    known: (kind) =>
      revisions.filter(({ resource }) => resource === kind.name).map((one) => addressIn(kind, one)),
    async unmet(read) {
      const names = new Set(written().map(({ kind }) => kind.name));
      const found = [...names].map((name) =>
        unmetIn(
          written().filter(({ kind }) => kind.name === name),
          read,
        ),
      );
      return (await Promise.all(found)).flat();
    },
  };
}

/**
 * The apply stops if a version that went live after the plan has changed a component which this
 * apply did not write. Only that child's own plan could tell whether it is still as configured.
 */
export async function expectComponentsAsPlanned(
  family: Family,
  components: readonly string[],
  { planned, release }: { planned: string | undefined; release: Release },
  call: Call,
): Promise<void> {
  const { source, version } = release;
  if (planned === undefined || planned === source) return;
  const effects = new SideEffects({ source: planned, draft: source, log: [] });
  const untouched = parseAll(family, components).filter((one) => one.version !== version);
  const found = untouched.map(async (revision) => {
    const before = await findIn(family, revision, planned, call);
    const after = before && (await findIn(family, revision, source, call));
    return before ? effects.in(before.kind, [before.child], after ? [after.child] : []) : [];
  });
  const differences = (await Promise.all(found)).flat().map(({ kind, text }) => ({ kind, text }));
  if (differences.length === 0) return;
  const lead = `Version ${source} went live after the plan had read version ${planned}, so nothing was activated. Plan again, with a refresh.`;
  throw differenceError("Another version went live", lead, differences, "none");
}

/** The children are of one kind. */
async function unmetIn(children: readonly WrittenChild[], read: KindReader): Promise<Difference[]> {
  const kind = children[0]?.kind;
  if (!kind) return [];
  // Each is read by itself, as a refresh would read it.
  const held = await read(
    { ...kind, list: undefined },
    children.map(({ at }) => at),
  );
  const byId = new Map(held.map((one) => [nameOf(kind, one).importId, one]));
  const byKey = new Map(held.map((one) => [childKey(kind, one), one]));
  const found = children.map(async ({ at, change }): Promise<Difference[]> => {
    const child = showChild(kind, at);
    const current = byId.get(nameOf(kind, at).importId) ?? byKey.get(childKey(kind, at));
    const mismatches = current ? await realMismatches(change.mismatches(current)) : [];
    const [first] = mismatches;
    if (current && !first) return [];
    const repair: ChildWrite = {
      kind,
      planned: change.planned,
      desired: { ...change.desired(current), ...kind.at },
      authored: change.authored,
      current,
      changed: new Set(mismatches.map(({ path }) => String(path[0]))),
    };
    // The engine has stored its id, so a child that would get another cannot be made anew.
    const keepsId = (current !== undefined && isUpdatable(repair)) || !hasGeneratedId(kind);
    const told = first ? await explain(child, first) : { text: `${child} is missing.` };
    return [{ kind, ...told, repair: keepsId ? repair : undefined }];
  });
  return (await Promise.all(found)).flat();
}
