import { addressOf } from "../../../definition/address.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { unknownFeature } from "../../diagnostics/resource-codes.js";
import { suggest } from "../../diagnostics/wording.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { attributeAt, attributesAlong } from "../attribute-edits.js";
import { elementFields } from "../data-sources/reply.js";
import { collecting, placeAt } from "../errors.js";
import { finishAttributes } from "../finish.js";
import type {
  InferredDataSource,
  InferredListResource,
  InferredResource,
} from "../inferred-provider.js";
import { child, type SchemaRef } from "../schema/index.js";
import type { FeatureContext, FeatureEntry } from "./context.js";
import type { FeatureOptions } from "./options.js";

const KIND = "list resource";

/** A resource has a list resource if its list data source gives the identity of its objects. */
export function inferListResources(
  scope: FeatureContext,
  entries: NonNullable<FeatureOptions["listResources"]>,
  ref: SchemaRef,
): InferredListResource[] {
  const stated = new Map(Object.entries(entries));
  scope.diagnostics.push(...unknownNames(scope, stated, ref));
  const lists = groupBy(scope.inferred.dataSources, ({ kind, resource }) =>
    kind === "list" ? [resource] : [],
  );
  return scope.inferred.resources.flatMap((resource) => {
    const { name } = resource;
    const wish = stated.get(name) ?? (stated.get("*") === false ? false : undefined);
    if (wish === false) return [];
    const subject: FeatureEntry = { kind: KIND, name, ref: child(ref, name) };
    const usable =
      wish === undefined
        ? (lists.get(name) ?? []).filter(
            (source) => obstacleOf(scope, resource, source) === undefined,
          )
        : collecting(scope.diagnostics, () => statedSource(scope, subject, resource, wish));
    return usable.slice(0, 1).map((source) => ({ name, dataSource: source.name }));
  });
}

function unknownNames(
  scope: FeatureContext,
  stated: ReadonlyMap<string, unknown>,
  ref: SchemaRef,
): Diagnostic[] {
  const names = scope.inferred.selectables.map(({ name }) => name);
  const remedy = "A list resource has the name of its resource.";
  return [...stated]
    .filter(([name, wish]) => !names.includes(name) && !(name === "*" && wish === false))
    .map(([name]) =>
      unknownFeature(
        { kind: KIND, name, nearest: nearestWord(name, names), remedy },
        placeAt(scope.context.reader, child(ref, name).pointer),
      ),
    );
}

function statedSource(
  scope: FeatureContext,
  subject: FeatureEntry,
  resource: InferredResource,
  wish: string,
): InferredDataSource[] {
  const lists = scope.inferred.dataSources.filter(({ kind }) => kind === "list");
  const source = lists.find(({ name }) => name === wish);
  if (!source && !scope.inferred.isWanted(wish)) return [];
  if (!source) {
    const names = lists.map(({ name }) => name);
    const remedy = suggest(nearestWord(wish, names), "Add it under dataSources.");
    scope.refuse(subject, `there is no list data source "${wish}"`, remedy);
  }
  const obstacle = obstacleOf(scope, resource, source);
  const remedy = "Give the data source's arguments and attributes the resource's names and types.";
  return obstacle ? scope.refuse(subject, obstacle, remedy) : [source];
}

/** An obstacle keeps the elements of a list from being imported by identity. */
function obstacleOf(
  scope: FeatureContext,
  resource: InferredResource,
  source: InferredDataSource,
): string | undefined {
  const address = addressOf(finishAttributes(resource.attributes), resource.operations.read);
  if (address.length === 0) return "the resource has no identity";
  const fields = elementFields(scope.context, source);
  for (const dotted of address) {
    const chain = attributesAlong(resource.attributes, dotted.split("."));
    const [top] = chain;
    if (!top || chain.some(({ options }) => options.sensitive)) {
      return `"${dotted}" cannot be part of an identity`;
    }
    const twin = [source.attributes, source.parameters]
      .map((each) => attributeAt(each, dotted))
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
