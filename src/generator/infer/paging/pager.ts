import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { unknownOperation } from "../../diagnostics/resource-codes.js";
import type { OperationModel } from "../../../model/operation.js";
import type { PagingModel } from "../../../model/paging.js";
import type { ResourceModel } from "../../../model/provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { placeAt, type Context } from "../resources/context.js";
import { fieldsOf, parseWirePath } from "../resources/fields.js";
import { child, isRecord, type SchemaRef } from "../schema/index.js";
import { guessPaging } from "./guess-paging.js";
import type { PagingEntries, PagingOptions } from "./options.js";

const EVERY_LIST = "*";
const PATHS = new Set(["nextCursor", "elementCursor", "nextUrl", "total", "more"]);

/** Gives list operations their paging: what the author states, over what the spec suggests. */
export class Pager {
  readonly diagnostics: Diagnostic[] = [];
  readonly #stated = new Map<SpecOperation | typeof EVERY_LIST, PagingOptions | false>();

  constructor(
    private readonly context: Context,
    entries: PagingEntries,
    ref: SchemaRef,
  ) {
    const { operations, reader } = context;
    for (const [text, options] of Object.entries(entries)) {
      const key = text === EVERY_LIST ? text : operations.named(text);
      if (key) {
        this.#stated.set(key, options);
      } else {
        const place = placeAt(reader, child(ref, text).pointer);
        this.diagnostics.push(unknownOperation({ text, nearest: operations.nearest(text) }, place));
      }
    }
  }

  /** Whether the author or a parameter says that the operation has pages. */
  isPaged(operation: SpecOperation): boolean {
    const stated = this.#stated.get(operation);
    if (stated !== undefined) return stated !== false;
    const { page, offset, cursor } = guessPaging(this.context.reader, operation, []);
    return (page ?? offset ?? cursor) !== undefined;
  }

  list(model: OperationModel): OperationModel {
    const operation = this.context.operations.named(model.source);
    if (!operation) return model;
    const stated = this.#stated.get(operation) ?? this.#stated.get(EVERY_LIST) ?? {};
    const paging = stated && this.#merge(operation, model, stated);
    if (paging && Object.keys(paging).length === 0) return model;
    return { ...model, request: { ...model.request, paging } };
  }

  /** Pages each read through a list, and each operation named `list`, at any depth. */
  resource(resource: ResourceModel): ResourceModel {
    const visit = (node: unknown, key: string): unknown => {
      if (key === "attributes") return node;
      if (Array.isArray(node)) return node.map((each) => visit(each, ""));
      if (!isRecord(node)) return node;
      if (typeof node.source === "string" && isRecord(node.request)) {
        const isList = key === "list" || node.request.find !== undefined;
        return isList ? this.list(node as unknown as OperationModel) : node;
      }
      return Object.fromEntries(Object.entries(node).map(([name, it]) => [name, visit(it, name)]));
    };
    return visit(resource, "") as ResourceModel;
  }

  #merge(
    operation: SpecOperation,
    { request }: OperationModel,
    stated: PagingOptions,
  ): PagingModel {
    const { reader } = this.context;
    const guess = guessPaging(reader, operation, request.envelope ?? []);
    const { page, firstPage, offset, cursor, nextCursor, elementCursor, ...rest } = guess;
    const turns = (stated.page ?? stated.offset ?? stated.cursor ?? stated.nextUrl) !== undefined;
    const fields = fieldsOf(reader, operation.reply?.schema);
    const own = Object.entries(stated).map(([key, value]): [string, unknown] => [
      key,
      PATHS.has(key) ? parseWirePath(String(value), fields) : value,
    ]);
    return {
      ...(stated.size !== undefined && { size: stated.size, pageSize: 100 }),
      ...(turns && !(page && page === stated.page) ? rest : guess),
      ...Object.fromEntries(own),
    };
  }
}

/** The query parameters that paging sets, and that are therefore no filters. */
export function pagingParameters({ request: { paging } }: OperationModel): string[] {
  if (!paging) return [];
  return [paging.page, paging.offset, paging.cursor, paging.size].filter((it) => it !== undefined);
}
