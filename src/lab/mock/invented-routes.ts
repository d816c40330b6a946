import { blocksOf } from "../../definition/visit.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import type { Json } from "../../runtime/values/index.js";
import type { MockRoute } from "./exchange.js";
import { pageOf } from "./paging.js";
import type { MockContext } from "./context.js";

/** Any route that has objects behind it fits better than this. */
const LAST_RESORT = -10;

/** These serve what no resource writes: other data sources, ephemeral resources and actions. */
export function inventedRoutes(provider: ProviderDefinition, context: MockContext): MockRoute[] {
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
