import { own } from "./records.js";

/** Each names siblings. The two lists that end in `OneOf` hold the attribute itself too. */
export const RELATIONS = ["conflictsWith", "requiredWith", "exactlyOneOf", "atLeastOneOf"] as const;
export type Relation = (typeof RELATIONS)[number];
type RelationsByName = Readonly<Record<string, Relations>>;
export type Relations = Readonly<Partial<Record<Relation, readonly string[]>>>;

/** Exclusive siblings cannot both be set, whichever of the object's attributes says so. */
export function areExclusive(attributes: RelationsByName, one: string, other: string): boolean {
  const says = (name: string, about: string): boolean =>
    own(attributes, name)?.conflictsWith?.includes(about) ?? false;
  const sharesGroup = ({ exactlyOneOf = [] }: Relations): boolean =>
    exactlyOneOf.includes(one) && exactlyOneOf.includes(other);
  if (one === other) return false;
  return says(one, other) || says(other, one) || Object.values(attributes).some(sharesGroup);
}

/**
 * The chosen attributes may be set together. The choice keeps `fixed`, and as many of `wanted` as it
 * can, earlier ones first. What they need is added if it is `available`.
 */
export function compatibleNames(
  attributes: RelationsByName,
  { fixed, wanted, available }: Record<"fixed" | "wanted" | "available", readonly string[]>,
): Set<string> {
  const all = Object.values(attributes);
  if (!all.some((one) => RELATIONS.some((key) => one[key]))) return new Set([...fixed, ...wanted]);
  const chosen = new Set(fixed);
  const add = (name: string): boolean => {
    const needed = new Set([name]);
    for (const each of needed) {
      for (const other of own(attributes, each)?.requiredWith ?? []) needed.add(other);
    }
    const fits = (each: string): boolean =>
      chosen.has(each) ||
      (available.includes(each) &&
        ![...chosen, ...needed].some((other) => areExclusive(attributes, each, other)));
    if (![...needed].every(fits)) return false;
    for (const each of needed) chosen.add(each);
    return true;
  };
  for (const name of [...fixed, ...wanted]) add(name);
  for (const group of all.flatMap((one) => [one.exactlyOneOf ?? [], one.atLeastOneOf ?? []])) {
    if (!group.some((name) => chosen.has(name))) group.some(add);
  }
  return chosen;
}
