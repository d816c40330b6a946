import type { Explanations } from "../../definition/explanations.js";
import type { ProviderDefinition, ProviderSettings } from "../../definition/provider.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { LoadedSpec } from "../load/loaded-spec.js";
import { buildSelected, type Built, isSelected } from "./build-selected.js";
import { inferDataSources } from "./data-sources/infer-data-sources.js";
import { selectDataSources } from "./data-sources/select.js";
import { attempt } from "./errors.js";
import { inferFeatures, statedFeatures } from "./features/index.js";
import { decisionsOf, explainBlocks, finishBlocks } from "./finish.js";
import type { InferredBlocks } from "./inferred-provider.js";
import { statedNames, withInterface } from "./interface/index.js";
import { OperationIndex } from "./operations/operation-index.js";
import { readOperations, trimmedText } from "./operations/spec-operation.js";
import { whyNotInferred } from "./origin.js";
import { Pager } from "./paging/pager.js";
import { inferSettings, suppliedBy } from "./provider-settings.js";
import { type SpecContext, withoutRepeats } from "./resources/context.js";
import { rootOptions, type RootOptions } from "./resources/options.js";
import {
  checkExtension,
  checkExtensionNames,
  child,
  rootRef,
  SchemaReader,
  type SchemaRef,
} from "./schema/index.js";
import { findSelectables } from "./versions/index.js";
import { inferDefaultTags } from "./default-tags.js";

export interface InferOptions {
  /** The globs match resource names. Without any, every resource is kept. */
  readonly only?: readonly string[] | undefined;
  /** By default it is the latest. */
  readonly edition?: number | undefined;
  readonly recordedQueries?: SpecContext["recordedQueries"];
  readonly recorded?: SpecContext["recorded"];
}

export interface InferredProvider {
  /** The definition is incomplete if any diagnostic is an error. */
  readonly provider: ProviderDefinition;
  readonly explanations: Explanations;
  readonly blocks: InferredBlocks;
  /** The diagnostics of the loaded spec are not among these. */
  readonly diagnostics: readonly Diagnostic[];
}

const SUPPLIED_HEADERS = [
  "accept",
  "authorization",
  "content-length",
  "content-type",
  "host",
  "user-agent",
];

export function inferProvider(
  spec: LoadedSpec,
  { only = [], edition, recorded, recordedQueries }: InferOptions = {},
): InferredProvider {
  const reader = new SchemaReader(spec, edition);
  const root = rootRef(spec.document);
  const extension = child(root, "x-terraform");
  const options = checkExtension(spec, rootOptions.nullish(), extension);
  const problems = [...checkExtensionNames(spec, root), ...options.diagnostics];
  if (problems.length > 0) {
    return finish({}, failed(problems));
  }

  const operations = new OperationIndex(readOperations(reader));
  const { access, globals } = inferSettings(
    reader,
    operations.all,
    options.value ?? {},
    child(extension, "globals"),
  );
  const supplied = new Set([...SUPPLIED_HEADERS, ...suppliedBy(access)]);
  const defaults = { options: options.value?.defaults ?? {}, ref: child(extension, "defaults") };
  const context: SpecContext = {
    reader,
    operations,
    globals: globals.names,
    supplied,
    defaults,
    recorded,
    recordedQueries,
  };
  const { diagnostics, ...built } = attempt(
    () => buildAll(context, options.value ?? {}, extension, only),
    failed,
  );
  const description = trimmedText(child(root, "info", "title").node);
  const settings = {
    ...(description !== undefined && { description }),
    ...access,
    ...(globals.settings.size > 0 && { globals: Object.fromEntries(globals.settings) }),
  };
  const inferred = finish(settings, {
    ...built,
    diagnostics: withoutRepeats([...globals.diagnostics, ...diagnostics]),
  });
  return attempt(
    () => ({ ...inferred, ...withInterface(reader, inferred, options.value ?? {}, extension) }),
    (errors) => ({ ...inferred, diagnostics: [...inferred.diagnostics, ...errors] }),
  );
}

function finish(
  settings: ProviderSettings,
  { unusedOperations, gaps = [], diagnostics, ...blocks }: Built,
): InferredProvider {
  const explanations = {
    ...explainBlocks(blocks),
    unusedOperations,
    decisions: decisionsOf(blocks, gaps),
  };
  return { provider: { ...settings, ...finishBlocks(blocks) }, explanations, blocks, diagnostics };
}

function buildAll(
  context: SpecContext,
  options: RootOptions,
  ref: SchemaRef,
  globs: readonly string[],
): Built {
  // A glob keeps a resource by its own name, or by one that its entry gives it.
  const renamed = Object.entries(statedNames(options)).filter(([, names]) =>
    globs.some((glob) => names.some((name) => isSelected(name, [glob]))),
  );
  const only = [...globs, ...renamed.map(([name]) => name)];
  const { resources: stated = {}, dataSources: entries = {}, infer = true } = options;
  const found = findSelectables(context, stated, child(ref, "resources"));
  const selectables = found.filter(
    (each) =>
      infer ||
      (each.kind === "ready" && each.isStated === true) ||
      Object.hasOwn(stated, (each.kind === "ready" && each.partOf) || each.name),
  );
  const mappings = selectables.flatMap((each) =>
    each.kind === "ready" ? (each.mapping ?? []) : [],
  );
  const selection = selectDataSources(context, mappings, entries, child(ref, "dataSources"), infer);
  const named = selection.choices.flatMap(({ name, options }) => (options ? [name] : []));
  const reason = whyNotInferred(context.reader.spec);
  const unasked = found
    .filter((each) => !selectables.includes(each))
    .flatMap(({ operations }) => operations);
  const built = buildSelected(
    context,
    selectables,
    only,
    new Map(unasked.map((one) => [one, reason])),
    [...named, ...statedFeatures(options), ...renamed.flatMap(([, names]) => names)],
  );
  const pager = new Pager(context, options.paging ?? {}, child(ref, "paging"));
  const paged = built.resources.map((resource) => {
    const { renamedFrom } = stated[resource.name] || {};
    return {
      ...pager.resource(resource),
      ...(renamedFrom && { renamedFrom: [renamedFrom].flat() }),
    };
  });
  const tagged = inferDefaultTags(context.reader, paged, options, {
    ref,
    isWhole: only.length === 0,
  });
  const { resources, defaultTags } = tagged;
  const isWanted = (name: string): boolean => isSelected(name, only);
  const read = inferDataSources(context, selection, { resources, isWanted, pager });
  const { dataSources } = read;
  const inferred = {
    ...built,
    selectables,
    resources,
    dataSources,
    isWanted,
    keepsInferred: infer,
  };
  const features = inferFeatures(context, inferred, options, ref);
  const diagnostics = [built, pager, tagged, read, features].flatMap((each) => each.diagnostics);
  return { resources, dataSources, defaultTags, ...features, gaps: built.gaps, diagnostics };
}

function failed(diagnostics: readonly Diagnostic[]): Built {
  return { resources: [], unusedOperations: [], diagnostics };
}
