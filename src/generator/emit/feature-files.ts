import type { FeaturesModel } from "../../model/features.js";
import { block, type Code } from "./code.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { lazyModule, queryFile } from "./query-file.js";

const ACTIONS = { folder: "actions", definer: "defineAction" };
const EPHEMERAL = { folder: "ephemeral-resources", definer: "defineEphemeralResource" };

/** The features' part of the provider's definition. */
export function featureEntries(
  features: FeaturesModel,
): Record<keyof FeaturesModel, Code | undefined> {
  return {
    ephemeralResources: byName(features.ephemeralResources, (each) =>
      each.kind === "lookup"
        ? { resource: each.resource }
        : lazyModule(EPHEMERAL.folder, each.name),
    ),
    listResources: byName(features.listResources, ({ dataSource }) => dataSource),
    actions: byName(features.actions, (each) =>
      each.kind === "activation"
        ? { activates: each.resource }
        : lazyModule(ACTIONS.folder, each.name),
    ),
  };
}

function byName<Model extends { readonly name: string }>(
  models: readonly Model[] | undefined,
  entryOf: (model: Model) => unknown,
): Code | undefined {
  return models && block(Object.fromEntries(models.map((each) => [each.name, entryOf(each)])));
}

/** One that is made from a resource needs no file: its entry says all. */
export function featureFiles(
  { ephemeralResources = [], actions = [] }: FeaturesModel,
  options: EmitOptions,
): EmittedFile[] {
  return [
    ...ephemeralResources
      .filter((each) => each.kind === "request")
      .map(({ kind, open, renew, renewEvery, close, ...model }) =>
        queryFile({ ...EPHEMERAL, model, requests: { open, renew, renewEvery, close } }, options),
      ),
    ...actions
      .filter((each) => each.kind === "request")
      .map(({ kind, invoke, timeout, ...model }) =>
        queryFile({ ...ACTIONS, model, requests: { invoke, timeout } }, options),
      ),
  ];
}
