import type { Attribute, ScalarType, Type } from "../../../definition/attribute.js";
import { mapRecord } from "../../../definition/records.js";
import { defined } from "../schema/index.js";
import type { AddedAttribute } from "./options.js";

/** The error points at the key at `path` below the entry at hand. */
export type Refuse = (problem: string, ...path: string[]) => never;

/** An added attribute is in no request and no reply. */
export function addedAttribute(stated: AddedAttribute, refuse: Refuse): Attribute {
  const { type, attributes, as, required, sensitive, ignore, unsupported } = stated;
  if ((type === undefined) === (attributes === undefined)) {
    refuse("give it either a type or, for a block, attributes");
  }
  if (as && !attributes) refuse("it needs attributes", "as");
  const note = unsupported ? "Not supported: it can only be empty." : ignore && "It has no effect.";
  const members = mapRecord(attributes ?? {}, (one) =>
    addedAttribute({ sensitive, ...one }, refuse),
  );
  return defined({
    type: type === undefined ? { kind: "object", attributes: members } : typeNamed(type),
    mode: required ? "required" : "optional",
    description: [stated.description, note].filter(Boolean).join(" ") || undefined,
    sensitive: attributes ? undefined : sensitive,
    block: attributes && true,
    wrappedIn: as,
    unsupported,
    wire: false,
    returned: false,
  });
}

function typeNamed(text: string): Type {
  const [outer, inner] = text.split(/[()]/);
  const element = { kind: inner ?? outer } as ScalarType;
  if (outer === "set")
    return { kind: "list", element, identity: { keys: [], as: "set", extra: "drift" } };
  return outer === "list" || outer === "map" ? { kind: outer, element } : element;
}
