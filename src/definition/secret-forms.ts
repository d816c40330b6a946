import type { Attributes } from "./attribute.js";

/** The names of the two attributes that give a secret without storing it. */
export interface SecretForm {
  readonly writeOnly: string;
  readonly version: string;
}

const formsByAttributes = new WeakMap<Attributes, ReadonlyMap<string, SecretForm>>();

/** By the name of the ordinary attribute. */
export function secretForms(attributes: Attributes): ReadonlyMap<string, SecretForm> {
  let forms = formsByAttributes.get(attributes);
  if (!forms) {
    const entries = Object.entries(attributes);
    const versions = new Map(entries.map(([name, { versionOf }]) => [versionOf, name]));
    forms = new Map(
      entries.flatMap(([writeOnly, { insteadOf }]) => {
        const version = insteadOf && versions.get(insteadOf);
        return insteadOf && version ? [[insteadOf, { writeOnly, version }] as const] : [];
      }),
    );
    formsByAttributes.set(attributes, forms);
  }
  return forms;
}
