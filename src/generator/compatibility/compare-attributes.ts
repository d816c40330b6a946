import { areExclusive, RELATIONS } from "../../definition/relations.js";
import { Decimal } from "../../runtime/values/index.js";
import {
  type AttributeRecord,
  type AttributeRecords,
  type Bound,
  type ChangeKind,
  type Details,
  type Flag,
  LOWER_BOUNDS,
  UPPER_BOUNDS,
} from "./record.js";

export interface AttributeChange {
  readonly kind: ChangeKind;
  readonly attribute: string;
  readonly what: string;
}

type ChangeNote = readonly [ChangeKind, what: string];

/** The attributes around a level may already say that it replaces, or is sensitive. */
interface Enclosing {
  readonly prefix: string;
  /** One of them replaces, so a flag further down adds nothing. Likewise for `sensitive`. */
  readonly replaces: boolean;
  readonly sensitive: boolean;
}

const TOP: Enclosing = { prefix: "", replaces: false, sensitive: false };

/** The successor holds today what `name` held, if any attribute does. */
export function successorOf(name: string, after: AttributeRecords): string | undefined {
  if (after.has(name)) return name;
  return [...after].find(([, { details }]) => details.renamedFrom?.includes(name))?.[0];
}

/** Only what can break a configuration or a state counts, and it is not repeated for what lies below. */
export function compareAttributes(
  before: AttributeRecords,
  after: AttributeRecords,
  around: Enclosing = TOP,
): AttributeChange[] {
  const added = new Map(after);
  const kept = [...before].flatMap(([name, old]): AttributeChange[] => {
    const attribute = around.prefix + name;
    const successor = successorOf(name, after) ?? name;
    const now = after.get(successor);
    if (!now) return [{ kind: "gone", attribute, what: "is gone" }];
    added.delete(successor);
    const renamed: AttributeChange = { kind: "renamed", attribute, what: `is now ${successor}` };
    return [...(successor === name ? [] : [renamed]), ...comparePair(attribute, old, now, around)];
  });
  const wasUnion = [...before.values()].some(({ flags }) => flags.includes("variant"));
  const demanded = [...added].flatMap(([name, { mode, flags }]): AttributeChange[] => {
    const isChoice = !wasUnion && flags.includes("variant");
    if (mode !== "required" && !isChoice) return [];
    const what = isChoice ? "is new, and it or another variant is required" : "is new and required";
    return [{ kind: "required", attribute: around.prefix + name, what }];
  });
  const formerName = (name: string): string =>
    [...before.keys()].find((old) => successorOf(old, after) === name) ?? name;
  const related = stricterRelations(before, after, formerName, around);
  return [...kept, ...demanded, ...related];
}

function comparePair(
  attribute: string,
  old: AttributeRecord,
  now: AttributeRecord,
  around: Enclosing,
): AttributeChange[] {
  const findings = [...typeChange(old, now), ...modeChange(old, now)];
  const gains = (flag: Flag): boolean => now.flags.includes(flag) && !old.flags.includes(flag);
  if (old.mode !== "computed" && now.mode !== "computed") {
    if (gains("unsupported"))
      findings.push(["read-only", "is not supported, and can only be empty"]);
    if (gains("block")) findings.push(["syntax", "is now written as a block"]);
    if (old.flags.includes("block") && !now.flags.includes("block")) {
      findings.push(["syntax", "is no longer written as a block"]);
    }
    if (!around.replaces && !old.flags.includes("replaces")) {
      if (gains("replaces")) findings.push(["replaces", "now replaces the resource on a change"]);
      else if (gains("fixed")) findings.push(["replaces", "now replaces the resource if chosen"]);
    }
    if (findings.every(([kind]) => kind !== "type")) {
      findings.push(...stricter(old.details, now.details));
    }
  }
  if (gains("write-only")) findings.push(["hidden", "is now write-only, and leaves the state"]);
  else if (gains("sensitive") && !around.sensitive && !now.flags.includes("write-only")) {
    findings.push(["hidden", "is now sensitive, so an output of it must be too"]);
  }
  if (old.details.default !== undefined && old.details.default !== now.details.default) {
    const today = now.details.default ?? "nothing";
    findings.push(["default", `defaulted to ${old.details.default}, and now to ${today}`]);
  }

  const changes = findings.map(([kind, what]) => ({ kind, attribute, what }));
  if (!old.type.includes("object") || !now.type.includes("object")) return changes;
  const either = (flag: Flag): boolean => old.flags.includes(flag) || now.flags.includes(flag);
  const below = compareAttributes(old.attributes, now.attributes, {
    prefix: `${attribute}.`,
    replaces: around.replaces || either("replaces"),
    sensitive: around.sensitive || either("sensitive"),
  });
  // Nobody has set what was computed, and nobody can set what is now.
  const isInputOnly = ({ kind }: AttributeChange): boolean =>
    kind === "required" || kind === "read-only";
  const isComputed = old.mode === "computed" || now.mode === "computed";
  return [...changes, ...below.filter((change) => !isComputed || !isInputOnly(change))];
}

