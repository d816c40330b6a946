import { isObject } from "../../load/pointer.js";
import { groupBy } from "../../util/group-by.js";
import {
  addsNothing,
  listedMembers,
  mergeAlike,
  mergeSame,
  realMembers,
  target,
  type UnionMember,
} from "./collapse.js";
import type { Union } from "./flat-schema.js";
import {
  allowsNull,
  componentName,
  declarations,
  keyword,
  listedValues,
  type SchemaPart,
  type SchemaParts,
} from "./parts.js";
import {
  child,
  elements,
  entries,
  lookUp,
  rootRef,
  type DanglingRef,
  type SchemaRef,
} from "./schema-ref.js";

export interface UnionReading {
  readonly nullable: boolean;
  readonly dangling: readonly DanglingRef[];
  readonly union?: Union;
  /** Where there is no real choice, this schema says the same. */
  readonly merged?: SchemaRef;
}

interface UnionMembers {
  readonly members: readonly UnionMember[];
  readonly heirs: ReadonlySet<unknown>;
}

const SCHEMAS = "#/components/schemas/";

export class UnionReader {
  /** Every heir of an owner meets its union again, so this remembers it by the owner's node. */
  readonly #listed = new Map<unknown, UnionMembers>();
  readonly #subtypes = new Map<unknown, ReadonlyMap<unknown, SchemaRef>>();
  #heirs: Map<unknown, SchemaRef[]> | undefined;

  constructor(
    private readonly document: unknown,
    private readonly gather: (ref: SchemaRef) => SchemaParts,
  ) {}

  read(owner: SchemaPart, parts: readonly SchemaPart[]): UnionReading | undefined {
    if (!owner.node.oneOf && !owner.node.anyOf && !owner.node.discriminator) return undefined;
    const listed = this.#listed.get(owner.node) ?? this.#offer(owner, listedMembers(owner));
    this.#listed.set(owner.node, listed);
    const { members: all, heirs } =
      listed.members.length > 0 ? listed : this.#offer(owner, this.#subtypesOf(owner, parts));
    if (all.length === 0) return undefined;
    // A variant that inherits from the union's owner has made the choice already.
    if (parts.some(({ node }) => node !== owner.node && heirs.has(node))) return undefined;

    const found = {
      nullable: all.some((member) => allowsNull(member.parts)),
      dangling: all.flatMap((member) => member.dangling),
    };
    const members = realMembers(all);
    const [first] = members;
    if (!first) return found;
    const tagged = this.#union(owner, parts, members);
    if (members.length === 1 && !(heirs.has(target(first)) && tagged.discriminator)) {
      return { ...found, merged: first.ref };
    }
    const merged = mergeAlike(owner, members);
    if (merged) return { ...found, merged };
    const same = tagged.discriminator === undefined && mergeSame(owner, members, this.gather);
    if (same) return { ...found, merged: same };
    return addsNothing(parts, members) ? found : { ...found, union: tagged };
  }

