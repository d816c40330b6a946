import { placeholdersIn } from "../../definition/address.js";
import { isWritable } from "../../definition/attribute-facts.js";
import type { Type } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { REFERENCE_ENDING } from "../../definition/words.js";
import type { HclValue } from "../samples/hcl.js";

// A server would refuse an invented value for these, so an example has a variable there.

const FREE_TEXT =
  /^value$|(^|_)(name|username|login|slug|title|label|description|summary|comment|notes?|body|message|text|tags?|labels)$/;

/** The substance of an object may all lie in an optional one, whose members depend on each other. */
export function substanceOf({ attributes }: ResourceDefinition): string[] {
  const { mode, type, block } = own(attributes, "spec") ?? {};
  if (mode !== "optional" || block || type?.kind !== "object" || type.hints?.requested) return [];
  return Object.values(type.attributes).filter(isWritable).length > 3 ? ["spec"] : [];
}

/** These attributes pick an object that must exist already: a parent, or the other end of a link. */
export function foreignKeys({ attributes, operations }: ResourceDefinition): string[] {
  const { create, update, read } = operations;
  const isAtItem = (create ?? update ?? read).path === read.path && read.path.endsWith("}");
  const hasContent = Object.values(attributes).some((one) => isWritable(one) && one.wire !== false);
  const ownKey = isAtItem && hasContent ? placeholdersIn(read.path).at(-1) : undefined;
  return placeholdersIn((create ?? update ?? read).path).filter(
    (name) => name !== ownKey && own(attributes, name)?.mode === "required",
  );
}

/** Nobody can invent another object's id, or a word where not any text will do. */
export function isUnknowable(name: string, type: Type, value: HclValue): boolean {
  if (type.kind !== "string" && type.kind !== "number") return false;
  if (type.enum) return false;
  if (REFERENCE_ENDING.test(name)) return true;
  const isFree = FREE_TEXT.test(name) || (type.kind === "string" && type.pattern !== undefined);
  return !isFree && typeof value === "string" && /^example\d*$/.test(value);
}
