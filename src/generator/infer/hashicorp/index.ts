import { own } from "../../../definition/records.js";
import { unusedSetting } from "../../diagnostics/hashicorp-codes.js";
import type { LoadedSpec } from "../../load/loaded-spec.js";
import { formatPointer, isObject, parsePointer } from "../../load/pointer.js";
import { inferProvider } from "../infer-provider.js";
import type { InferredBlocks } from "../inferred-provider.js";
import { OperationIndex } from "../operations/operation-index.js";
import { readOperations } from "../operations/spec-operation.js";
import { SchemaReader } from "../schema/index.js";
import { type ConfigFile, readHashicorpConfig } from "./config.js";
import { Translation } from "./translate.js";

const EXTENSION = "x-terraform";

/** This gives the spec as if its `x-terraform` said what the configuration does. What it does say wins. */
export function withHashicorpConfig(spec: LoadedSpec, path: string): LoadedSpec {
  const file = readHashicorpConfig(path);
  markSets(spec.document);
  const reader = new SchemaReader(spec);
  const operations = new OperationIndex(readOperations(reader));
  const globals = [own(spec.document[EXTENSION], "globals")].flat();
  const translate = (inferred?: InferredBlocks): LoadedSpec => {
    const translation = new Translation(file, reader, operations, globals, inferred);
    const translated = {
      infer: false,
      resources: translation.resources(),
      dataSources: translation.dataSources(),
    };
    return {
      document: { ...spec.document, [EXTENSION]: merged(translated, spec.document[EXTENSION]) },
      locate: (pointer) => locate(spec, file, pointer),
      files: [...spec.files, file.source.file],
      diagnostics: [
        ...spec.diagnostics,
        ...file.diagnostics,
        ...providerWarnings(file),
        ...translation.diagnostics,
      ],
    };
  };
  // The first edition nests every attribute as bodies do, which is how the configuration names them.
  return translate(inferProvider(translate(), { edition: 1 }).blocks);
}

function merged(under: unknown, over: unknown): unknown {
  if (!isObject(under) || !isObject(over)) return over ?? under;
  const keys = new Set([...Object.keys(under), ...Object.keys(over)]);
  return Object.fromEntries([...keys].map((key) => [key, merged(own(under, key), own(over, key))]));
}

/** To HashiCorp's generator, `format: set` makes an array a set. */
function markSets(node: unknown): void {
  if (typeof node !== "object" || node === null) return;
  if (isObject(node) && node.format === "set" && isObject(node.items)) {
    node["x-identifying-keys"] ??= { keys: [], as: "set" };
  }
  for (const inner of Object.values(node)) markSets(inner);
}

/** What the configuration gave is found there, under the nearest of its own keys. */
function locate(
  spec: LoadedSpec,
  { source }: ConfigFile,
  pointer: string,
): ReturnType<LoadedSpec["locate"]> {
  const keys = parsePointer(pointer);
  const [top, section, name = "", key = ""] = keys;
  const isWritten = keys.reduce<unknown>(own, spec.document) !== undefined;
  if (top !== EXTENSION || isWritten) return spec.locate(pointer);
  const inner = ["parameters", "attributes"].includes(key) ? "schema" : key;
  const holder = section === "dataSources" ? "data_sources" : "resources";
  return source.locate(formatPointer([holder, name, inner]));
}

function providerWarnings({ config, source }: ConfigFile): LoadedSpec["diagnostics"] {
  if (!config.provider.schema_ref) return [];
  const warning = {
    setting: "provider.schema_ref",
    reason: "the provider block has the settings that its requests use",
    remedy: "Move a parameter to the provider block with globals in x-terraform.",
  };
  return [unusedSetting(warning, { location: source.locate("/provider/schema_ref") })];
}