  #offer(owner: SchemaPart, refs: readonly SchemaRef[]): UnionMembers {
    const members = this.#splice(refs);
    const heirs = members.filter(({ parts }) => parts.some(({ node }) => node === owner.node));
    return { members, heirs: new Set(heirs.map(target)) };
  }

  /**
   * A schema that adds properties to a base type is one subtype, not a choice among them, unless
   * it is only a base itself: the discriminator names several heirs of it, and not it.
   */
  #subtypesOf(owner: SchemaPart, parts: readonly SchemaPart[]): readonly SchemaRef[] {
    if (!owner.node.discriminator) return [];
    const subtypes =
      this.#subtypes.get(owner.node) ??
      new Map(this.#findSubtypes(owner).map((ref) => [ref.node, ref]));
    this.#subtypes.set(owner.node, subtypes);
    const own = new Set(this.gather(owner).parts.map(({ node }) => node));
    const added = parts.filter(({ node }) => !own.has(node) && isObject(node.properties));
    if (parts.some(({ node }) => !own.has(node) && subtypes.has(node))) return [];
    if (added.length === 0) return [...subtypes.values()];
    if (owner !== parts.find(({ node }) => node.discriminator)) return [];
    if (subtypes.has(owner.node)) return [];
    const heirs = [...subtypes.values()].filter((subtype) =>
      added.every((part) => this.gather(subtype).parts.some(({ node }) => node === part.node)),
    );
    return heirs.length > 1 ? heirs : [];
  }

  #mapping(owner: SchemaRef): [string, SchemaRef][] {
    return entries(child(owner, "discriminator", "mapping")).flatMap(([tag, { node }]) => {
      if (typeof node !== "string") return [];
      const ref = lookUp(this.document, node.startsWith("#") ? node : SCHEMAS + node);
      return ref ? [[tag, ref]] : [];
    });
  }

  #findSubtypes(owner: SchemaPart): SchemaRef[] {
    const mapped = this.#mapping(owner).map(([, ref]) => ref);
    if (mapped.length > 0) return mapped;
    this.#heirs ??= groupBy(
      entries(child(rootRef(this.document), "components", "schemas")).map(([, schema]) => schema),
      (schema) => elements(child(schema, "allOf")).map((member) => child(member, "$ref").node),
    );
    const found = new Set(this.#heirs.get(owner.pointer.replace(/(\/allOf\/\d+)+$/, "")));
    for (const { pointer } of found) {
      for (const heir of this.#heirs.get(pointer) ?? []) found.add(heir);
    }
    return [...found];
  }

  /** A member that is nothing but a union gives way to its own members. */
  #splice(refs: readonly SchemaRef[]): UnionMember[] {
    const members: UnionMember[] = [];
    const seen = new Set<unknown>();
    const stack = refs.toReversed();
    for (let ref = stack.pop(); ref; ref = stack.pop()) {
      const member = { ref, ...this.gather(ref) };
      if (seen.has(target(member))) continue;
      seen.add(target(member));
      const bare = !keyword(member.parts, "properties") && !keyword(member.parts, "discriminator");
      const inner = bare ? member.parts.flatMap(listedMembers) : [];
      if (inner.length > 0) stack.push(...inner.reverse());
      else members.push(member);
    }
    return members;
  }

  #union(owner: SchemaPart, parts: readonly SchemaPart[], members: readonly UnionMember[]): Union {
    const holder = [owner, ...parts].find(({ node }) => isObject(node.discriminator)) ?? owner;
    const stated = child(holder, "discriminator", "propertyName").node;
    const field = typeof stated === "string" ? stated : this.#tagField(members);
    const fallback = child(holder, "discriminator", "defaultMapping").node;
    const mapping = new Map<string | undefined, string[]>();
    for (const [tag, ref] of this.#mapping(holder)) {
      const name = componentName(this.gather(ref).parts);
      mapping.set(name, [...(mapping.get(name) ?? []), tag]);
    }
    const lists = members.map((one) => (field === undefined ? [] : this.#listedTags(one, field)));
    const byFirst = groupBy(lists, ([first]) => [first]);
    const tagsOf = (member: UnionMember, index: number): string[] => {
      if (field === undefined) return [];
      const name = componentName(member.parts);
      const mapped = mapping.get(name);
      if (name !== undefined && mapped) return mapped;
      const listed = lists[index] ?? [];
      const shared = byFirst.get(listed[0])?.length !== 1;
      if (listed.length > 0 && !shared) return listed;
      // The default variant stands for every other value, so the author must give the field.
      if (typeof fallback === "string" && fallback.split("/").at(-1) === name) return [];
      // A schema's name is its tag by default, but not where the field's own values rule it out.
      return name !== undefined && (listed.length === 0 || listed.includes(name)) ? [name] : [];
    };
    const variants = members.map((one, index) => ({ schema: one.ref, tags: tagsOf(one, index) }));
    return variants.every(({ tags }) => tags.length > 0) && field !== undefined
      ? { pointer: owner.pointer, discriminator: field, variants }
      : { pointer: owner.pointer, variants: variants.map(({ schema }) => ({ schema, tags: [] })) };
  }

  /** A field with one value in each member, another in each, tells them apart. */
  #tagField(members: readonly UnionMember[]): string | undefined {
    return [...declarations(members[0]?.parts ?? []).keys()].sort().find((field) => {
      const tags = members.map((member) => this.#listedTags(member, field));
      return tags.every(({ length }) => length === 1) && new Set(tags.flat()).size === tags.length;
    });
  }

  #listedTags({ parts }: UnionMember, field: string): string[] {
    const declared = parts.map((part) => child(part, "properties", field));
    const values = listedValues(declared.flatMap((ref) => this.gather(ref).parts)) ?? [];
    return values.filter((value) => typeof value === "string");
  }
}
