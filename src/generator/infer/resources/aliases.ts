import { isWritable } from "../../../definition/attribute-facts.js";
import { HANDLES } from "../../../definition/words.js";
import { nestedAttributes, wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";

/** A text that is read from `image.name` may as well have been given as `image.id`. */
export function withAliases(attributes: readonly InferredAttribute[]): InferredAttribute[] {
  return attributes.map((attribute) => {
    const [outer, inner] = attribute.options.readFrom ?? [];
    if (!isWritable(attribute) || attribute.type.kind !== "string") return attribute;
    if (inner === undefined || outer !== wireOf(attribute)) return attribute;
    const details = attributes.find(
      (each) => each.mode === "computed" && each.type.kind === "object" && wireOf(each) === outer,
    );
    const aliases = (details ? nestedAttributes(details.type) : [])
      .filter((each) => HANDLES.includes(each.name) && wireOf(each) !== inner)
      .map(({ name }) => `${details?.name ?? ""}.${name}`);
    return aliases.length > 0 ? withOptions(attribute, { aliases }) : attribute;
  });
}
