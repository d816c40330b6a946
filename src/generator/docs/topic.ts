import type { Attributes } from "../../definition/attribute.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import type { schemasOf } from "../../runtime/schemas.js";
import type { Comparison } from "./comparison.js";

export interface DocumentedProvider {
  readonly name: string;
  readonly provider: ProviderDefinition;
  readonly schemas: ReturnType<typeof schemasOf>;
}

/** A page has this beside its block's schema. */
export interface Topic {
  /** Each note is a paragraph of Markdown. */
  readonly notes: readonly string[];
  readonly example: string;
  /** The page shows these in place of the schema's. */
  readonly attributes?: Attributes;
  readonly comparison?: Comparison;
  readonly imports?: Imports;
}

export interface Imports {
  /** The Markdown says what the id is made of. */
  readonly format: string;
  readonly byId: string;
  readonly byIdentity?: string;
  readonly command: string;
}

/** The definition names only resources that it has. */
export function resourceNamed({ provider }: DocumentedProvider, name: string): ResourceDefinition {
  const resource = own(provider.resources, name);
  if (!resource) throw new Error(`The definition has no resource ${name}`);
  return resource;
}

/** The link leads from any page to that of a resource. */
export function resourceLink(subject: DocumentedProvider, name: string): string {
  return `[\`${subject.name}_${name}\`](../resources/${name}.md)`;
}
