import { stringify } from "yaml";
import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes, Type } from "../../definition/attribute.js";
import { argumentsOf, type DataSourceDefinition } from "../../definition/data-source.js";
import type { Decision, Explanation } from "../../definition/explanations.js";
import { invocationAttributes, type Invocation } from "../../definition/features.js";
import { sourceOf, type Operations } from "../../definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { guaranteeRows, versionGuarantees } from "../../definition/version-guarantees.js";
import { kindsOf, type References, type Versioning } from "../../definition/versioning.js";
import { operationsByRole } from "../../definition/visit.js";
import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import type { InspectResult } from "../../generator/inspect.js";
import { count } from "../../generator/util/count.js";
import { table } from "../../generator/util/table.js";

type Row = readonly string[];

const FLAGS = ["sensitive", "masked", "identifies", "lock", "volatile", "stable"] as const;

const TITLES: Readonly<Record<Decision["kind"], string>> = {
  replacement: "may destroy data",
  key: "guessed key",
  "left-out": "left out",
  name: "name clash",
};

export function inspectionText({ provider, explanations, diagnostics }: InspectResult): string {
  const each = <Block>(
    noun: string,
    blocks: Readonly<Record<string, Block>> = {},
    lines: (block: Block, name: string) => string[],
  ): [string, string[][]] => [
    noun,
    Object.entries(blocks).map(([name, block]) => [`${noun} ${name}`, ...lines(block, name)]),
  ];
  const groups = [
    each("resource", provider.resources, (one, name) =>
      resourceLines(one, own(explanations.resources, name)),
    ),
    each("data source", provider.dataSources, (one, name) =>
      dataSourceLines(provider, one, own(explanations.dataSources, name)),
    ),
    each("ephemeral resource", provider.ephemeralResources, (one, name) =>
      "open" in one
        ? invocationLines(one, own(explanations.ephemeralResources, name))
        : [`  reads an object of  resource ${one.resource}`],
    ),
    each("list resource", provider.listResources, (source) => [
      `  arguments of  data source ${source}`,
    ]),
    each("action", provider.actions, (one, name) =>
      "invoke" in one
        ? invocationLines(one, own(explanations.actions, name))
        : [`  activates a version of  resource ${one.activates}`],
    ),
  ];
  const unused = explanations.unusedOperations.map(
    ({ operation, reason }) => `  ${operation}: ${reason}`,
  );
  const sections = [
    ...decisionSections(explanations.decisions),
    [`endpoint: ${provider.endpoint ?? "none in the spec, so the provider block must set it"}`],
    ...groups.flatMap(([, all]) => all),
    ...(unused.length > 0 ? [["Operations that no resource uses", ...unused]] : []),
  ];
  const totals = [
    ...groups
      .filter(([, all], index) => index < 2 || all.length > 0)
      .map(([noun, all]) => count(all.length, noun)),
    count(unused.length, "unused operation"),
    count(diagnostics.length, "diagnostic"),
  ];
  const body = sections.map((lines) => `${lines.join("\n")}\n\n`).join("");
  return `${body}${renderDiagnostics(diagnostics)}${totals.join(", ")}.\n`;
}

function resourceLines(
  { attributes, operations, versioning }: ResourceDefinition,
  why?: Explanation,
): string[] {
  const rows = [
    ...operationRows(operations),
    ...habitRows(operations),
    ...(versioning ? versioningRows(versioning) : []),
    ...guessRows(why),
  ];
  return [...table(rows, "  "), ...section("attributes", attributes, why)];
}

function operationRows(holder: object, indent = ""): Row[] {
  return operationsByRole(holder).map(([role, one]) => [indent + role, sourceOf(one)]);
}

function guessRows(why?: Explanation): Row[] {
  return why?.guesses.map(({ text }) => ["guess", text]) ?? [];
}

/** The rows say how the operations are used, where that is not plain from their methods. */
function habitRows({ create, update, send, singleton, adopt }: Operations): Row[] {
  const mask = update?.updateMask;
  const named = mask && `, named in ${"query" in mask ? mask.query : mask.field.join(".")}`;
  const existing = create?.existing;
  const rows = {
    sends: update && (send === "changed" ? `what changed${named ?? ""}` : "the whole object"),
    adopts: (singleton ?? adopt) && "an object that exists already",
    refuses: existing !== undefined && `a ${String(existing)} from create, as another's object`,
  };
  return Object.entries(rows).flatMap(([label, text]) => (text ? [[label, text]] : []));
}

function referenceRows(references: References = {}, indent = ""): Row[] {
  return Object.entries(references).map(([name, kind]) => [
    `${indent}refers`,
    `${name} to ${kind}`,
  ]);
}

