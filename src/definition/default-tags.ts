import { attributeAt, isSecretPart } from "./attribute-facts.js";
import type { Attribute, Attributes } from "./attribute.js";

/** A setting of the provider block adds its tags to one attribute of a resource. */
export interface DefaultTags {
  readonly setting: string;
  /** The map or list of strings with this dotted name shows only the resource's own tags. */
  readonly attribute: string;
  /** The computed top-level attribute of this name shows those and the defaults together. */
  readonly all: string;
}

export type TagForm = "map" | "list";

export function tagSetting(form: TagForm): Attribute {
  return {
    type: { kind: form, element: { kind: "string" } },
    mode: "optional",
    description: "These are added to every resource that can have them. A resource's own win.",
  };
}

/** A configuration sees `all`. Requests and replies know nothing of it. */
export function withAllTags(
  attributes: Attributes,
  defaults: readonly DefaultTags[] = [],
): Attributes {
  const added = defaults.flatMap(({ setting, attribute, all }): [string, Attribute][] => {
    const type = attributeAt(attributes, attribute)?.type;
    const sensitive = isSecretPart(attributes, attribute) || undefined;
    const description = `\`${attribute}\` together with the provider's \`${setting}\`.`;
    return type ? [[all, { type, mode: "computed", description, sensitive }]] : [];
  });
  return { ...attributes, ...Object.fromEntries(added) };
}
