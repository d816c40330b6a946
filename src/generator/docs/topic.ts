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

export const KINDS = {
  resources: { title: "Resource", example: "resource.tf" },
  "data-sources": { title: "Data Source", example: "data-source.tf" },
  "ephemeral-resources": { title: "Ephemeral Resource", example: "ephemeral-resource.tf" },
  "list-resources": { title: "List Resource", example: "list-resource.tfquery.hcl" },
  actions: { title: "Action", example: "action.tf" },
} as const;

/** A topic is what one page is about. */
export interface Topic {
  /** The kind is also the page's folder. */
  readonly kind: keyof typeof KINDS;
  /** The name lacks the provider's prefix. */
  readonly name: string;
  /** The description is as the spec has it. */
  readonly description?: string;
  readonly deprecated?: boolean;
  /** Each note is a paragraph of Markdown. */
  readonly notes: readonly string[];
  readonly attributes: Attributes;
  readonly example: string;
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
