import { recursiveSchema } from "../../diagnostics/schema-codes.js";
import type { SchemaContext } from "./context.js";
import { planFields } from "./fields.js";
import type { FlatSchema } from "./flat-schema.js";
import { keysOf } from "./identity.js";
import type { Overrides } from "./overrides.js";
import { align, elementOf } from "./replies.js";
import type { SchemaReader } from "./schema-reader.js";
import {
  ANYTHING,
  elementRef,
  type PendingField,
  hasInput,
  leadOf,
  mapSides,
  schemasOf,
  type TypeKind,
  typeKindOf,
  type ValueSchemas,
} from "./value-schemas.js";

/** A resource may have only so many attributes below its top level, and only so deep. */
export const LIMITS = { writable: 2000, computed: 300, depth: 24 } as const;

/** A node holds a value and what lies below it. It is filled in when its turn comes. */
export interface ValueNode {
  readonly schemas: ValueSchemas;
  readonly parent?: ValueNode;
  readonly depth: number;
  shape: TypeKind;
  /** The value has a structure, but is JSON all the same. */
  cut?: boolean;
  members: readonly { readonly field: PendingField; readonly node: ValueNode }[];
  element?: ValueNode;
}

/** The tree grows breadth first, so that a budget is spent on the attributes nearest the top. */
export function growTree(
  context: SchemaContext,
  overrides: Overrides,
  schemas: ValueSchemas,
): ValueNode {
  const { reader } = context;
  const root: ValueNode = { schemas, depth: 0, shape: "object", members: [] };
  const queue = [root];
  const left = { writable: LIMITS.writable as number, computed: LIMITS.computed as number };
  const add = (parent: ValueNode, inner: ValueSchemas): ValueNode => {
    const lead = leadOf(inner);
    const emptyVariant = inner.decided !== undefined && lead.type === "object" && lead.closed;
    const shape = emptyVariant ? "object" : typeKindOf(reader, lead);
    const node = { schemas: inner, parent, depth: parent.depth + 1, shape, members: [] };
    queue.push(node);
    return node;
  };

  const whyCut = (node: ValueNode): string | undefined => {
    const variant = node.schemas.decided !== undefined;
    if (node.depth > LIMITS.depth) return `it is more than ${String(LIMITS.depth)} levels deep`;
    // A variant was paid for with its object.
    if (node === root || (variant && !leadOf(node.schemas).union)) return undefined;
    const isDecided = [...context.decisions.keys()].some((at) =>
      at.startsWith(`${node.schemas.path}.`),
    );
    if (!variant && (node.schemas.pending.length > 0 || isDecided)) return undefined;
    if (!variant && repeats(node)) return "its schema contains itself";
    if (node.shape !== "object") return undefined;
    const kind = hasInput(node.schemas) ? "writable" : "computed";
    const cost = Math.max(...schemasOf(node.schemas).map((schema) => sizeOf(reader, schema)));
    // An element with keys is worth its cost, but not without end.
    if (cost > left[kind] + (node.schemas.hoist?.size && !variant ? LIMITS.writable : 0)) {
      return `the limit of ${String(LIMITS[kind])} nested ${kind} attributes is reached`;
    }
    left[kind] -= cost;
    return undefined;
  };

  for (const node of queue) {
    if (node.shape !== "object" && node.shape !== "list" && node.shape !== "map") continue;
    const cause = whyCut(node);
    if (cause !== undefined) {
      node.shape = "json";
      node.cut = true;
      context.report(
        recursiveSchema,
        { path: node.schemas.path, cause },
        leadOf(node.schemas).pointer,
      );
    } else if (node.shape === "object") {
      const fields = planFields(context, overrides, node.schemas);
      node.members = fields.map((field) => ({ field, node: add(node, field.schemas) }));
    } else {
      node.element = add(node, elementSchemas(context, node.schemas));
    }
  }
  return root;
}

function repeats({ schemas, parent }: ValueNode): boolean {
  const { identity } = leadOf(schemas);
  for (let outer = parent; outer && identity !== ""; outer = outer.parent) {
    if (leadOf(outer.schemas).identity === identity) return true;
  }
  return false;
}

function sizeOf(reader: SchemaReader, { properties, union }: FlatSchema): number {
  const variants = (union?.variants ?? []).map(({ schema }) => reader.flatten(schema).properties);
  const added = variants.flatMap((own) => [...own.keys()].filter((name) => !properties.has(name)));
  return properties.size + variants.length + added.length;
}

function elementSchemas(context: SchemaContext, schemas: ValueSchemas): ValueSchemas {
  const elements = mapSides(schemas, (schema) => {
    const ref = elementRef(schema);
    return ref ? context.use(ref) : ANYTHING;
  });
  const lead = leadOf(elements);
  const sides = mapSides(elements, (schema) => align(context.reader, lead, schema) ?? ANYTHING);
  const created = schemas.created && elementOf(context.reader, schemas.created);
  const keys = keysOf(context, schemas, sides)?.keys ?? [];
  const hoist = new Set(keys.flatMap((key) => [key, key.replace(/\..*/, "")]));
  return { ...sides, path: schemas.path, pending: schemas.pending, hoist, created };
}
