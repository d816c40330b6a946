import {
  nestedAttributes,
  visibleAttributes,
  innermost,
} from "../../definition/attribute-facts.js";
import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import type { AttributeRecord, AttributeRecords } from "../compatibility/record.js";
import { hasWord, isSameName, isSimilarName, wordsOf } from "./words.js";

/** A candidate is one of our attributes, which an old one may be. */
export interface Candidate {
  readonly name: string;
  readonly attribute: Attribute;
  /** The candidate is a member of this object, out of which it would be lifted. */
  readonly outer?: Candidate;
}

export interface AttributeMatch extends Candidate {
  readonly oldName: string;
  readonly old: AttributeRecord;
  readonly doubt?: string | undefined;
}

type Old = Pick<AttributeMatch, "oldName" | "old">;
type Test = (old: Old, ours: Candidate, siblings: AttributeRecords) => boolean;

/** The generator makes these from another attribute, so they have no name of their own. */
function isDerived({ insteadOf, versionOf, digestOf, importId }: Attribute): boolean {
  return (insteadOf ?? versionOf ?? digestOf ?? importId) !== undefined;
}

function candidatesIn(attributes: Attributes, outer?: Candidate): Candidate[] {
  return visibleAttributes(attributes)
    .filter(([, one]) => !isDerived(one))
    .map(([name, attribute]) => ({ name, attribute, outer }));
}

/** Scalars convert, lists and sets are alike, and an object may be a collection of one. */
export function isConvertible({ type: old }: AttributeRecord, type: Type): boolean {
  const outline = (one: Type): string => {
    if ("element" in one)
      return `${one.kind === "list" && one.identity?.as !== "map" ? "list" : "map"}(${outline(one.element)})`;
    return one.kind === "object" ? "object" : "scalar";
  };
  const theirs = old.replaceAll("set", "list").replace(/string|number|bool/, "scalar");
  return theirs === outline(type) || (theirs === "list(object)" && type.kind === "object");
}

const encodedNames = (name: string): string[] => [
  `binary_${name}`,
  `${name}_base64`,
  `${name}_b64`,
];

/** The result is the share of an old object's members that ours has by name. */
function sharedMembers({ old }: Old, { attribute }: Candidate): number {
  const ours = Object.keys(nestedAttributes(attribute.type));
  const shared = [...old.attributes.keys()].filter((name) =>
    ours.some((one) => isSameName(one, name)),
  );
  return shared.length / Math.max(old.attributes.size, 2);
}

/** Each pass pairs what the earlier ones left, where it finds exactly one counterpart. */
const PASSES: readonly { readonly test: Test; readonly doubt?: string; readonly lifts?: true }[] = [
  {
    test: ({ oldName }, { name, attribute }) =>
      innermost(attribute.type).hints?.format === "byte" && encodedNames(name).includes(oldName),
    doubt: "both hold base64",
  },
  {
    test: ({ oldName }, { attribute: { readEncoding, readFrom } }, siblings) =>
      readEncoding !== undefined &&
      readFrom?.join() === oldName &&
      encodedNames(oldName).some((one) => siblings.has(one)),
    doubt: "both hold the decoded text",
  },
  { test: ({ oldName }, { name }) => oldName === name },
  {
    test: ({ oldName }, { name, attribute }) =>
      [name, attribute.wire || name].some((one) => isSameName(one, oldName)),
  },
  { test: ({ oldName }, { name }) => isSimilarName(name, oldName), doubt: "the names are alike" },
  { test: (old, ours) => sharedMembers(old, ours) > 0.5, doubt: "their members are alike" },
  { test: ({ oldName }, { name }) => isSameName(name, oldName), lifts: true },
  {
    test: ({ oldName }, { name }) => isSimilarName(name, oldName),
    doubt: "the names are alike",
    lifts: true,
  },
  {
    test: ({ oldName, old }, { name, attribute: { wire, description = "" } }) =>
      wire === false &&
      old.mode !== "computed" &&
      old.type !== "bool" &&
      wordsOf(oldName).every((word) => hasWord(wordsOf(`${name} ${description}`), word)),
    doubt: "the parameter's name or description has its words",
  },
];

/** Only a resource's own attributes can be lifted from a nested object. */
export function matchAttributes(
  old: AttributeRecords,
  ours: Attributes,
  isTop: boolean,
): AttributeMatch[] {
  const matches: AttributeMatch[] = [];
  const own = candidatesIn(ours);
  const members = own
    .filter(({ attribute }) => isTop && attribute.type.kind === "object" && !attribute.variant)
    .flatMap((outer) => candidatesIn(nestedAttributes(outer.attribute.type), outer));
  const isFree = ({ name, outer }: Candidate): boolean =>
    !matches.some(
      (one) =>
        (one.name === name && one.outer === outer) || (!one.outer && one.name === outer?.name),
    );

  for (const { test, doubt, lifts } of PASSES) {
    for (const [oldName, record] of old) {
      const isOwnId = isTop && oldName === "id" && ours.id !== undefined;
      if (isOwnId || matches.some((one) => one.oldName === oldName)) continue;
      const theirs = { oldName, old: record };
      const [found, ...others] = (lifts ? members : own).filter(
        (one) => isFree(one) && isConvertible(record, one.attribute.type) && test(theirs, one, old),
      );
      if (found && others.length === 0) matches.push({ ...found, ...theirs, doubt });
    }
  }
  return matches;
}
