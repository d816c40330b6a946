import type { DataSourceModel } from "../../model/data-source.js";
import { block, type Code } from "./code.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { lazyModule, queryFile } from "./query-file.js";

const FOLDER = "data-sources";

/** The `dataSources` of the provider's definition. */
export function dataSourceEntries(sources: readonly DataSourceModel[]): Code | undefined {
  const entries = sources.map(
    ({ name, kind, resource }) =>
      [name, kind === "lookup" ? { resource } : lazyModule(FOLDER, name)] as const,
  );
  return entries.length > 0 ? block(Object.fromEntries(entries)) : undefined;
}

/** A lookup needs no file: its entry says all. */
export function dataSourceFiles(
  sources: readonly DataSourceModel[],
  options: EmitOptions,
): EmittedFile[] {
  return sources.flatMap((each) => (each.kind === "lookup" ? [] : [dataSourceFile(each, options)]));
}

function dataSourceFile(source: DataSourceModel, options: EmitOptions): EmittedFile {
  const { kind, operation, ...model } = source;
  const requests = { [kind === "list" ? "list" : "read"]: operation.request };
  const needsAttributes = kind === "object";
  return queryFile(
    { folder: FOLDER, definer: "defineDataSource", model, needsAttributes, requests },
    options,
  );
}
