import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { NO_EXPLANATIONS, type Explanations } from "../../definition/explanations.js";
import { invocationAttributes, type Invocation } from "../../definition/features.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { mapRecord, own, pick } from "../../definition/records.js";
import { kindsOf } from "../../definition/versioning.js";
import { blocksOf, operationsIn, type Block } from "../../definition/visit.js";
import { queryFile, resourceFile, sharedSchemaFile, type BlockModule } from "./block-files.js";
import { call, Code, Multiline, print } from "./code.js";
import type { EmitOptions, EmittedFile } from "./emitted-file.js";
import { modulePath } from "./module-scope.js";
import { findSharedSchemas } from "./shared-schemas.js";
import { templateFile } from "./template-file.js";
import { versioningFiles } from "./versioning.js";

export const FOLDERS = {
  resources: "resources",
  dataSources: "data-sources",
  ephemeralResources: "ephemeral-resources",
  actions: "actions",
} as const;

type BlockKey = keyof typeof FOLDERS;

/** A block that the runtime makes from a resource needs no module: its entry says all. */
function hasModule(block: Block): boolean {
  return operationsIn(block).length > 0;
}

/** Each file is yielded as it is made, so that the formatter need not wait for the last. */
export function* emitProvider(
  provider: ProviderDefinition,
  options: EmitOptions,
  explanations: Explanations = NO_EXPLANATIONS,
): Generator<EmittedFile> {
  const { resources, dataSources, ephemeralResources, listResources, actions, ...settings } =
    provider;
  const shared = findSharedSchemas(blocksOf(provider).flatMap(([, block]) => declaredBy(block)));
  const context = { name: options.name, out: options.out, shared };

  const entries = (key: BlockKey): Multiline | undefined => {
    const lazy = (name: string): Code =>
      new Code(`() => ${call("import", `./${modulePath(FOLDERS[key], name)}.js`).text}`);
    const entry = (one: Block, name: string): unknown => (hasModule(one) ? lazy(name) : one);
    return provider[key] && new Multiline(mapRecord<Block, unknown>(provider[key], entry));
  };
  const modules = <Definition extends Block>(
    key: BlockKey,
    blocks: Readonly<Record<string, Definition>> = {},
  ): BlockModule<Definition>[] =>
    Object.entries(blocks)
      .filter(([, definition]) => hasModule(definition))
      .map(([name, definition]) => ({
        name,
        definition,
        path: `${modulePath(FOLDERS[key], name)}.ts`,
        guesses: own(explanations[key], name)?.guesses ?? [],
      }));

  const definition = new Multiline({
    name: options.name,
    ...settings,
    resources: entries("resources"),
    dataSources: entries("dataSources"),
    ephemeralResources: entries("ephemeralResources"),
    listResources: listResources && new Multiline(listResources),
    actions: entries("actions"),
  });
  yield templateFile("main.ts", "main.ts");
  yield templateFile("provider.ts", "provider.ts", { definition: print(definition) });
  for (const one of modules("resources", resources)) yield resourceFile(one, context);
  for (const one of modules("dataSources", dataSources))
    yield queryFile(one, "defineDataSource", context);
  for (const one of modules("ephemeralResources", ephemeralResources))
    yield queryFile(one, "defineEphemeralResource", context);
  for (const one of modules("actions", actions)) yield queryFile(one, "defineAction", context);
  yield* versioningFiles(resources, context);
  for (const one of new Set(shared.values())) yield sharedSchemaFile(one, context);
}

/** The result has the attributes of each module, since a nested kind has a module of its own. */
function declaredBy(block: Block): Attributes[] {
  if (!("operations" in block)) return [invocationAttributes(block as Invocation)];
  const isKind = (name: string): boolean => Object.hasOwn(kindsOf(block.versioning), name);
  const kinds = Object.values(pick(block.attributes, isKind));
  return [
    pick(block.attributes, (name) => !isKind(name)),
    ...kinds.map(({ type }) => nestedAttributes(type)),
  ];
}