/** To the engines an integer is a number, and JSON is a string. */
function typeChange(old: AttributeRecord, now: AttributeRecord): ChangeNote[] {
  if (old.type === now.type) return [];
  const plain = (type: string): string =>
    type.replace("integer", "number").replace("json", "string");
  const what = `was ${old.type}, and is now ${now.type}`;
  if (plain(old.type) !== plain(now.type)) return [["type", what]];
  const isNarrower = plain(old.type) === old.type && old.mode !== "computed";
  return isNarrower ? [["stricter", what]] : [];
}

function modeChange(old: AttributeRecord, now: AttributeRecord): ChangeNote[] {
  if (old.mode === now.mode || now.mode === "optional") return [];
  if (now.mode === "required") return [["required", "is now required"]];
  return [["read-only", "can no longer be set"]];
}

function stricter(old: Details, now: Details): ChangeNote[] {
  const bounds = [
    ...LOWER_BOUNDS.filter((key) => hasMoved(old[key], now[key], 1)),
    ...UPPER_BOUNDS.filter((key) => hasMoved(old[key], now[key], -1)),
  ];
  const found = bounds.map((key) => `now has ${key} ${String(now[key])}`);
  if (now.pattern !== undefined && now.pattern !== old.pattern) {
    found.push(`must now match ${JSON.stringify(now.pattern)}`);
  }
  if (now.enum) {
    const allowed = new Set(now.enum);
    const lost = old.enum?.filter((value) => !allowed.has(value));
    if (!lost) found.push(`now takes only ${listed(now.enum)}`);
    else if (lost.length > 0) found.push(`no longer takes ${listed(lost)}`);
  }
  return found.map((what) => ["stricter", what]);
}

/** A new bound counts as moved. */
function hasMoved(old: Details[Bound], now: Details[Bound], direction: 1 | -1): boolean {
  if (now === undefined || old === undefined) return now !== undefined;
  return Math.sign(Decimal.from(now).compare(Decimal.from(old))) === direction;
}

function listed(values: readonly (string | number)[]): string {
  return values.map((value) => JSON.stringify(value)).join(", ");
}

/**
 * A rule among siblings is stricter if a valid configuration of `before` can break it.
 * @param formerName It gives what `before` calls an attribute of `after`.
 */
function stricterRelations(
  before: AttributeRecords,
  after: AttributeRecords,
  formerName: (name: string) => string,
  { prefix }: Enclosing,
): AttributeChange[] {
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
    const [conflicts = [], needs = [], exactly, atLeast] = RELATIONS.map((key) =>
      details[key]?.map(formerName),
    );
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
    ].map((what): AttributeChange => ({ kind: "stricter", attribute: prefix + name, what }));
  });
}
