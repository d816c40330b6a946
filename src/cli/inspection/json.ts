import type { Attributes, Type } from "../../definition/attribute.js";
import type { DataSourceDefinition } from "../../definition/data-source.js";
import type { Explanation } from "../../definition/explanations.js";
import type { Invocation } from "../../definition/features.js";
import { type Operation, sourceOf } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { versionGuarantees } from "../../definition/version-guarantees.js";
import type { Versioning } from "../../definition/versioning.js";
import { operationsByRole } from "../../definition/visit.js";
import type { InspectResult } from "../../generator/inspect.js";
import { overlayLines } from "./text.js";

export function inspectionJson({ provider, explanations, diagnostics }: InspectResult): string {
  const { resources } = provider;
  const each = <Block>(
    blocks: Readonly<Record<string, Block>> | undefined,
    toJson: (block: Block, name: string) => object,
  ): object[] =>
    Object.entries(blocks ?? {}).map(([name, block]) => ({ name, ...toJson(block, name) }));
  const report = {
    decisions: explanations.decisions.map((one) => ({
      ...one,
      overlay: overlayLines(one).join("\n"),
    })),
    ...provider,
    resources: each(resources, ({ attributes, operations, versioning }, name) => {
      const why = own(explanations.resources, name);
      return {
        operations: sourcesOf(operations),
        versioning: versioning && versioningJson(versioning),
        guesses: guessesOf(why),
        attributes: attributesJson(attributes, why),
      };
    }),
    dataSources: each(provider.dataSources, (source, name) => {
      const kind = "list" in source ? "list" : "read" in source ? "object" : "lookup";
      const read = requestOf(provider, source);
      const operations = { read: read && sourceOf(read) };
      const why = own(explanations.dataSources, name);
      return { kind, ...queryJson(source, why), operations, paging: read?.paging };
    }),
    ephemeralResources: each(provider.ephemeralResources, (one, name) =>
      "open" in one
        ? { kind: "request", ...queryJson(one, own(explanations.ephemeralResources, name)) }
        : { kind: "lookup", ...one, operations: {} },
    ),
    listResources: each(provider.listResources, (dataSource) => ({ dataSource })),
    actions: each(provider.actions, (one, name) =>
      "invoke" in one
        ? { kind: "request", ...queryJson(one, own(explanations.actions, name)) }
        : { kind: "activation", resource: one.activates, operations: {} },
    ),
    unusedOperations: explanations.unusedOperations,
    diagnostics,
  };
  // JSON.stringify leaves these control characters as they are, and the terminal would not.
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(report, null, 2).replace(/[\x7f-\x9f]/g, escape)}\n`;
}

/** A lookup reads as its resource does. */
function requestOf(
  { resources }: ProviderDefinition,
  source: DataSourceDefinition,
): Operation | undefined {
  if ("list" in source) return source.list;
  return "read" in source ? source.read : own(resources, source.resource)?.operations.read;
}

function sourcesOf(holder: object): Record<string, string> {
  return Object.fromEntries(operationsByRole(holder).map(([role, one]) => [role, sourceOf(one)]));
}

function guessesOf(why: Explanation | undefined): string[] {
  return why?.guesses.map(({ text }) => text) ?? [];
}

function queryJson(
  query: Invocation & { readonly resource?: string },
  why: Explanation | undefined,
): object {
  const operations = sourcesOf(query);
  return {
    ...Object.fromEntries(Object.entries(query).filter(([key]) => !Object.hasOwn(operations, key))),
    parameters: attributesJson(query.parameters, why),
    filters: attributesJson(query.filters, why),
    attributes: attributesJson(query.attributes, why),
    guesses: guessesOf(why),
    operations,
  };
}

function attributesJson(attributes: Attributes = {}, why?: Explanation, prefix = ""): object[] {
  return Object.entries(attributes).map(([name, { type, mode, ...options }]) => {
    const typeJson = (one: Type): object => ({
      ...one,
      ...(one.kind === "object" && {
        attributes: attributesJson(one.attributes, why, `${prefix}${name}.`),
      }),
      ...("element" in one && { element: typeJson(one.element) }),
    });
    return {
      name,
      type: typeJson(type),
      mode,
      options,
      reasons: own(why?.reasons, prefix + name) ?? [],
    };
  });
}

function versioningJson(versioning: Versioning): object {
  const { role, versions } = versioning;
  if ("parent" in versioning) return { role, parent: versioning.parent };
  const kinds =
    versioning.role === "nested"
      ? Object.entries(versioning.kinds).map(([name, kind]) => ({
          name,
          operations: { ...sourcesOf(kind), ...sourcesOf(kind.operations) },
          holder: kind.holder,
          references: kind.references,
        }))
      : undefined;
  return {
    role,
    operations: sourcesOf(versions),
    fields: versions.fields,
    environments: versions.environments && Object.keys(versions.environments),
    guarantees: versionGuarantees(versions),
    kinds,
  };
}
