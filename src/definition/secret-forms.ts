import type { Attributes } from "./attribute.js";
import { oncePerObject } from "./records.js";

/** The two attributes of these names give a secret without storing it. */
export interface SecretForm {
  readonly writeOnly: string;
  readonly version: string;
}

/** The keys are the names of the ordinary attributes. */
export const secretForms = oncePerObject(
  (attributes: Attributes): ReadonlyMap<string, SecretForm> => {
    const entries = Object.entries(attributes);
    const versions = new Map(entries.map(([name, { versionOf }]) => [versionOf, name]));
    return new Map(
      entries.flatMap(([writeOnly, { insteadOf }]) => {
        const version = insteadOf && versions.get(insteadOf);
        return insteadOf && version ? [[insteadOf, { writeOnly, version }] as const] : [];
      }),
    );
  },
);
