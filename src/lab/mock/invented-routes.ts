import type { Attribute } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { runtimeAttributes } from "../../definitions/attributes.js";
import type { Json } from "../../runtime/values/json.js";
import type { Route } from "./exchange.js";
import { pageOf } from "./paging.js";
import type { World } from "./world.js";

/** Less than any route that has objects behind it. */
const LAST_RESORT = -10;

/** For what no resource writes: other data sources, ephemeral resources and actions. */
export function inventedRoutes(provider: ProviderDefinition, world: World): Route[] {
  const { dataSources = [], ephemeralResources = [], actions = [] } = provider;
  const route = (
    operation: Operation | undefined,
    attributes: readonly Attribute[] = [],
  ): Route[] => (operation ? [inventedRoute(world, operation, attributes, false)] : []);
  return [
    ...dataSources
      .filter(({ kind }) => kind !== "lookup")
      .map((one) => inventedRoute(world, one.operation, one.attributes, one.kind === "list")),
    ...ephemeralResources.flatMap((one) =>
      one.kind === "request"
        ? [...route(one.open, one.attributes), ...route(one.renew), ...route(one.close)]
        : [],
    ),
    ...actions.flatMap((one) => (one.kind === "request" ? route(one.invoke) : [])),
  ];
}

function inventedRoute(
  world: World,
  operation: Operation,
  attributes: readonly Attribute[],
  isList: boolean,
): Route {
  const { contract, replies, tasks } = world;
  const invent = (): Json => {
    const schema = contract.below(contract.replySchema(operation), isList ? [0] : []);
    return replies.invented(runtimeAttributes(attributes, world.customRules), schema);
  };
  return {
    operation,
    fit: () => LAST_RESORT,
    serve: (call) => {
      world.requireParents(operation, call.parameters);
      if (isList) return pageOf(operation, call.url, [invent()], (json) => json);
      const reply = replies.reply(operation, invent());
      return tasks.run(operation, call, { effect: () => undefined, reply });
    },
  };
}
