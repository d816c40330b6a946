import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import { kindsOf, type Kind, type Versioning } from "../../definition/versioning.js";
import { operationsIn } from "../../definition/visit.js";
import { call, Code, Multiline, optionalArgument } from "./code.js";
import { definitionCode } from "./definition-code.js";
import type { EmittedFile } from "./emitted-file.js";
import { modulePath, ModuleScope } from "./module-scope.js";
import { emitMainObject, identityOptions, type EmitContext, type EmittedType } from "./schema.js";

/** A resource's module takes these from the modules of its parent's versions and of its kinds. */
export interface VersioningImports {
  /** The fields are those of its `versioning`, with the imported names in them. */
  readonly fields: object;
  /** Each kind has one attribute, under its name. */
  readonly attributes: ReadonlyMap<string, EmittedType>;
}

const PLACEHOLDERS_NOTE =
  "In a path, {$NAME} is this attribute of the parent, and {$version} a version's number.";

function parentOf(name: string, versioning: Versioning): string {
  return "parent" in versioning ? versioning.parent : name;
}

function versionsPath(parent: string): string {
  return `${modulePath("versions", parent)}.ts`;
}

function kindPath(parent: string, kind: string): string {
  return `${modulePath(modulePath("versions", parent), kind)}.ts`;
}

export function importVersioning(
  name: string,
  attributes: Attributes,
  versioning: Versioning,
  scope: ModuleScope,
): VersioningImports {
  const parent = parentOf(name, versioning);
  const versions = scope.defaultImport(versionsPath(parent), parent, "Versions");
  const imported = new Map<string, EmittedType>();
  const kinds = mapRecord(kindsOf(versioning), (_, kind) => {
    const module = kindPath(name, kind);
    const value = scope.defaultImport(module, kind, "Kind");
    const model = scope.mainInterfaceImport(module, kind);
    const type = own(attributes, kind)?.type.kind === "list" ? `readonly ${model}[]` : model;
    imported.set(kind, { schema: new Code(`${value.text}.attribute`), type });
    return value;
  });
  const fields = {
    ...versioning,
    versions,
    ...(versioning.role === "nested" && { kinds: new Multiline(kinds) }),
  };
  return { fields, attributes: imported };
}

/** Each parent's versions get one module, and so does each nested kind. */
export function versioningFiles(
  resources: ProviderDefinition["resources"],
  context: EmitContext,
): EmittedFile[] {
  const files = new Map<string, EmittedFile>();
  for (const [name, resource] of Object.entries(resources)) {
    const { attributes, versioning } = resource;
    if (!versioning) continue;
    const operations = operationsIn(resource);
    const path = versionsPath(parentOf(name, versioning));
    if (!files.has(path)) {
      const scope = new ModuleScope(context.out, path);
      const code = definitionCode(versioning.versions, operations, scope);
      const noted = code.withComment(["parameters"], PLACEHOLDERS_NOTE);
      files.set(path, scope.file(call(scope.runtime("defineVersions"), noted)));
    }
    for (const kind of Object.entries(kindsOf(versioning))) {
      const attribute = own(attributes, kind[0]);
      const file = attribute && kindFile(name, kind, attribute, operations, context);
      if (file) files.set(file.path, file);
    }
  }
  return [...files.values()];
}

function kindFile(
  parent: string,
  [name, kind]: readonly [string, Kind],
  { type, mode, ...options }: Attribute,
  operations: readonly Operation[],
  context: EmitContext,
): EmittedFile {
  const scope = new ModuleScope(context.out, kindPath(parent, name));
  const doc = `${type.kind === "list" ? "An element" : "The value"} of \`${context.name}_${parent}.${name}\`.`;
  const element = { kind: "object", attributes: nestedAttributes(type) } as const;
  const object = emitMainObject(element, { name, doc }, scope, context);
  const child = scope.constant([name], "Object", object);
  const t = scope.runtime("t");
  const identity = type.kind === "list" ? type.identity : undefined;
  const children = identity ? call(`${t}.orderedSet`, child, identityOptions(identity)) : child;
  const attribute = call(`${t}.${mode}`, children, ...optionalArgument(options));
  const code = definitionCode({ attribute, ...kind }, operations, scope);
  return scope.file(call(scope.runtime("defineKind"), code));
}
