import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import type { InspectResult } from "../../generator/inspect.js";
import { nestedAttributes } from "../../model/attribute-facts.js";
import type { AttributeModel, TypeModel } from "../../model/attribute.js";
import type { DataSourceModel } from "../../model/data-source.js";
import { featureOperations, type ActionModel, type EphemeralModel } from "../../model/features.js";
import type { ResourceModel } from "../../model/provider.js";
import { count } from "../../generator/util/count.js";
import { habitRows, operationRows } from "./operation-rows.js";
import { versioningRows } from "./versions.js";

const FLAGS = ["sensitive", "masked", "identifies", "lock", "volatile", "stable"] as const;

export function inspectionText({ provider, diagnostics }: InspectResult): string {
  const { resources, dataSources = [], unusedOperations, endpoint } = provider;
  const { ephemeralResources = [], listResources = [], actions = [] } = provider;
  const unused = unusedOperations.map(({ operation, reason }) => `  ${operation}: ${reason}`);
  const sections = [
    [`endpoint: ${endpoint ?? "none in the spec, so the provider block must set it"}`],
    ...resources.map(resourceLines),
    ...dataSources.map(dataSourceLines),
    ...ephemeralResources.map((each) => featureLines("ephemeral resource", each)),
    ...listResources.map(({ name, dataSource }) => [
      `list resource ${name}`,
      `  arguments of  data source ${dataSource}`,
    ]),
    ...actions.map((each) => featureLines("action", each)),
    ...(unused.length > 0 ? [["Operations that no resource uses", ...unused]] : []),
  ];
  const totals = [
    count(resources.length, "resource"),
    count(dataSources.length, "data source"),
    ...Object.entries({
      "ephemeral resource": ephemeralResources,
      "list resource": listResources,
      action: actions,
    })
      .filter(([, all]) => all.length > 0)
      .map(([noun, all]) => count(all.length, noun)),
    count(unused.length, "unused operation"),
    count(diagnostics.length, "diagnostic"),
  ];
  const body = sections.map((lines) => `${lines.join("\n")}\n\n`).join("");
  return `${body}${renderDiagnostics(diagnostics)}${totals.join(", ")}.\n`;
}

function resourceLines(resource: ResourceModel): string[] {
  const guesses = resource.guesses.map((guess) => ["guess", guess]);
  const versions = resource.versioning ? versioningRows(resource.versioning, operationRows) : [];
  return [
    `resource ${resource.name}`,
    ...table([...operationRows(resource), ...habitRows(resource), ...versions, ...guesses], "  "),
    "  attributes",
    ...table(attributeRows(resource.attributes, ""), "    "),
  ];
}

function dataSourceLines(source: DataSourceModel): string[] {
  const { name, kind, resource, operation, parameters, filters, attributes, guesses } = source;
  const paging = Object.entries(operation.request.paging || {}).map(
    ([key, value]) => `${key}: ${[value].flat().join(".")}`,
  );
  const rows = [
    [kind === "list" ? "list" : "read", operation.source],
    ...(resource === undefined ? [] : [["attributes of", `resource ${resource}`]]),
    ...(paging.length > 0 ? [["paging", paging.join(", ")]] : []),
    ...guesses.map((guess) => ["guess", guess]),
  ];
  return [
    `data source ${name}`,
    ...table(rows, "  "),
    ...section("arguments", [...parameters, ...filters]),
    ...section(kind === "list" ? "items" : "attributes", attributes),
  ];
}

function featureLines(noun: string, feature: ActionModel | EphemeralModel): string[] {
  const title = `${noun} ${feature.name}`;
  if (feature.kind !== "request") {
    const what = feature.kind === "lookup" ? "reads an object of" : "activates a version of";
    return [title, `  ${what}  resource ${feature.resource}`];
  }
  const { parameters, filters, attributes, guesses } = feature;
  const rows = [
    ...featureOperations(feature).map(([role, { source }]) => [role, source]),
    ...guesses.map((guess) => ["guess", guess]),
  ];
  return [
    title,
    ...table(rows, "  "),
    ...section("attributes", [...parameters, ...filters, ...attributes]),
  ];
}

function section(title: string, attributes: readonly AttributeModel[]): string[] {
  return attributes.length > 0
    ? [`  ${title}`, ...table(attributeRows(attributes, ""), "    ")]
    : [];
}

function attributeRows(attributes: readonly AttributeModel[], indent: string): string[][] {
  return attributes.flatMap(({ name, type, mode, options, reasons }) => {
    const { forceNew, follows, copyOf } = options;
    const traits = [
      mode,
      forceNew && "replaces",
      ...FLAGS.filter((flag) => options[flag]),
      follows && `follows ${follows.join(" and ")}`,
      copyOf && `may be a copy of ${copyOf}`,
    ];
    return [
      [indent + name, typeName(type), traits.filter(Boolean).join(", "), reasons.join("; ")],
      ...attributeRows(nestedAttributes(type), `${indent}  `),
    ];
  });
}

function typeName(type: TypeModel): string {
  const rules = type.normalize?.map((rule) => (rule.kind === "plain" ? rule.name : rule.kind));
  const suffix = rules?.length ? ` (${rules.join(", ")})` : "";
  if (!("element" in type)) return type.kind + suffix;
  const identity = type.kind === "list" ? type.identity : undefined;
  const keys = identity?.keys.length ? ` by ${identity.keys.join(", ")}` : "";
  return `${identity ? "ordered set" : type.kind} of ${typeName(type.element)}${keys}${suffix}`;
}

function table(rows: readonly (readonly string[])[], indent: string): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => indent + line(row).trimEnd());
}
