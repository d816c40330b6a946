import { placeholdersIn } from "../../definition/address.js";
import { type Operation, sourceOf } from "../../definition/operation.js";
import { parsePath, shapeOf } from "../../generator/infer/operations/path-template.js";
import { groupBy } from "../../generator/util/group-by.js";
import { isObject, isScalar, type Json, member } from "../../runtime/values/index.js";
import type { Collection, StoredObject } from "./collection.js";
import type { RoutedRequest, Parameters, MockRoute } from "./exchange.js";
import { pageOf } from "./paging.js";
import type { VersionStore } from "./versions.js";
import type { MockContext } from "./context.js";

/** A list endpoint is an operation that gives the objects of a collection. */
export interface ListEndpoint {
  readonly operation: Operation;
  readonly collection: Collection;
  readonly versions?: VersionStore | undefined;
}

interface Element {
  readonly listing: ListEndpoint;
  readonly stored: StoredObject;
}

/** Each operation gets one route, which gives the objects of all the collections that it lists. */
export function listRoutes(context: MockContext, listings: readonly ListEndpoint[]): MockRoute[] {
  const bySource = groupBy(listings, ({ operation }) => [sourceOf(operation)]);
  return [...bySource.values()].flatMap((all) => {
    const distinct = all.filter(
      (one, at) => all.findIndex(({ collection }) => collection === one.collection) === at,
    );
    return all[0] ? [listRoute(context, all[0].operation, distinct)] : [];
  });
}

function listRoute(
  context: MockContext,
  operation: Operation,
  listings: readonly ListEndpoint[],
): MockRoute {
  const show = ({ listing, stored }: Element): Json => {
    const { collection } = listing;
    if (sourceOf(collection.operations.read) === sourceOf(operation)) {
      const json = context.replies.object(collection, stored);
      stored.busyReads = 0;
      return json;
    }
    const schema = context.contract.below(context.contract.replySchema(operation), [0]);
    return context.replies.summary(collection, stored, schema);
  };
  const elementsFor = (call: RoutedRequest): Element[] =>
    listings.flatMap((listing) => {
      const given = translated(operation, listing, call.parameters);
      const parameters = listing.versions?.admit(given, false) ?? given;
      const isShown = listing.collection.operations.gone?.when !== undefined;
      return listing.collection
        .within(parameters)
        .filter(({ isDeleted }) => isShown || !isDeleted)
        .map((stored) => ({ listing, stored }));
    });
  return {
    operation,
    serve: (call) => {
      context.requireParents(operation, call.parameters);
      const filters = filtersIn(operation, call);
      const wanted = elementsFor(call).filter(
        (element) => filters.length === 0 || passes(show(element), filters),
      );
      // The newest comes first, which is seldom the order of a configuration.
      return pageOf(operation, call.url, wanted.reverse(), show);
    },
  };
}

/** A data source has its own names for the parameters of the path that creates an object. */
function translated(asked: Operation, listing: ListEndpoint, given: Parameters): Parameters {
  const { create, read } = listing.collection.operations;
  const shape = (operation: Operation): string => shapeOf(parsePath(operation.path).segments);
  const model = [create, read].find(
    (one) => one && `${shape(one)}/`.startsWith(`${shape(asked)}/`),
  );
  const names = placeholdersIn((model ?? listing.operation).path);
  const inPath = placeholdersIn(asked.path);
  const renamed = Object.entries(given).map(
    ([name, text]) => [names[inPath.indexOf(name)] ?? name, text] as const,
  );
  return Object.fromEntries(renamed);
}

type Filter = readonly [field: string, texts: readonly string[]];

function filtersIn(operation: Operation, { url }: RoutedRequest): Filter[] {
  const ofPaging = new Set<unknown>(Object.values(operation.paging || {}));
  const names = [...new Set(url.searchParams.keys())].filter((name) => !ofPaging.has(name));
  return names.map((name) => [name, url.searchParams.getAll(name)]);
}

/** A query parameter that has the name of a scalar field must equal it. */
function passes(element: Json, filters: readonly Filter[]): boolean {
  return filters.every(([field, texts]) => {
    const value = isObject(element) ? member(element, field) : undefined;
    if (!isScalar(value)) return true;
    return texts.some((text) => [text, ...text.split(",")].includes(String(value)));
  });
}
