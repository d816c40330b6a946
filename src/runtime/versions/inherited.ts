import type { ObjectValue } from "../values/value.js";
import { readingOnce, sideEffectsIn } from "./check.js";
import type { LoggedEdit } from "./child-edit.js";
import type { Base, Difference, Meaning } from "./difference.js";
import { childKey, isListed, type KindReader, type TypedKind } from "./kinds.js";

// Others can edit a draft in review, and often a staged version. What the configuration does not
// manage in those must still be as in the live version.

/** A view has a version, and the way to read it. */
export interface VersionView {
  readonly version: string;
  readonly read: KindReader;
}

/** @param own These kinds are managed, or were at some time since `live`. */
export async function baseOf(
  { kinds, known }: Pick<Meaning, "kinds" | "known">,
  own: readonly TypedKind[],
  live: VersionView,
  later: VersionView,
): Promise<Base> {
  const read = readingOnce(live.read);
  const others = kinds.filter((kind) => !own.includes(kind));
  const logs = (others.length > 0 ? own : []).map(async (kind): Promise<LoggedEdit[]> => {
    const children = isListed(kind) ? [] : known(kind);
    const [before, after] = await Promise.all([read(kind, children), later.read(kind, children)]);
    const only = (these: ObjectValue[], those: ObjectValue[]): ObjectValue[] => {
      const keys = new Set(those.map((child) => childKey(kind, child)));
      return these.filter((child) => !keys.has(childKey(kind, child)));
    };
    return [
      ...only(before, after).map((child) => ({ kind, before: child })),
      ...only(after, before).map((child) => ({ kind, after: child })),
    ];
  });
  return { version: live.version, read, kinds: others, log: (await Promise.all(logs)).flat() };
}

/** The result says how a later version differs from its base, beyond the provider's `edits` of it. */
export function departuresFrom(
  base: Base,
  later: VersionView,
  edits: readonly LoggedEdit[] = [],
): Promise<Difference[]> {
  const lineage = { source: base.version, draft: later.version, log: [...base.log, ...edits] };
  return sideEffectsIn(base.kinds, () => [], lineage, { source: base.read, draft: later.read });
}
