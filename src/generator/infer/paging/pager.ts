import type { Path } from "../../../definition/json.js";
import { type Operation, sourceOf } from "../../../definition/operation.js";
import type { Paging } from "../../../definition/paging.js";
import { visitOperations, type Visitor, visitVersioning } from "../../../definition/visit.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { collecting, operationNamed } from "../errors.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { fieldsOf, parseWirePath } from "../resources/fields.js";
import { child, type SchemaRef } from "../schema/index.js";
import { guessPaging } from "./guess-paging.js";
import type { PagingEntries, PagingOptions } from "./options.js";

const EVERY_LIST = "*";
const PATHS = new Set(["nextCursor", "elementCursor", "nextUrl", "total", "more"]);

/** What the author states of a list's paging wins over what the spec suggests. */
export class Pager {
  readonly diagnostics: Diagnostic[] = [];
  readonly #stated = new Map<SpecOperation | typeof EVERY_LIST, PagingOptions | false>();

  constructor(
    private readonly context: SpecContext,
    entries: PagingEntries,
    ref: SchemaRef,
  ) {
    for (const [text, options] of Object.entries(entries)) {
      const keys = collecting<SpecOperation | typeof EVERY_LIST>(this.diagnostics, () => [
        text === EVERY_LIST ? text : operationNamed(context, text, child(ref, text)),
      ]);
      for (const key of keys) this.#stated.set(key, options);
    }
  }

  /** An operation is paged if the author or a parameter says so. */
  isPaged(operation: SpecOperation): boolean {
    const stated = this.#stated.get(operation);
    if (stated !== undefined) return stated !== false;
    const { page, offset, cursor } = guessPaging(this.context.reader, operation, []);
    return (page ?? offset ?? cursor) !== undefined;
  }

  pagingOf(operation: SpecOperation, envelope: Path): Operation["paging"] {
    const stated = this.#stated.get(operation) ?? this.#stated.get(EVERY_LIST) ?? {};
    const paging = stated && this.#merge(operation, envelope, stated);
    return paging && Object.keys(paging).length === 0 ? undefined : paging;
  }

  #withPaging(list: Operation): Operation {
    const operation = this.context.operations.named(sourceOf(list));
    const paging = operation && this.pagingOf(operation, list.envelope ?? []);
    return paging === undefined ? list : { ...list, paging };
  }

  /** Each read through a list gets its paging, and so does each operation named `list`, at any depth. */
  resource(resource: InferredResource): InferredResource {
    const visitor: Visitor = {
      operation: (one, role) => (role === "list" || one.find ? this.#withPaging(one) : one),
    };
    const { operations, versioning } = resource;
    return {
      ...resource,
      operations: visitOperations(operations, visitor),
      ...(versioning && { versioning: visitVersioning(versioning, visitor) }),
    };
  }

  #merge(operation: SpecOperation, envelope: Path, stated: PagingOptions): Paging {
    const { reader } = this.context;
    const guess = guessPaging(reader, operation, envelope);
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

export function pagingParameters(paging: Operation["paging"]): string[] {
  if (!paging) return [];
  return [paging.page, paging.offset, paging.cursor, paging.size].filter((it) => it !== undefined);
}
