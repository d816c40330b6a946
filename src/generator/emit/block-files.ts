import type { Attributes } from "../../definition/attribute.js";
import type { Query } from "../../definition/data-source.js";
import type { Guess } from "../../definition/explanations.js";
import type { Invocation } from "../../definition/features.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { operationsIn, type Block } from "../../definition/visit.js";
import { call, type Multiline } from "./code.js";
import { definitionCode } from "./definition-code.js";
import type { EmittedFile } from "./emitted-file.js";
import { ModuleScope } from "./module-scope.js";
import { emitAttributes, emitMainObject, sharedSchemaPath, type EmitContext } from "./schema.js";
import type { SharedSchema } from "./shared-schemas.js";
import { importVersioning } from "./versioning.js";

/** A block is a resource, a data source, an ephemeral resource or an action. */
export interface BlockModule<Definition> {
  readonly name: string;
  readonly path: string;
  readonly definition: Definition;
  readonly guesses: readonly Guess[];
}

export function resourceFile(
  module: BlockModule<ResourceDefinition>,
  context: EmitContext,
): EmittedFile {
  const { name, path, definition: resource } = module;
  const { attributes, operations, versioning, ...rest } = resource;
  const scope = new ModuleScope(context.out, path);
  const declareModel = scope.mainInterface(name, `The resource \`${context.name}_${name}\`.`);
  const imports = versioning && importVersioning(name, attributes, versioning, scope);
  const { schema, members } = emitAttributes(attributes, scope, context, imports?.attributes);
  const isActivation = versioning?.role === "activation";
  const fields = {
    ...rest,
    attributes: schema,
    ...(!isActivation && { operations }),
    versioning: imports?.fields,
  };
  const definer = scope.runtime(isActivation ? "defineActivation" : "defineResource");
  const callee = `${definer}<${declareModel(members)}>`;
  return blockFile(module, scope, callee, definitionCode(fields, operationsIn(resource), scope));
}

/** `definer` names the runtime's function that checks the definition. */
export function queryFile(
  module: BlockModule<Block & Query & Invocation>,
  definer: string,
  context: EmitContext,
): EmittedFile {
  const { definition, path } = module;
  const scope = new ModuleScope(context.out, path);
  const schema = (attributes?: Attributes): Multiline | undefined =>
    attributes && emitAttributes(attributes, scope, context).schema;
  const { description, deprecated, parameters, filters, attributes, ...rest } = definition;
  const fields = {
    description,
    deprecated,
    parameters: schema(parameters),
    filters: schema(filters),
    attributes: schema(attributes),
    ...rest,
  };
  const callee = scope.runtime(definer);
  return blockFile(module, scope, callee, definitionCode(fields, operationsIn(definition), scope));
}

/** Each guess becomes a comment beside what it decided, or else above the whole definition. */
function blockFile(
  { guesses }: BlockModule<unknown>,
  scope: ModuleScope,
  callee: string,
  fields: Multiline,
): EmittedFile {
  const general: string[] = [];
  const commented = guesses.reduce((code, { about, text }) => {
    const placed = code.withComment(about, `Guess: ${text}`);
    if (!placed) general.push(`Guess: ${text}`);
    return placed ?? code;
  }, fields);
  return scope.file(call(callee, commented), general);
}

export function sharedSchemaFile({ name, type }: SharedSchema, context: EmitContext): EmittedFile {
  const scope = new ModuleScope(context.out, sharedSchemaPath(name));
  const doc = `The spec's schema \`${type.hints?.schemaName ?? name}\`.`;
  return scope.file(emitMainObject(type, { name, doc }, scope, context));
}
