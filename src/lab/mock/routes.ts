import type { Attribute } from "../../definition/attribute.js";
import type { Operation, Operations } from "../../definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { kindsOf } from "../../definition/versioning.js";
import { runtimeAttributes } from "../../definitions/attributes.js";
import { childAttributes } from "../../model/kinds.js";
import { Collection } from "./collection.js";
import type { Route } from "./exchange.js";
import { inventedRoutes } from "./invented-routes.js";
import { type Listing, listRoutes } from "./list-routes.js";
import { ObjectRoutes, type Versioning } from "./object-routes.js";
import { Versions } from "./versions.js";
import type { World } from "./world.js";

/** Attributes that the provider keeps for itself, by the role of their resource. */
const PROVIDERS_OWN: Readonly<Record<string, readonly string[]>> = {
  nested: ["activate", "active_version", "draft_version"],
  child: ["revision"],
};

interface Served extends Versioning {
  readonly collection: Collection;
  readonly list?: Operation | undefined;
}

/** A route for each operation that the provider uses. */
export function routesOf(provider: ProviderDefinition, world: World): Route[] {
  const byName = new Map<string, Served>();
  const served: Served[] = [];
  const isChild = ({ versioning }: ResourceDefinition): number =>
    Number(versioning?.role === "child");
  for (const resource of provider.resources.toSorted((a, b) => isChild(a) - isChild(b))) {
    const [first, ...kinds] = serve(resource, byName, world);
    if (!first) continue;
    byName.set(resource.name, first);
    served.push(first, ...kinds);
  }
  for (const { collection, parent } of served) {
    world.register(collection);
    parent?.children.push(collection);
  }
  const routes = [
    ...served.flatMap((each) => each.own?.routes() ?? []),
    ...served.flatMap((each) => new ObjectRoutes(world, each.collection, each).all()),
    ...listRoutes(world, [...served.flatMap(listingsOf), ...dataSourceListings(provider, byName)]),
    ...inventedRoutes(provider, world),
  ];
  return [...routes, ...world.tasks.routes(routes.map(({ operation }) => operation))];
}

/** The resource's own collection, then one for each kind of child that it holds. */
function serve(
  resource: ResourceDefinition,
  known: ReadonlyMap<string, Served>,
  world: World,
): Served[] {
  const { name, attributes, operations, versioning } = resource;
  if (versioning?.role === "activation") return [];
  const kinds = kindsOf(resource);
  const skipped = [...(PROVIDERS_OWN[versioning?.role ?? ""] ?? []), ...kinds.map((k) => k.name)];
  const own = attributes.filter((attribute) => !skipped.includes(attribute.name));
  const collection = collectionOf(world, name, own, operations);
  if (!versioning || versioning.role === "unversioned") return [{ collection }];
  if (versioning.role === "child") {
    return [{ collection, list: versioning.list, parent: known.get(versioning.parent)?.own }];
  }
  const versions = new Versions(versioning.versions, collection, world.replies);
  const children = kinds.map((kind) => ({
    collection: collectionOf(
      world,
      kind.name,
      childAttributes(resource, kind.name),
      kind.operations,
    ),
    list: kind.list,
    parent: versions,
  }));
  return [{ collection, own: versions }, ...children];
}

function collectionOf(
  { customRules }: World,
  name: string,
  attributes: readonly Attribute[],
  operations: Operations,
): Collection {
  return new Collection(name, runtimeAttributes(attributes, customRules), operations);
}

function listingsOf({ collection, list, parent }: Served): Listing[] {
  const { read, lookup } = collection.operations;
  return [read.request.find && read, list, lookup].flatMap((operation) =>
    operation ? [{ operation, collection, versions: parent }] : [],
  );
}

function dataSourceListings(
  provider: ProviderDefinition,
  known: ReadonlyMap<string, Served>,
): Listing[] {
  return (provider.dataSources ?? []).flatMap(({ kind, resource, operation }) => {
    const served = kind === "list" ? known.get(resource ?? "") : undefined;
    return served ? [{ operation, collection: served.collection, versions: served.parent }] : [];
  });
}
