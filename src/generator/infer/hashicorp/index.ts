import { own } from "../../../definition/records.js";
import { unusedSetting } from "../../diagnostics/config-codes.js";
import type { LoadedSpec } from "../../load/loaded-spec.js";
import { isObject, parsePointer } from "../../load/pointer.js";
import { inferProvider } from "../infer-provider.js";
import type { InferredBlocks } from "../inferred-provider.js";
import { OperationIndex } from "../operations/operation-index.js";
import { readOperations } from "../operations/spec-operation.js";
import type { ConfiguredSpec } from "../origin.js";
import { SchemaReader } from "../schema/index.js";
import { type ConfigFile, readHashicorpConfig } from "./config.js";
import { Translation } from "./translate.js";

const EXTENSION = "x-terraform";

/** The configuration becomes entries of `x-terraform`. What the spec says there wins. */
export function withHashicorpConfig(spec: LoadedSpec, path: string): ConfiguredSpec {
  const file = readHashicorpConfig(path);
  const reader = new SchemaReader(spec);
  const operations = new OperationIndex(readOperations(reader));
  const globals = [own(spec.document[EXTENSION], "globals")].flat();
  const translate = (inferred?: InferredBlocks): ConfiguredSpec => {
    const translation = new Translation(file, reader, operations, globals, inferred);
    const translated = {
      infer: false,
      resources: translation.resources(),
      dataSources: translation.dataSources(),
    };
    const isConfigured = (pointer: string): boolean => {
      const keys = parsePointer(pointer);
      return depthIn({ [EXTENSION]: translated }, keys) > Math.max(depthIn(spec.document, keys), 1);
    };
    return {
      document: { ...spec.document, [EXTENSION]: merged(translated, spec.document[EXTENSION]) },
      isConfigured,
      locate: (pointer) =>
        isConfigured(pointer)
          ? translation.locate(parsePointer(pointer).slice(1))
          : spec.locate(pointer),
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

/** The depth is the number of leading keys that the tree has. */
function depthIn(tree: unknown, [key, ...rest]: readonly string[]): number {
  const below = key === undefined ? undefined : own(tree, key);
  return below === undefined ? 0 : 1 + depthIn(below, rest);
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
