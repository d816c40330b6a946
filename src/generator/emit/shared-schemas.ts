import { snakeCase } from "change-case";
import { hasAttribute, isWritable } from "../../definition/attribute-facts.js";
import type { Attributes, ObjectType, Type } from "../../definition/attribute.js";
import { mapRecord } from "../../definition/records.js";

/** An object type that several modules use gets a module of its own. */
export interface SharedSchema {
  /** The name is the spec's in snake_case, plus what tells this form of the schema from others. */
  readonly name: string;
  readonly type: ObjectType;
}

export type SharedSchemas = ReadonlyMap<Type, SharedSchema>;

/** A schema user is a named schema in one form, or a module that is there anyway. */
interface SchemaUser {
  readonly users: Set<SchemaUser>;
  readonly uses: ObjectType[];
}

const MAX_NAME_LENGTH = 80;

/** `modules` has the attributes that each module declares. */
export function findSharedSchemas(modules: readonly Attributes[]): SharedSchemas {
  const contentOf = contentNumbers();
  const named = new Map<number, SchemaUser>();

  function visit(type: Type, user: SchemaUser): void {
    if ("element" in type) visit(type.element, user);
    if (type.kind !== "object") return;
    let inner = user;
    if (type.hints?.schemaName !== undefined) {
      inner = named.get(contentOf(type)) ?? { users: new Set(), uses: [] };
      named.set(contentOf(type), inner);
      inner.users.add(user);
      inner.uses.push(type);
      if (inner.uses.length > 1) return;
    }
    for (const attribute of Object.values(type.attributes)) visit(attribute.type, inner);
  }
  for (const attributes of modules)
    visit({ kind: "object", attributes }, { users: new Set(), uses: [] });

  const homes = new Map<SchemaUser, SchemaUser>();
  /** A schema is declared in the module that all its users lie in, or else in its own. */
  function homeOf(user: SchemaUser): SchemaUser {
    const [first = user, ...others] = homes.has(user)
      ? [homes.get(user)]
      : [...user.users].map(homeOf);
    homes.set(user, others.every((one) => one === first) ? first : user);
    return homes.get(user) ?? user;
  }

  const taken = new Set<string>();
  const shared = new Map<Type, SharedSchema>();
  for (const user of [...named.values()].filter((one) => homeOf(one) === one)) {
    const [type] = user.uses;
    if (!type) continue;
    const schema = { name: claimName(type, taken), type };
    for (const use of user.uses) shared.set(use, schema);
  }
  return shared;
}

function claimName(type: ObjectType, taken: Set<string>): string {
  const own = snakeCase(type.hints?.schemaName ?? "").slice(-MAX_NAME_LENGTH) || "object";
  const stem = taken.has(own) && !hasAttribute(type, isWritable) ? `${own}_read_only` : own;
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
  taken.add(name);
  return name;
}

/** Two types get the same number if they give the same code under the same name. */
function contentNumbers(): (type: Type) => number {
  const byType = new Map<Type, number>();
  const byText = new Map<string, number>();
  return function numberOf(type): number {
    const known = byType.get(type);
    if (known !== undefined) return known;
    const text = JSON.stringify({
      ...type,
      hints: type.hints?.schemaName,
      element: "element" in type && numberOf(type.element),
      attributes:
        type.kind === "object" &&
        mapRecord(type.attributes, (one) => ({ ...one, type: numberOf(one.type) })),
    });
    const number = byText.get(text) ?? byText.size;
    byText.set(text, number);
    byType.set(type, number);
    return number;
  };
}
