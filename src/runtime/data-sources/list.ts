import { addressOf } from "../../definition/address.js";
import type { Attributes } from "../../definition/attribute.js";
import { argumentsOf, type ListSource, type Query } from "../../definition/data-source.js";
import type { Operation } from "../../definition/operation.js";
import { mapRecord, own } from "../../definition/records.js";
import { refreshState } from "../lifecycle/refresh.js";
import type { ResourceModule } from "../modules.js";
import type { ApiClient } from "../http/types.js";
import { ResourceApi } from "../calls/resource-api.js";
import { withImportId } from "../lifecycle/import-id.js";
import { type Call, ProviderError } from "../base/errors.js";
import { withDigests } from "../values/digest.js";
import type { ObjectValue, Value } from "../values/value.js";
import { elementAttributes, soleInlineName } from "./schemas.js";

/** The reader gets the objects of a list data source. */
export class ListReader {
  /** An element has the attributes that its resource declares. */
  readonly attributes: Attributes;

  constructor(
    readonly source: ListSource,
    readonly resource: ResourceModule | undefined,
    private readonly client: () => ApiClient,
  ) {
    this.attributes = elementAttributes(source, resource);
  }

  async items(config: ObjectValue, call: Call): Promise<Value[]> {
    const name = soleInlineName(this.attributes);
    const objects = await this.objects(config, call);
    return name === undefined ? objects : objects.map((object) => own(object, name) ?? null);
  }

  /**
   * Each element comes as a resource's state would hold it, with its parents' parameters. No page
   * is read after `enough` elements.
   */
  async objects(config: ObjectValue, call: Call, enough = Infinity): Promise<ObjectValue[]> {
    const { source, resource, attributes, client } = this;
    const label = `${source.list.method} ${source.list.path}`;
    const api = new ResourceApi(argumentsOf(source), client, resource?.operations.gone);
    let seen = 0;
    const operation = filtered(source.list, source);
    const elements = await api.elements(operation, config, call, () => ++seen >= enough);
    if (!elements) {
      const detail = `${label} says that there is no such list. Check the arguments.`;
      throw new ProviderError("The list does not exist", detail);
    }
    const address = resource ? addressOf(resource.attributes, resource.operations.read) : [];
    return new ResourceApi(attributes, client).decode(elements, label, call).map((decoded) => {
      const inherited = mapRecord(source.parameters ?? {}, ({ type }, name) =>
        own(attributes, name)?.type.kind === type.kind
          ? (own(decoded, name) ?? own(config, name))
          : undefined,
      );
      return withImportId(attributes, address, { ...stateOf(attributes, decoded), ...inherited });
    });
  }
}

/** The result has the filters among its query parameters. */
export function filtered(operation: Operation, { filters = {} }: Query): Operation {
  const set = Object.entries(filters).map(([name, { wire }]) => [wire || name, name] as const);
  return { ...operation, query: { ...operation.query, ...Object.fromEntries(set) } };
}

/** The state holds a decoded reply with digests in place of write-only content. */
export function stateOf(attributes: Attributes, decoded: ObjectValue): ObjectValue {
  return refreshState(attributes, null, withDigests(attributes, decoded)).value;
}
