import { inspectionText } from "../../src/cli/inspection/text.js";
import { sourceOf } from "../../src/definition/operation.js";
import { operationsByRole } from "../../src/definition/visit.js";
import {
  readOperations,
  type SpecOperation,
} from "../../src/generator/infer/operations/spec-operation.js";
import { SchemaReader, type SchemaRef } from "../../src/generator/infer/schema/index.js";
import type { readProvider } from "../../src/generator/inspect.js";

type Reading = Awaited<ReturnType<typeof readProvider>>;

export interface Detail {
  /** Schemas and attributes are shown down to this depth. */
  readonly depth: number;
  /** Descriptions are cut to this length. */
  readonly text: number;
}

function cut(text: unknown, length: number): string {
  return typeof text === "string" && length > 0 ? text.replace(/\s+/g, " ").slice(0, length) : "";
}

/** A star marks a required field. */
function sketch(reader: SchemaReader, ref: SchemaRef | undefined, { depth, text }: Detail): string {
  if (!ref) return "none";
  const flat = reader.flatten(ref);
  if (flat.items) return `[${sketch(reader, flat.items, { depth, text })}]`;
  const fields = [...reader.allProperties(flat)];
  if (fields.length === 0)
    return flat.enum?.slice(0, 8).map(String).join("|") ?? flat.type ?? "any";
  if (depth === 0) return "{…}";
  const members = fields.map(([name, field]) => {
    const { readOnly, writeOnly, keywords } = reader.flatten(field);
    const said = cut(keywords.get("description"), text);
    const marks = [readOnly && "readOnly", writeOnly && "writeOnly", said && JSON.stringify(said)];
    const type = sketch(reader, field, { depth: depth - 1, text });
    return [`${name}${flat.required.has(name) ? "*" : ""}:`, type, ...marks.filter(Boolean)].join(
      " ",
    );
  });
  return `${flat.union ? "oneOf" : ""}{${members.join(", ")}}`;
}

/** This gives what a reviewer needs to judge one resource: its inspection, and the spec around it. */
export function dossier(
  { spec, provider, explanations }: Reading,
  name: string,
  detail: Detail,
): string {
  const resource = provider.resources[name];
  if (!resource) return "";
  const inspection = inspectionText({
    provider: {
      ...provider,
      resources: { [name]: resource },
      dataSources: {},
      ephemeralResources: {},
      listResources: {},
      actions: {},
    },
    explanations: {
      ...explanations,
      unusedOperations: [],
      decisions: explanations.decisions.filter((each) => each.resource === name),
    },
    diagnostics: [],
  })
    .split("\n")
    .slice(0, -3)
    .filter((line) => line !== "" && !line.startsWith(" ".repeat(4 + 2 * detail.depth)))
    .map((line) => line.replace(/(?<=\S) {2,}/g, "  "));
  const requests = operationsByRole(resource.operations);
  const wire = requests.map(
    ([role, { source, ...request }]) => `  ${role} ${JSON.stringify(request)}`,
  );

  const reader = new SchemaReader(spec);
  const used = requests.map(([, one]) => sourceOf(one));
  const all = readOperations(reader);
  const shape = ({ template }: SpecOperation): string =>
    template.url.replace(/\{[^}]*\}/g, "{}").replace(/(\.json)?\/?$/, "");
  const roots = all.filter(({ source }) => used.includes(source)).map(shape);
  const isNear = (operation: SpecOperation): boolean =>
    roots.some(
      (root) =>
        shape(operation).startsWith(root) &&
        shape(operation).slice(root.length).split("/").length <= 3,
    );
  const shown = new Map<string, string>();
  const once = (ref: SchemaRef | undefined, label: string, how: Detail): string => {
    const text = sketch(reader, ref, how);
    const earlier = text.length > 40 ? shown.get(text) : undefined;
    if (earlier === undefined) shown.set(text, label);
    return earlier === undefined ? text : `as ${earlier}`;
  };
  const described = (operation: SpecOperation): string[] => {
    const { source, parameters, body, reply, statuses, description, deprecated } = operation;
    const head = `  ${source} -> ${statuses.join(",")} ${deprecated ? "(deprecated) " : ""}${cut(description, 100 + detail.text)}`;
    if (!used.includes(source))
      return [
        body
          ? `${head}  takes ${cut(sketch(reader, body.schema, { depth: 1, text: 0 }), 200)}`
          : head,
      ];
    const listed = parameters.map((one) =>
      `${one.name}${one.required ? "*" : ""} in ${one.in} ${cut(one.description, detail.text)}`.trim(),
    );
    return [
      head,
      ...(listed.length > 0 ? [`      parameters: ${listed.join("; ")}`] : []),
      ...(body ? [`      request: ${once(body.schema, `the request of ${source}`, detail)}`] : []),
      ...(reply ? [`      reply: ${once(reply.schema, `the reply to ${source}`, detail)}`] : []),
    ];
  };
  const near = all.filter((one) => !used.includes(one.source) && isNear(one));
  return [
    ...inspection,
    "requests",
    ...wire,
    "the spec's operations that it uses",
    ...all.filter(({ source }) => used.includes(source)).flatMap(described),
    `others nearby (${near.length})`,
    ...near
      .toSorted((a, b) => Number(a.method === "GET") - Number(b.method === "GET"))
      .slice(0, 10 * detail.depth)
      .flatMap(described),
  ].join("\n");
}
