import type { Attribute, Attributes, Type } from "./attribute.js";
import type { DataSourceDefinition, ResourceLookup } from "./data-source.js";
import type { ActionDefinition, EphemeralDefinition, VersionActivation } from "./features.js";
import { mapWrite, type Operation, type Operations } from "./operation.js";
import type { ProviderDefinition, ResourceDefinition } from "./provider.js";
import { mapRecord } from "./records.js";
import type { Versioning, Versions } from "./versioning.js";

/** Each function gives what takes the place of its argument, and that is then visited further. */
export interface Visitor {
  /** `role` is the key that holds it, such as `create` or `list`, or `write NAME` or `opposite NAME`. */
  readonly operation?: (operation: Operation, role: string) => Operation;
  readonly attribute?: (attribute: Attribute, name: string) => Attribute;
  readonly type?: (type: Type) => Type;
}

/** A configuration can have a block of each of these. */
export type Block =
  | ResourceDefinition
  | DataSourceDefinition
  | EphemeralDefinition
  | ActionDefinition
  | ResourceLookup
  | VersionActivation;

/** Only the keys of `Holder` whose values are of this type remain. */
type KeysHolding<Holder, Value> = Holder extends unknown
  ? { [Key in keyof Holder]-?: NonNullable<Holder[Key]> extends Value ? Key : never }[keyof Holder]
  : never;

/** A new key that holds an operation does not compile until it is listed here. */
const OPERATION_KEYS = Object.keys({
  list: true,
  live: true,
  create: true,
  read: true,
  clone: true,
  update: true,
  delete: true,
  lookup: true,
  index: true,
  validate: true,
  seal: true,
  activate: true,
  deactivate: true,
  discard: true,
  open: true,
  renew: true,
  close: true,
  invoke: true,
} satisfies Record<KeysHolding<Block | Operations | Versions, Operation>, true>);

const ATTRIBUTE_KEYS = Object.keys({
  parameters: true,
  filters: true,
  attributes: true,
} satisfies Record<KeysHolding<Block, Attributes>, true>);

function mapFields<Holder extends object, Value>(
  holder: Holder,
  keys: readonly string[],
  change: (value: Value, key: string) => Value,
): Holder {
  const fields = holder as Partial<Record<string, Value>>;
  const changed = keys.flatMap((key) =>
    fields[key] ? [[key, change(fields[key], key)] as const] : [],
  );
  return { ...holder, ...Object.fromEntries(changed) };
}

function visitOperation(given: Operation, role: string, visitor: Visitor): Operation {
  const operation = visitor.operation?.(given, role) ?? given;
  const { task } = operation;
  if (!task || !task.poll) return operation;
  return { ...operation, task: { ...task, poll: visitOperation(task.poll, "poll", visitor) } };
}

function visitOwnOperations<Holder extends object>(holder: Holder, visitor: Visitor): Holder {
  return mapFields(holder, OPERATION_KEYS, (one: Operation, role) =>
    visitOperation(one, role, visitor),
  );
}

export function visitOperations(operations: Operations, visitor: Visitor): Operations {
  const own = visitOwnOperations(operations, visitor);
  if (!own.writes) return own;
  const writes = mapRecord(own.writes, (write, name) =>
    mapWrite(write, (one, role) => visitOperation(one, `${role} ${name}`, visitor)),
  );
  return { ...own, writes };
}

export function visitVersioning(versioning: Versioning, visitor: Visitor): Versioning {
  const { environments } = versioning.versions;
  const versions = {
    ...visitOwnOperations(versioning.versions, visitor),
    ...(environments && {
      environments: mapRecord(environments, (one) => visitOwnOperations(one, visitor)),
    }),
  };
  if (versioning.role !== "nested") return { ...visitOwnOperations(versioning, visitor), versions };
  const kinds = mapRecord(versioning.kinds, (kind) => ({
    ...visitOwnOperations(kind, visitor),
    operations: visitOperations(kind.operations, visitor),
  }));
  return { ...versioning, versions, kinds };
}

function visitType(given: Type, visitor: Visitor): Type {
  const type = visitor.type?.(given) ?? given;
  if (type.kind === "object")
    return { ...type, attributes: visitAttributes(type.attributes, visitor) };
  return "element" in type ? { ...type, element: visitType(type.element, visitor) } : type;
}

export function visitAttributes(attributes: Attributes, visitor: Visitor): Attributes {
  if (!visitor.attribute && !visitor.type) return attributes;
  return mapRecord(attributes, (given, name) => {
    const attribute = visitor.attribute?.(given, name) ?? given;
    return { ...attribute, type: visitType(attribute.type, visitor) };
  });
}

export function visitBlock<Given extends Block>(given: Given, visitor: Visitor): Given {
  const block = mapFields(given, ATTRIBUTE_KEYS, (all: Attributes) =>
    visitAttributes(all, visitor),
  );
  if (!("operations" in block)) return visitOwnOperations(block, visitor);
  const { operations, versioning } = block;
  return {
    ...block,
    operations: visitOperations(operations, visitor),
    ...(versioning && { versioning: visitVersioning(versioning, visitor) }),
  };
}

const BLOCK_KEYS = ["resources", "dataSources", "ephemeralResources", "actions"] as const;

export function visitProvider(provider: ProviderDefinition, visitor: Visitor): ProviderDefinition {
  return mapFields(provider, BLOCK_KEYS, (blocks: Readonly<Record<string, Block>>) =>
    mapRecord(blocks, (block) => visitBlock(block, visitor)),
  );
}

export function blocksOf(provider: ProviderDefinition): [name: string, block: Block][] {
  return BLOCK_KEYS.flatMap((key) => Object.entries<Block>(provider[key] ?? {}));
}

/** Operations count at any depth. */
export function operationsIn(block: Block): Operation[] {
  const found: Operation[] = [];
  visitBlock(block, { operation: (operation) => (found.push(operation), operation) });
  return found;
}

/** Only the operations count that stand right in `holder`, or write one of its attributes. */
export function operationsByRole(holder: object): [role: string, Operation][] {
  const found: [string, Operation][] = [];
  mapFields(holder, OPERATION_KEYS, (one: Operation, role) => (found.push([role, one]), one));
  const writes = Object.entries((holder as Pick<Operations, "writes">).writes ?? {});
  for (const [name, write] of writes)
    mapWrite(write, (one, role) => (found.push([`${role} ${name}`, one]), one));
  return found;
}