/** Kinds are in the order of writing. */
function versioningRows(versioning: Versioning): Row[] {
  if ("parent" in versioning) {
    return [
      ...operationRows(versioning),
      ...referenceRows(versioning.role === "child" ? versioning.references : {}),
      ["parent", `${versioning.parent} (${versioning.role})`],
    ];
  }
  const { versions } = versioning;
  return [
    ["versions", versioning.role === "nested" ? "nested" : "flat"],
    ...operationRows(versions, "  "),
    ...Object.entries(versions.environments ?? {}).flatMap(([name, environment]): Row[] => [
      ["environment", name],
      ...operationRows(environment, "  "),
    ]),
    ["family", versionGuarantees(versions).family],
    ...guaranteeRows(versions).map(([label, text]): Row => ["guarantee", `${label}: ${text}`]),
    ...Object.entries(kindsOf(versioning)).flatMap(([name, kind]) => [
      ["kind", name],
      ...(kind.holder === undefined ? [] : [["  below each", kind.holder]]),
      ...operationRows(kind, "  "),
      ...operationRows(kind.operations, "  "),
      ...referenceRows(kind.references, "  "),
    ]),
  ];
}

function dataSourceLines(
  { resources }: ProviderDefinition,
  source: DataSourceDefinition,
  why?: Explanation,
): string[] {
  const query = "list" in source || "read" in source ? source : undefined;
  const resource = "resource" in source ? source.resource : undefined;
  const holder = query ?? { read: own(resources, resource ?? "")?.operations.read };
  const paging = Object.entries(operationsByRole(holder)[0]?.[1].paging || {}).map(
    ([key, value]) => `${key}: ${[value].flat().join(".")}`,
  );
  const rows = [
    ...operationRows(holder),
    ...(resource === undefined ? [] : [["attributes of", `resource ${resource}`]]),
    ...("search" in source && source.search
      ? [["also found by", `${source.search.by.join(", ")}, in ${source.search.list}`]]
      : []),
    ...(paging.length > 0 ? [["paging", paging.join(", ")]] : []),
    ...guessRows(why),
  ];
  return [
    ...table(rows, "  "),
    ...section("arguments", argumentsOf(query ?? {}), why),
    ...section("list" in source ? "items" : "attributes", query?.attributes ?? {}, why),
  ];
}

function invocationLines(invocation: Invocation, why?: Explanation): string[] {
  return [
    ...table([...operationRows(invocation), ...guessRows(why)], "  "),
    ...section("attributes", invocationAttributes(invocation), why),
  ];
}

function section(title: string, attributes: Attributes, why?: Explanation): string[] {
  const rows = attributeRows(attributes, [], why);
  return rows.length > 0 ? [`  ${title}`, ...table(rows, "    ")] : [];
}

function attributeRows(attributes: Attributes, path: readonly string[], why?: Explanation): Row[] {
  return Object.entries(attributes).flatMap(([name, attribute]) => {
    const { type, mode, forceNew, follows, copyOf } = attribute;
    const traits = [
      mode,
      forceNew && "replaces",
      ...FLAGS.filter((flag) => attribute[flag]),
      follows && `follows ${follows.join(" and ")}`,
      copyOf && `may be a copy of ${copyOf}`,
    ];
    const reasons = own(why?.reasons, [...path, name].join(".")) ?? [];
    return [
      [
        "  ".repeat(path.length) + name,
        typeName(type),
        traits.filter(Boolean).join(", "),
        reasons.join("; "),
      ],
      ...attributeRows(nestedAttributes(type), [...path, name], why),
    ];
  });
}

function typeName(type: Type): string {
  const rules = type.normalize?.map((rule) => (rule.kind === "plain" ? rule.name : rule.kind));
  const suffix = rules?.length ? ` (${rules.join(", ")})` : "";
  if (!("element" in type)) return type.kind + suffix;
  const identity = type.kind === "list" ? type.identity : undefined;
  const keys = identity?.keys.length ? ` by ${identity.keys.join(", ")}` : "";
  return `${identity ? "ordered set" : type.kind} of ${typeName(type.element)}${keys}${suffix}`;
}

/** The lines are one element of an overlay's `actions`, indented as it stands there. */
export function overlayLines({ resource, entry }: Decision): string[] {
  const action = { target: "$", update: { "x-terraform": { resources: { [resource]: entry } } } };
  const lines = stringify([action], { lineWidth: 0 }).trimEnd().split("\n");
  return lines.map((line) => `  ${line}`);
}

function decisionSections(decisions: readonly Decision[]): string[][] {
  if (decisions.length === 0) return [];
  return [
    [
      "Needs a decision, worst first. Paste an entry's lines under an overlay's actions to accept",
      "what they say, or edit them first.",
    ],
    ...decisions.map((each) => [
      `${each.resource} (${TITLES[each.kind]}): ${each.text}`,
      ...overlayLines(each),
    ]),
  ];
}
