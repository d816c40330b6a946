import { resolve } from "node:path";
import type { ResourceModel } from "../../model/provider.js";
import { block, call } from "./code.js";
import { definitionData } from "./definition-data.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { moduleFile } from "./module-file.js";
import { modulePath, ModuleScope } from "./module-scope.js";
import { emitAttributes } from "./schema.js";
import { importVersioning } from "./versioning.js";

export function resourceFile(resource: ResourceModel, options: EmitOptions): EmittedFile {
  const { name, attributes, operations, versioning, ...rest } = resource;
  const path = `${modulePath("resources", name)}.ts`;
  const scope = new ModuleScope(resolve(options.out, path));
  const declareModel = scope.mainInterface(name, `The resource \`${options.name}_${name}\`.`);
  const imports = versioning && importVersioning(resource, versioning, scope, options);
  const { schema, members } = emitAttributes(attributes, scope, imports?.attributes);
  const definition = call(
    `${scope.runtime("defineResource")}<${declareModel(members)}>`,
    block({
      ...definitionData(rest),
      attributes: schema,
      ...definitionData({ operations }),
      versioning: imports?.versioning,
    }),
  );
  return moduleFile(path, scope.outline(definition));
}
