import type { InspectResult } from "../../generator/inspect.js";
import { featureOperations, type ActionModel, type EphemeralModel } from "../../model/features.js";
import { operationRows } from "./operation-rows.js";
import { versioningJson } from "./versions.js";

export function inspectionJson({ provider, diagnostics }: InspectResult): string {
  const resources = provider.resources.map((resource) => ({
    name: resource.name,
    operations: Object.fromEntries(operationRows(resource)),
    versioning: resource.versioning && versioningJson(resource.versioning, operationRows),
    guesses: resource.guesses,
    attributes: resource.attributes,
  }));
  const dataSources = (provider.dataSources ?? []).map(({ operation, ...source }) => ({
    ...source,
    operations: { read: operation.source },
    paging: operation.request.paging,
  }));
  const features = {
    ephemeralResources: (provider.ephemeralResources ?? []).map(featureJson),
    listResources: provider.listResources ?? [],
    actions: (provider.actions ?? []).map(featureJson),
  };
  const report = { ...provider, resources, dataSources, ...features, diagnostics };
  // JSON.stringify leaves these control characters as they are, and the terminal would not.
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(report, null, 2).replace(/[\x7f-\x9f]/g, escape)}\n`;
}

function featureJson(feature: ActionModel | EphemeralModel): object {
  const operations = featureOperations(feature).map(
    ([role, { source }]) => [role, source] as const,
  );
  const rest = Object.entries(feature).filter(
    ([key]) => !operations.some(([role]) => role === key),
  );
  return { ...Object.fromEntries(rest), operations: Object.fromEntries(operations) };
}
