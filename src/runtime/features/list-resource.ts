import type { Attributes } from "../../definition/attribute.js";
import { argumentsOf, type ListSource } from "../../definition/data-source.js";
import { own } from "../../definition/records.js";
import type { ProviderContext } from "../data-sources/data-source.js";
import { ListReader } from "../data-sources/list.js";
import { formatImportId } from "../lifecycle/import-id.js";
import { type Call, ProviderError } from "../base/errors.js";
import type { ManagedResource } from "../lifecycle/types.js";
import { configurable } from "../lifecycle/validate.js";
import type { ObjectValue } from "../values/value.js";
import type { Listed, ListResource } from "./service.js";

const TITLES = ["display_name", "full_name", "name", "title", "username", "login"];
const READS_AT_ONCE = 8;

/** A list resource finds the objects of the resource `name` through its list data source. */
export function createListResource(
  name: string,
  source: ListSource,
  context: ProviderContext,
): ListResource {
  return {
    ...configurable({ ...source, attributes: argumentsOf(source) }),

    async list(config, { limit, whole }, call) {
      const resource = await context.managed(name);
      const listing = new ListReader(source, await context.definition(name), context.client);
      const objects = await listing.objects(config, call, limit + 1);
      if (objects.length > limit) {
        const detail = `Only the first ${String(limit)} are shown. Raise limit in the list block.`;
        call.report({ severity: "warning", summary: "There are more objects", detail });
      }
      const found = objects.slice(0, limit).map((state) => {
        const id = formatImportId(resource.address ?? [], state);
        if (id === undefined) throw unnamed(source, resource);
        return { id, state, displayName: titleOf(resource.schema.attributes, state) ?? id };
      });
      return whole ? readWhole(resource, found, call) : found;
    },
  };
}

/** A list often leaves fields out, so each object is read as its import would be. */
async function readWhole(
  resource: ManagedResource,
  found: readonly (Listed & { readonly id: string })[],
  call: Call,
): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (let start = 0; start < found.length; start += READS_AT_ONCE) {
    const reads = found.slice(start, start + READS_AT_ONCE).map(async ({ id, displayName }) => {
      const read = await resource.read(resource.import(id, call), call);
      return read ? [{ displayName, state: read.state }] : [];
    });
    listed.push(...(await Promise.all(reads)).flat());
  }
  return listed;
}

function titleOf(attributes: Attributes, state: ObjectValue): string | undefined {
  return TITLES.filter((name) => !own(attributes, name)?.sensitive)
    .map((name) => own(state, name))
    .find((value): value is string => typeof value === "string" && value !== "");
}

function unnamed({ list }: ListSource, { address = [] }: ManagedResource): ProviderError {
  return new ProviderError(
    "A listed object has no identity",
    `An element in the reply to ${list.method} ${list.path} lacks one of ${address.join(", ")}, so it cannot be imported.`,
  );
}
