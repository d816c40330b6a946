import type { AttributeRecords } from "./record.js";
import { RELATIONS, areExclusive } from "../../definition/relations.js";

type RelationNote = readonly [attribute: string, what: string];

/**
 * A rule among siblings is stricter if a valid configuration of `before` can break it.
 * @param formerName It gives what `before` calls an attribute of `after`.
 */
export function stricterRelations(
  before: AttributeRecords,
  after: AttributeRecords,
  formerName: (name: string) => string,
): RelationNote[] {
  const relations = Object.fromEntries([...before].map(([name, { details }]) => [name, details]));
  const modeOf = (name: string): string => before.get(name)?.mode ?? "computed";
  const couldBeSet = (name: string): boolean => modeOf(name) !== "computed";
  const wereExclusive = (one: string, other: string): boolean =>
    !couldBeSet(one) || !couldBeSet(other) || areExclusive(relations, one, other);
  const wasNeeded = (group: readonly string[]): boolean =>
    group.some((name) => modeOf(name) === "required") ||
    Object.values(relations)
      .flatMap(({ exactlyOneOf, atLeastOneOf }) => [exactlyOneOf, atLeastOneOf])
      .some((earlier) => earlier?.every((name) => group.includes(name)));

  return [...after].flatMap(([today, { details }]) => {
    if (!RELATIONS.some((key) => details[key])) return [];
    const name = formerName(today);
    const [conflicts = [], needs = [], exactly, atLeast] = [
      details.conflictsWith,
      details.requiredWith,
      details.exactlyOneOf,
      details.atLeastOneOf,
    ].map((names) => names?.map(formerName));
    const wasRequiredWith = (other: string): boolean =>
      !couldBeSet(name) ||
      modeOf(other) === "required" ||
      before.get(name)?.details.requiredWith?.includes(other) === true;
    const isExactAsBefore = (group: readonly string[]): boolean =>
      wasNeeded(group) &&
      group.every((one, at) => group.slice(at + 1).every((other) => wereExclusive(one, other)));
    return [
      ...conflicts
        .filter((other) => !wereExclusive(name, other))
        .map((other) => `now conflicts with ${other}`),
      ...needs.filter((other) => !wasRequiredWith(other)).map((other) => `now needs ${other}`),
      ...(exactly && !isExactAsBefore(exactly)
        ? [`now needs exactly one of ${exactly.join(", ")}`]
        : []),
      ...(atLeast && !wasNeeded(atLeast)
        ? [`now needs at least one of ${atLeast.join(", ")}`]
        : []),
    ].map((what): RelationNote => [name, what]);
  });
}
