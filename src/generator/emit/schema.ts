import { camelCase, pascalCase } from "change-case";
import pluralize from "pluralize";
import type {
  Attributes,
  Identity,
  ListType,
  MapType,
  ObjectType,
  ScalarType,
  Type,
} from "../../definition/attribute.js";
import type { Rule } from "../../definition/rule.js";
import { memoize } from "../util/memoize.js";
import { call, Code, Multiline, optionalArgument } from "./code.js";
import type { EmitOptions } from "./emitted-file.js";
import { memberName } from "./escape.js";
import {
  DECIMAL,
  modulePath,
  type Member,
  type ModuleScope,
  type NameHint,
} from "./module-scope.js";
import type { SharedSchemas } from "./shared-schemas.js";

/** All modules of one provider share one context. */
export interface EmitContext extends EmitOptions {
  readonly shared: SharedSchemas;
}

/** A schema comes with the TypeScript type of its values. */
export interface EmittedType {
  readonly schema: Code;
  readonly type: string;
}

export interface EmittedAttributes {
  readonly schema: Multiline;
  readonly members: readonly Member[];
}

interface Position {
  readonly scope: ModuleScope;
  readonly context: EmitContext;
  /** The path has the attribute names from the top level down. */
  readonly path: readonly string[];
  /** The hint is the path, with the singular for an element. */
  readonly hint: NameHint;
  readonly isElement?: boolean;
  /** Top-level attributes keep their short names though deeper ones are declared first. */
  readonly reserved: ReadonlySet<string>;
}

const singular = memoize((word) => pluralize.singular(word));

export function sharedSchemaPath(name: string): string {
  return `${modulePath("schemas", name)}.ts`;
}

/**
 * The nested objects, ordered sets and semantic types that the attributes use are declared in
 * `scope`. Other modules define those in `imported`.
 */
export function emitAttributes(
  attributes: Attributes,
  scope: ModuleScope,
  context: EmitContext,
  imported?: ReadonlyMap<string, EmittedType>,
): EmittedAttributes {
  const nesting = Object.entries(attributes).filter(
    ([, { type }]) => type.kind === "object" || "element" in type,
  );
  const reserved = new Set(nesting.map(([name]) => name));
  return attributesAt(attributes, { scope, context, path: [], hint: [], reserved }, imported);
}

export function emitMainObject(
  type: ObjectType,
  { name, doc }: { readonly name: string; readonly doc: string },
  scope: ModuleScope,
  context: EmitContext,
): Code {
  const declareModel = scope.mainInterface(name, doc);
  const { schema, members } = emitAttributes(type.attributes, scope, context);
  const options = optionalArgument(optionsOf(type, scope));
  return call(`${scope.runtime("t")}.object<${declareModel(members)}>`, schema, ...options);
}

function attributesAt(
  attributes: Attributes,
  at: Position,
  imported?: ReadonlyMap<string, EmittedType>,
): EmittedAttributes {
  const emitted = Object.entries(attributes).map(([name, { type: declared, mode, ...options }]) => {
    const whole = imported?.get(name);
    const { schema, type } = whole ?? typeAt(declared, enter(at, name));
    const attribute = whole
      ? schema
      : call(builder(mode, at), schema, ...optionalArgument(options));
    return {
      entry: [name, attribute] as const,
      member: { name: memberName(name), type, hasQuestionToken: mode !== "required" },
    };
  });
  return {
    schema: new Multiline(Object.fromEntries(emitted.map(({ entry }) => entry))),
    members: emitted.map(({ member }) => member),
  };
}

function enter(at: Position, name: string): Position {
  const hint = at.reserved.has(name)
    ? [...at.hint.slice(0, -1), [...at.hint.slice(-1), name].join(" ")]
    : [...at.hint, name];
  return { ...at, path: [...at.path, name], hint, isElement: false };
}

function typeAt(declared: Type, at: Position): EmittedType {
  switch (declared.kind) {
    case "object":
      return objectAt(declared, at);
    case "list":
    case "map":
      return collectionAt(declared, at);
    default:
      return scalarAt(declared, at);
  }
}

