import { resolve } from "node:path";
import type { AttributeModel } from "../../model/attribute.js";
import { kindsOf } from "../../model/kinds.js";
import type { ResourceModel } from "../../model/provider.js";
import type { KindModel, VersioningModel } from "../../model/versioning.js";
import { block, call, Code, Commented, optionalArgument } from "./code.js";
import { definitionData } from "./definition-data.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { moduleFile } from "./module-file.js";
import { modulePath, ModuleScope } from "./module-scope.js";
import { emitAttributes, identityOptions, type EmittedType } from "./schema.js";

/** What a resource's module takes from the modules of its parent's versions and of its kinds. */
export interface VersioningImports {
  readonly versioning: Code;
  /** The attribute for each kind, by name. */
  readonly attributes: ReadonlyMap<string, EmittedType>;
}

/** For the reader of the generated code: what its values do not say by themselves. */
const NOTES = {
  kinds: "In the order of writing.",
  rank: "Of children that wait together, lower ranks are written first and deleted last.",
  parameters:
    "In a path, {$NAME} is this attribute of the parent, and {$version} a version's number.",
};

function withNotes(data: object): object {
  const notes = new Map(Object.entries(NOTES));
  return Object.fromEntries(
    Object.entries(data).map(([key, value]: [string, unknown]) => {
      const note = notes.get(key);
      return [key, note ? new Commented(note, value) : value];
    }),
  );
}

function parentOf(name: string, versioning: VersioningModel): string {
  return "parent" in versioning ? versioning.parent : name;
}

function versionsPath(parent: string): string {
  return `${modulePath("versions", parent)}.ts`;
}

function kindPath(parent: string, kind: string): string {
  return `${modulePath(modulePath("versions", parent), kind)}.ts`;
}

export function importVersioning(
  { name, attributes }: ResourceModel,
  versioning: VersioningModel,
  scope: ModuleScope,
  { out }: EmitOptions,
): VersioningImports {
  const { role, versions, ...rest } = versioning;
  const file = resolve(out, versionsPath(parentOf(name, versioning)));
  const common = {
    role,
    versions: scope.defaultImport(file, parentOf(name, versioning), "Versions"),
  };
  if (versioning.role !== "nested") {
    const data = withNotes(definitionData(rest));
    return { versioning: block({ ...common, ...data }), attributes: new Map() };
  }
  const kinds = versioning.kinds.map((kind) => {
    const module = resolve(out, kindPath(name, kind.name));
    const value = scope.defaultImport(module, kind.name, "Kind");
    const model = scope.mainInterfaceImport(module, kind.name);
    const isList = attributes.find((each) => each.name === kind.name)?.type.kind === "list";
    const schema = new Code(`${value.text}.attribute`);
    return { name: kind.name, value, schema, type: isList ? `readonly ${model}[]` : model };
  });
  const byName = block(Object.fromEntries(kinds.map((kind) => [kind.name, kind.value])));
  return {
    versioning: block(withNotes({ ...common, kinds: byName })),
    attributes: new Map(kinds.map((kind) => [kind.name, kind])),
  };
}

/** One module for each parent's versions, and one for each nested kind. */
export function versioningFiles(
  resources: readonly ResourceModel[],
  options: EmitOptions,
): EmittedFile[] {
  const files = new Map<string, EmittedFile>();
  for (const { name, attributes, versioning } of resources) {
    if (!versioning) continue;
    const path = versionsPath(parentOf(name, versioning));
    if (!files.has(path)) {
      const scope = new ModuleScope(resolve(options.out, path));
      const data = block(withNotes(definitionData(versioning.versions)));
      files.set(path, moduleFile(path, scope.outline(call(scope.runtime("defineVersions"), data))));
    }
    for (const kind of kindsOf({ versioning })) {
      const attribute = attributes.find((each) => each.name === kind.name);
      const file = attribute && kindFile(name, kind, attribute, options);
      if (file) files.set(file.path, file);
    }
  }
  return [...files.values()];
}

function kindFile(
  parent: string,
  { name, ...operations }: KindModel,
  { type, options: attributeOptions }: AttributeModel,
  options: EmitOptions,
): EmittedFile {
  const path = kindPath(parent, name);
  const scope = new ModuleScope(resolve(options.out, path));
  const what = type.kind === "list" ? "An element" : "The value";
  const doc = `${what} of \`${options.name}_${parent}.${name}\`.`;
  const declareModel = scope.mainInterface(name, doc);
  const element = type.kind === "list" ? type.element : type;
  const fields = emitAttributes(element.kind === "object" ? element.attributes : [], scope);
  const t = scope.runtime("t");
  const object = call(`${t}.object<${declareModel(fields.members)}>`, fields.schema);
  const child = scope.constant([name], "Object", object);
  const identity = type.kind === "list" ? type.identity : undefined;
  const children = identity ? call(`${t}.orderedSet`, child, identityOptions(identity)) : child;
  const attribute = call(`${t}.optional`, children, ...optionalArgument(attributeOptions));
  const definition = block({ attribute, ...definitionData(operations) });
  return moduleFile(path, scope.outline(call(scope.runtime("defineKind"), definition)));
}
