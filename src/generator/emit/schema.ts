import { pascalCase } from "change-case";
import pluralize from "pluralize";
import type { AttributeModel, ListModel, MapModel, ObjectModel } from "../../model/attribute.js";
import type { IdentityModel, TypeModel } from "../../model/attribute.js";
import { memoize } from "../util/memoize.js";
import { block, call, type Code, optionalArgument } from "./code.js";
import { memberName } from "./escape.js";
import type { Member } from "./module-file.js";
import type { ModuleScope, NameHint } from "./module-scope.js";
import { ruleCode } from "./rules.js";

/** A schema, and the TypeScript type of its values. */
export interface EmittedType {
  readonly schema: Code;
  readonly type: string;
}

export interface EmittedAttributes {
  readonly schema: Code;
  readonly members: readonly Member[];
}

interface Position {
  readonly scope: ModuleScope;
  /** Attribute names from the top level. */
  readonly path: readonly string[];
  /** The same, with the singular for an element. */
  readonly hint: NameHint;
  readonly isElement?: boolean;
  /** Top-level attributes, which keep their short names though deeper ones are declared first. */
  readonly reserved: ReadonlySet<string>;
}

const singular = memoize((word) => pluralize.singular(word));

type ScalarModel = Exclude<TypeModel, ObjectModel | ListModel | MapModel>;

/**
 * Declares in `scope` the nested objects, ordered sets and semantic types that they use.
 * `imported` are the attributes that other modules define.
 */
export function emitAttributes(
  attributes: readonly AttributeModel[],
  scope: ModuleScope,
  imported?: ReadonlyMap<string, EmittedType>,
): EmittedAttributes {
  const nesting = attributes.filter(({ type }) => type.kind === "object" || "element" in type);
  const reserved = new Set(nesting.map(({ name }) => name));
  return attributesAt(attributes, { scope, path: [], hint: [], reserved }, imported);
}

function attributesAt(
  attributes: readonly AttributeModel[],
  at: Position,
  imported?: ReadonlyMap<string, EmittedType>,
): EmittedAttributes {
  const emitted = attributes.map(({ name, type: model, mode, options }) => {
    const whole = imported?.get(name);
    const { schema, type } = whole ?? typeAt(model, enter(at, name));
    const attribute = whole
      ? schema
      : call(builder(mode, at), schema, ...optionalArgument(options));
    return {
      entry: [name, attribute] as const,
      member: { name: memberName(name), type, hasQuestionToken: mode !== "required" },
    };
  });
  return {
    schema: block(Object.fromEntries(emitted.map(({ entry }) => entry))),
    members: emitted.map(({ member }) => member),
  };
}

function enter(at: Position, name: string): Position {
  const hint = at.reserved.has(name)
    ? [...at.hint.slice(0, -1), [...at.hint.slice(-1), name].join(" ")]
    : [...at.hint, name];
  return { ...at, path: [...at.path, name], hint, isElement: false };
}

function typeAt(model: TypeModel, at: Position): EmittedType {
  switch (model.kind) {
    case "object":
      return objectAt(model, at);
    case "list":
    case "map":
      return collectionAt(model, at);
    default:
      return scalarAt(model, at);
  }
}

function objectAt(model: ObjectModel, at: Position): EmittedType {
  const { schema, members } = attributesAt(model.attributes, at);
  const doc = `${at.isElement ? "An element" : "The value"} of \`${at.path.join(".")}\`.`;
  const type = at.scope.interface(at.hint, doc, members);
  const options = optionalArgument(optionsOf(model, at));
  const object = call(`${builder("object", at)}<${type}>`, schema, ...options);
  return { schema: at.scope.constant(at.hint, "Object", object), type };
}

function collectionAt(model: ListModel | MapModel, at: Position): EmittedType {
  const hint = [...at.hint.slice(0, -1), singular(at.hint.at(-1) ?? "")];
  const element = typeAt(model.element, { ...at, hint, isElement: true });
  const options = optionsOf(model, at);
  const build = (name: string, all: object): Code =>
    call(builder(name, at), element.schema, ...optionalArgument(all));

  if (model.kind === "map") {
    return { schema: build("map", options), type: `Readonly<Record<string, ${element.type}>>` };
  }
  const type = `readonly (${element.type})[]`;
  if (!model.identity) return { schema: build("list", options), type };
  const set = build("orderedSet", { ...identityOptions(model.identity), ...options });
  return { schema: at.scope.constant(at.hint, "Set", set), type };
}

/** Without the runtime's defaults. */
export function identityOptions({ keys, as, extra, ...rest }: IdentityModel): object {
  return {
    keys: keys.length > 0 ? keys : undefined,
    as: as === "list" ? undefined : as,
    extra: extra === "drift" ? undefined : extra,
    ...rest,
  };
}

function scalarAt(model: ScalarModel, at: Position): EmittedType {
  const options = optionsOf(model, at);
  const name = model.kind === "number" && model.integer ? "integer" : model.kind;
  const schema = call(builder(name, at), ...optionalArgument(options));
  const type = scalarType(model, at.scope);
  if (!model.normalize?.length) return { schema, type };

  // A semantic type is named after its rules where they say everything about it.
  const ruleNames = model.normalize.flatMap((rule) => (rule.kind === "plain" ? [rule.name] : []));
  const onlyRules =
    ruleNames.length === model.normalize.length && Object.keys(options).length === 1;
  const hint = onlyRules ? [ruleNames.join(" ")] : at.hint;
  return { schema: at.scope.constant(hint, pascalCase(name), schema), type };
}

function scalarType({ kind }: ScalarModel, scope: ModuleScope): string {
  if (kind === "number") return scope.runtimeType("Decimal");
  return kind === "bool" ? "boolean" : "string";
}

/** What the choice of builder or its first argument says. Any other field is an option. */
const STRUCTURE = new Set(["kind", "integer", "attributes", "element", "identity", "normalize"]);
const NOT_EMITTED = "hints";

function optionsOf(model: TypeModel, { scope }: Position): object {
  const options = Object.entries(model).filter(
    ([key]) => !STRUCTURE.has(key) && key !== NOT_EMITTED,
  );
  const normalize = (model.normalize ?? []).map((rule) => ruleCode(rule, scope));
  return { ...Object.fromEntries(options), ...(normalize.length > 0 && { normalize }) };
}

function builder(name: string, { scope }: Position): string {
  return `${scope.runtime("t")}.${name}`;
}
