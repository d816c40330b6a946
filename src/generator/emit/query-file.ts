import { resolve } from "node:path";
import type { AttributeModel } from "../../model/attribute.js";
import type { InvocationModel } from "../../model/features.js";
import { block, call, Code } from "./code.js";
import { definitionData } from "./definition-data.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { moduleFile } from "./module-file.js";
import { modulePath, ModuleScope } from "./module-scope.js";
import { emitAttributes } from "./schema.js";

/** A data source, an ephemeral resource or an action: arguments, and requests that take them. */
export interface QueryModule {
  readonly folder: string;
  /** The runtime's function that checks the definition. */
  readonly definer: string;
  readonly model: Omit<InvocationModel, "kind">;
  /** Whether `attributes` is written even if there is none. */
  readonly needsAttributes?: boolean;
  /** Its operations, and what else follows the schema. */
  readonly requests: object;
}

/** An entry of the provider's definition that loads a module when it is asked for. */
export function lazyModule(folder: string, name: string): Code {
  return new Code(`() => ${call("import", `./${modulePath(folder, name)}.js`).text}`);
}

export function queryFile(query: QueryModule, options: EmitOptions): EmittedFile {
  const { name, parameters, filters, separators, attributes, ...rest } = query.model;
  const path = `${modulePath(query.folder, name)}.ts`;
  const scope = new ModuleScope(resolve(options.out, path));
  const schema = (models: readonly AttributeModel[], isNeeded = false): Code | undefined =>
    isNeeded || models.length > 0 ? emitAttributes(models, scope).schema : undefined;
  const definition = block({
    ...definitionData(rest),
    parameters: schema(parameters),
    filters: schema(filters),
    separators,
    attributes: schema(attributes, query.needsAttributes),
    ...definitionData(query.requests),
  });
  const outline = scope.outline(call(scope.runtime(query.definer), definition));
  // The top level has no interface, so only a nested object uses a type of the runtime.
  const types = JSON.stringify(outline.declarations.filter(({ kind }) => kind === "interface"));
  const imports = outline.imports.map(({ from, names }) => ({
    from,
    names: names.filter(({ name, isTypeOnly }) => !isTypeOnly || types.includes(name)),
  }));
  return moduleFile(path, { ...outline, imports });
}