function objectAt(declared: ObjectType, at: Position): EmittedType {
  const shared = at.context.shared.get(declared);
  if (shared) {
    const file = sharedSchemaPath(shared.name);
    const schema = at.scope.defaultImport(file, shared.name, "Object");
    return { schema, type: at.scope.mainInterfaceImport(file, shared.name) };
  }
  const { schema, members } = attributesAt(declared.attributes, at);
  const doc = `${at.isElement ? "An element" : "The value"} of \`${at.path.join(".")}\`.`;
  const type = at.scope.interface(at.hint, doc, members);
  const options = optionalArgument(optionsOf(declared, at.scope));
  const object = call(`${builder("object", at)}<${type}>`, schema, ...options);
  return { schema: at.scope.constant(at.hint, "Object", object), type };
}

function collectionAt(declared: ListType | MapType, at: Position): EmittedType {
  const hint = [...at.hint.slice(0, -1), singular(at.hint.at(-1) ?? "")];
  const element = typeAt(declared.element, { ...at, hint, isElement: true });
  const options = optionsOf(declared, at.scope);
  const build = (name: string, all: object): Code =>
    call(builder(name, at), element.schema, ...optionalArgument(all));

  if (declared.kind === "map") {
    return { schema: build("map", options), type: `Readonly<Record<string, ${element.type}>>` };
  }
  const type = `readonly (${element.type})[]`;
  if (!declared.identity) return { schema: build("list", options), type };
  const set = build("orderedSet", { ...identityOptions(declared.identity), ...options });
  return { schema: at.scope.constant(at.hint, "Set", set), type };
}

/** An option that has the runtime's default is left out. */
export function identityOptions({ keys, as, extra, ...rest }: Identity): object {
  return {
    keys: keys.length > 0 ? keys : undefined,
    as: as === "list" ? undefined : as,
    extra: extra === "drift" ? undefined : extra,
    ...rest,
  };
}

function scalarAt(declared: ScalarType, at: Position): EmittedType {
  const options = optionsOf(declared, at.scope);
  const name = declared.kind === "number" && declared.integer ? "integer" : declared.kind;
  const schema = call(builder(name, at), ...optionalArgument(options));
  const type = SCALAR_TYPES[declared.kind];
  if (!declared.normalize?.length) return { schema, type };

  // A semantic type is named after its rules where they say everything about it.
  const ruleNames = declared.normalize.flatMap((rule) =>
    rule.kind === "plain" ? [rule.name] : [],
  );
  const onlyRules =
    ruleNames.length === declared.normalize.length && Object.keys(options).length === 1;
  const hint = onlyRules ? [ruleNames.join(" ")] : at.hint;
  return { schema: at.scope.constant(hint, pascalCase(name), schema), type };
}

const SCALAR_TYPES = { string: "string", json: "string", number: DECIMAL, bool: "boolean" };

/** The choice of builder, or its first argument, says these fields. Any other is an option. */
const STRUCTURE = new Set(["kind", "integer", "attributes", "element", "identity", "normalize"]);
const NOT_EMITTED = "hints";

function optionsOf(declared: Type, scope: ModuleScope): object {
  const options = Object.entries(declared).filter(
    ([key]) => !STRUCTURE.has(key) && key !== NOT_EMITTED,
  );
  const normalize = (declared.normalize ?? []).map((rule) => ruleCode(rule, scope));
  return { ...Object.fromEntries(options), ...(normalize.length > 0 && { normalize }) };
}

function builder(name: string, { scope }: Position): string {
  return `${scope.runtime("t")}.${name}`;
}

function ruleCode(rule: Rule, scope: ModuleScope): Code {
  const rules = scope.runtime("rules");
  switch (rule.kind) {
    case "plain":
      return new Code(`${rules}.${camelCase(rule.name)}`);
    case "aliases":
      return call(`${rules}.aliases`, rule.words);
    case "replace":
      return call(`${rules}.replace`, rule.pattern, rule.with);
    case "unset":
      return call(`${rules}.unset`, rule.word);
    case "when": {
      const then = rule.then.map((inner) => ruleCode(inner, scope));
      return call(`${rules}.when`, rule.fields, then);
    }
    case "custom": {
      const normalizer = scope.authorExport(rule.file ?? "", rule.exportName, "Rule");
      return call(`${rules}.custom`, rule.exportName, normalizer);
    }
  }
}
