import type { Attributes } from "../../definition/attribute.js";
import { blocksOf } from "../../definition/visit.js";
import type { Json } from "../../runtime/values/index.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { kindsOf } from "../../definition/versioning.js";
import { storedAttributes } from "../sandbox/kinds.js";
import { Collection } from "./collection.js";
import type { MockRoute } from "./exchange.js";
import { type ListEndpoint, listRoutes } from "./list-routes.js";
import { ObjectRoutes, type VersionLinks } from "./object-routes.js";
import { pageOf } from "./paging.js";
import { VersionStore } from "./versions.js";
import type { MockContext } from "./context.js";

interface Served extends VersionLinks {
  readonly collection: Collection;
  readonly list?: Operation | undefined;
  /** The object is a versioned parent that the API has no object for. */
  readonly isImplicit?: boolean | undefined;
}

/** Any route that has objects behind it fits better than this. */
const LAST_RESORT = -10;

/** Each operation that the provider uses gets a route. */
export function routesOf(provider: ProviderDefinition, context: MockContext): MockRoute[] {
  const byName = new Map<string, Served>();
  const served: Served[] = [];
  const isChild = ({ versioning }: ResourceDefinition): number =>
    Number(versioning?.role === "child");
  const resources = Object.entries(provider.resources);
  for (const [name, resource] of resources.sort(([, a], [, b]) => isChild(a) - isChild(b))) {
    const [first, ...kinds] = serve(name, resource, byName, context);
    if (!first) continue;
    byName.set(name, first);
    served.push(first, ...kinds);
  }
  for (const { collection, parent } of served) {
    context.register(collection);
    parent?.children.push(collection);
  }
  const routes = [
    ...served.flatMap((each) => each.own?.routes() ?? []),
    ...served.flatMap((each) =>
      each.isImplicit ? [] : new ObjectRoutes(context, each.collection, each).all(),
    ),
    ...listRoutes(context, [
      ...served.flatMap(listingsOf),
      ...dataSourceListings(provider, byName),
    ]),
    ...inventedRoutes(provider, context),
  ];
  return [...routes, ...context.tasks.routes(routes.map(({ operation }) => operation))];
}

/** The resource's own collection comes first, and then one for each kind of child that it holds. */
function serve(
  name: string,
  resource: ResourceDefinition,
  known: ReadonlyMap<string, Served>,
  context: MockContext,
): Served[] {
  const { operations, versioning } = resource;
  if (versioning?.role === "activation") return [];
  const kinds = kindsOf(versioning);
  const collection = new Collection(name, storedAttributes(resource), operations);
  if (!versioning || versioning.role === "unversioned") return [{ collection }];
  if (versioning.role === "child") {
    return [{ collection, list: versioning.list, parent: known.get(versioning.parent)?.own }];
  }
  const parents = operations.create && collection;
  const versions = new VersionStore(versioning.versions, parents, context);
  const children = Object.entries(kinds).map(([key, kind]) => {
    const held = new Collection(key, storedAttributes(resource, key), kind.operations);
    if (kind.inLive) versions.inLive.set(held, kind.inLive);
    return { collection: held, list: kind.list, parent: versions };
  });
  const isImplicit = versioning.role === "nested" && versioning.implicit;
  return [{ collection, own: versions, isImplicit }, ...children];
}

function listingsOf({ collection, list, parent }: Served): ListEndpoint[] {
  const { read, lookup } = collection.operations;
  return [read.find && read, list, lookup].flatMap((operation) =>
    operation ? [{ operation, collection, versions: parent }] : [],
  );
}

function dataSourceListings(
  provider: ProviderDefinition,
  known: ReadonlyMap<string, Served>,
): ListEndpoint[] {
  return Object.values(provider.dataSources ?? {}).flatMap((source) => {
    if (!("list" in source)) return [];
    const served = known.get(source.resource ?? "");
    return served
      ? [{ operation: source.list, collection: served.collection, versions: served.parent }]
      : [];
  });
}

/** These routes serve what no resource writes: other data sources, ephemerals and actions. */
function inventedRoutes(provider: ProviderDefinition, context: MockContext): MockRoute[] {
  const route = (
    operation: Operation | undefined,
    attributes?: Attributes,
    isList = false,
  ): MockRoute[] =>
    operation ? [inventedRoute(context, operation, attributes ?? {}, isList)] : [];
  return blocksOf(provider).flatMap(([, block]) => {
    if ("list" in block) return route(block.list, block.attributes, true);
    if ("read" in block) return route(block.read, block.attributes);
    if ("invoke" in block) return route(block.invoke);
    if (!("open" in block)) return [];
    return [...route(block.open, block.attributes), ...route(block.renew), ...route(block.close)];
  });
}

function inventedRoute(
  context: MockContext,
  operation: Operation,
  attributes: Attributes,
  isList: boolean,
): MockRoute {
  const { contract, replies, tasks } = context;
  const invent = (): Json => {
    const schema = contract.below(contract.replySchema(operation), isList ? [0] : []);
    return replies.invented(attributes, schema);
  };
  return {
    operation,
    fit: () => LAST_RESORT,
    serve: (call) => {
      context.requireParents(operation, call.parameters);
      if (isList) return pageOf(operation, call.url, [invent()], (json) => json);
      const reply = replies.reply(operation, invent());
      return tasks.run(operation, call, { effect: () => undefined, reply });
    },
  };
}
