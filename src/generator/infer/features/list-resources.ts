import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unknownFeature } from "../../diagnostics/feature-codes.js";
import { suggest } from "../../diagnostics/wording.js";
import type { AttributeModel } from "../../../model/attribute.js";
import type { DataSourceModel } from "../../../model/data-source.js";
import type { ListResourceModel } from "../../../model/features.js";
import { placeholdersIn } from "../../../model/path-template.js";
import type { ResourceModel } from "../../../model/provider.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../resources/context.js";
import { fieldsOf, itemsOf, schemaAt, type Fields } from "../resources/fields.js";
import { child, type SchemaRef } from "../schema/index.js";
import type { FeatureOptions } from "./options.js";
import type { Scope, Subject } from "./scope.js";

const KIND = "list resource";

/** One for each resource whose list data source gives the identity of its objects. */
export function inferListResources(
  scope: Scope,
  entries: NonNullable<FeatureOptions["listResources"]>,
  ref: SchemaRef,
): ListResourceModel[] {
  const stated = new Map(Object.entries(entries));
  scope.attempt(() => checkNames(scope, stated, ref));
  const lists = groupBy(scope.inferred.dataSources, ({ kind, resource }) =>
    kind === "list" ? [resource] : [],
  );
  return scope.inferred.resources.flatMap((resource) => {
    const { name } = resource;
    const wish = stated.get(name) ?? (stated.get("*") === false ? false : undefined);
    if (wish === false) return [];
    const subject: Subject = { kind: KIND, name, ref: child(ref, name) };
    const usable =
      wish === undefined
        ? (lists.get(name) ?? []).filter(
            (source) => obstacleOf(scope, resource, source) === undefined,
          )
        : scope.attempt(() => statedSource(scope, subject, resource, wish));
    return usable.slice(0, 1).map((source) => ({ name, dataSource: source.name }));
  });
}

function checkNames(scope: Scope, stated: ReadonlyMap<string, unknown>, ref: SchemaRef): [] {
  const names = scope.inferred.candidates.map(({ name }) => name);
  const remedy = "A list resource has the name of its resource.";
  const problems = [...stated]
    .filter(([name, wish]) => !names.includes(name) && !(name === "*" && wish === false))
    .map(([name]) =>
      unknownFeature(
        { kind: KIND, name, nearest: nearestWord(name, names), remedy },
        placeAt(scope.context.reader, child(ref, name).pointer),
      ),
    );
  if (problems.length > 0) throw new DiagnosticError(problems);
  return [];
}

function statedSource(
  scope: Scope,
  subject: Subject,
  resource: ResourceModel,
  wish: string,
): DataSourceModel[] {
  const lists = scope.inferred.dataSources.filter(({ kind }) => kind === "list");
  const source = lists.find(({ name }) => name === wish);
  if (!source && !scope.inferred.isWanted(wish)) return [];
  if (!source) {
    const nearest = nearestWord(
      wish,
      lists.map(({ name }) => name),
    );
    const remedy = suggest(nearest, "Add it under dataSources.");
    scope.refuse(subject, `there is no list data source "${wish}"`, remedy);
  }
  const obstacle = obstacleOf(scope, resource, source);
  const remedy = "Give the data source's arguments and attributes the resource's names and types.";
  return obstacle ? scope.refuse(subject, obstacle, remedy) : [source];
}

/** Why the elements of a list could not be imported by identity. */
function obstacleOf(
  scope: Scope,
  resource: ResourceModel,
  source: DataSourceModel,
): string | undefined {
  const address = addressOf(resource);
  if (address.length === 0) return "the resource has no identity";
  const fields = elementFields(scope, source);
  for (const dotted of address) {
    const chain = attributesAlong(resource.attributes, dotted.split("."));
    const [top] = chain;
    if (!top || chain.some(({ options }) => options.sensitive)) {
      return `"${dotted}" cannot be part of an identity`;
    }
    const twin = [source.attributes, source.parameters]
      .map((each) => attributesAlong(each, dotted.split(".")).at(-1))
      .find((each) => each !== undefined);
    if (twin?.type.kind === chain.at(-1)?.type.kind) continue;
    if (twin) return `"${dotted}" has another type in its elements`;
    const { readFrom, wirePath, wire = top.name } = top.options;
    const field = (readFrom ?? wirePath)?.[0] ?? wire;
    if (field === false || (fields.size > 0 && !fields.has(String(field)))) {
      return `its elements do not hold "${dotted}"`;
    }
  }
  return undefined;
}

/** The parts of the import id, as `addressOf` of the runtime finds them. */
function addressOf({ attributes, operations }: ResourceModel): string[] {
  const { path, find = {}, query, headers } = operations.read.request;
  const others = Object.values({ ...query, ...headers })
    .filter((source) => typeof source === "string")
    .filter((name) => attributesAlong(attributes, name.split(".")).at(-1)?.mode !== "optional");
  const inPath = placeholdersIn(path);
  return [...inPath, ...Object.values(find), ...others].filter(
    (name) => !/^(provider\.|\$)/.test(name),
  );
}

function attributesAlong(
  attributes: readonly AttributeModel[],
  [name, ...rest]: readonly string[],
): AttributeModel[] {
  const found = attributes.find((each) => each.name === name);
  if (!found) return [];
  const { type } = found;
  return [found, ...(type.kind === "object" ? attributesAlong(type.attributes, rest) : [])];
}

/** None where the spec does not describe an element. */
function elementFields({ context }: Scope, { operation }: DataSourceModel): Fields {
  const { reader, operations } = context;
  const reply = operations.named(operation.source)?.reply?.schema;
  const list = schemaAt(reader, reply, operation.request.envelope ?? []);
  return fieldsOf(reader, itemsOf(reader, list));
}
