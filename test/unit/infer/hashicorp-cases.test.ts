import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Operation } from "../../../src/definition/operation.js";
import type { Attributes } from "../../../src/definition/attribute.js";
import { nestedAttributes } from "../../../src/definition/attribute-facts.js";
import { inspect } from "../../../src/generator/inspect.js";
import { loadSpec } from "../../../src/generator/load/load-spec.js";
import type { Json } from "../../support/engine-output.js";
import { inRepository } from "../../support/paths.js";
import { findInCorpus } from "../../support/required.js";

const cases = findInCorpus("hashicorp");
const manual = readFileSync(inRepository("docs/hashicorp-config.md"), "utf8");

/** The dotted names of all attributes in a Provider Code Specification. */
function theirPaths(attributes: Json[] = []): string[] {
  return attributes.flatMap(({ name, ...kinds }) => {
    const [kind]: Json[] = Object.values(kinds);
    const below = theirPaths(kind.attributes ?? kind.nested_object?.attributes);
    return [name, ...[...below, ...typePaths(kind)].map((path) => `${name}.${path}`)];
  });
}

function typePaths({ element_type: element, attribute_types: members = [] }: Json): string[] {
  return element ? typePaths(Object.values(element)[0]) : theirPaths(members);
}

function ourPaths(attributes: Attributes = {}): string[] {
  return Object.entries(attributes).flatMap(([name, { type, mode, inline }]) => {
    if (mode === "carried") return [];
    const below = ourPaths(nestedAttributes(type));
    return inline ? below : [name, ...below.map((path) => `${name}.${path}`)];
  });
}

const BY_CONVENTION = ["api_version", "kind", "metadata.generate_name", "metadata.managed_fields"];

interface Ours {
  paths: string[];
  request: Operation;
  /** The name of a list whose array their generator shows under that name. */
  list?: string;
}

/** The rule of the manual that explains each difference, by attribute. */
function differences(theirs: string[], { paths, request, list }: Ours, parameters: Json[]) {
  const rules = new Map<string, string>();
  const wrapper = request.envelope?.join(".") ?? list;
  const paging = Object.values(request.paging || {});
  const isBelow = (path: string, top: string) => `${path}.`.startsWith(`${top}.`);
  const plain = (name: string) => name.replaceAll("_", "").toLowerCase();
  const matched = new Set<string>();
  for (const path of theirs) {
    const isWrapped = wrapper !== undefined && isBelow(path, wrapper);
    const inner = isWrapped ? path.slice(wrapper.length + 1) : path;
    const moved = isWrapped && list ? `items.${inner}`.replace(/\.$/, "") : inner;
    const details = moved.replace(/^\w+/, "$&_details");
    const parameter = parameters.find(({ name }) => plain(name) === plain(path));
    const respelt = paths.find((ours) => plain(ours) === plain(moved));
    if (moved === "" || paths.includes(moved)) {
      if (isWrapped) rules.set(path, list ? "Lists" : "Envelopes");
    } else if (paths.includes(details)) rules.set(path, "Two types");
    else if (respelt) rules.set(path, "Words");
    else if (parameter && paging.includes(parameter.name)) rules.set(path, "Paging");
    else if (parameter?.in === "path") rules.set(path, "The object's own parameter");
    else if (parameter && !parameter.required) rules.set(path, "Optional parameters");
    else if (BY_CONVENTION.some((top) => isBelow(path, top))) rules.set(path, "Conventions");
    else rules.set(path, "UNEXPLAINED");
    matched
      .add(moved)
      .add(details)
      .add(respelt ?? "");
  }
  for (const path of paths.filter((ours) => !matched.has(ours))) {
    if (path === "id") rules.set(path, "`id`");
    else if (/^\w+_details\b/.test(path)) rules.set(path, "Two types");
    else if (/_wo(_version)?$/.test(path)) rules.set(path, "Secrets");
    else if (request.path.includes(`{${path}}`)) rules.set(path, "A needed parameter");
    else rules.set(path, "UNEXPLAINED");
  }
  return [...rules];
}

describe.skipIf(!cases)("the cases of HashiCorp's generator", () => {
  test.each(["edgecase", "kubernetes", "petstore3", "scaleway"])("%s", async (name) => {
    const file = (start: string) =>
      join(cases, name, readdirSync(join(cases, name)).find((it) => it.startsWith(start)) ?? start);
    const spec = file("openapi_spec");
    const expected = JSON.parse(readFileSync(file("provider_code_spec"), "utf8"));
    const { provider, diagnostics } = await inspect({ spec, hashicorpConfig: file("generator") });
    const { resources, dataSources = {} } = provider;
    const names = (all: readonly { name: string }[] = []) => all.map((it) => it.name).sort();
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(Object.keys(resources)).toEqual(names(expected.resources));
    expect(Object.keys(dataSources)).toEqual(names(expected.datasources));

    const document: Json = (await loadSpec({ spec })).document;
    const compare = (theirs: Json[], title: string, source: string, ours: Ours) => {
      const item = document.paths[source.replace("GET ", "")];
      const parameters = [...(item.parameters ?? []), ...(item.get.parameters ?? [])];
      const { attributes } = theirs.find((it) => it.name === title).schema;
      return differences(theirPaths(attributes), ours, parameters).map(
        ([path, rule]) => [`${title}.${path}`, rule] as const,
      );
    };
    const found = [
      ...Object.entries<Json>(resources).flatMap(
        ([
          name,
          {
            attributes,
            operations: { read },
          },
        ]) =>
          compare(expected.resources, name, read.source, {
            request: read,
            paths: ourPaths(attributes),
          }),
      ),
      ...Object.entries<Json>(dataSources).flatMap(([name, source]) => {
        const resource = resources[source.resource];
        const request = source.list ?? source.read ?? resource.operations.read;
        const returned = Object.entries(resource?.attributes ?? {}).filter(
          ([, it]) => it.returned !== false,
        );
        const object = [...ourPaths(Object.fromEntries(returned)), ...ourPaths(source.attributes)];
        const paths = [
          ...ourPaths({ ...source.parameters, ...source.filters }),
          ...(source.list ? ["items", ...object.map((path) => `items.${path}`)] : object),
        ];
        const ours = { request, paths, list: source.list ? name : undefined };
        return compare(expected.datasources, name, request.source, ours);
      }),
    ];
    expect(found.filter(([, rule]) => !manual.includes(`**${rule}.**`))).toEqual([]);
  });
});
