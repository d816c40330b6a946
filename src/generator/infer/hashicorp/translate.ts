import type { Operation } from "../../../definition/operation.js";
import { mapRecord } from "../../../definition/records.js";
import { unusedSetting } from "../../diagnostics/config-codes.js";
import type { Diagnostic, SourceLocation } from "../../diagnostics/diagnostic.js";
import { formatPointer } from "../../load/pointer.js";
import { nestedAttributes } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredBlocks } from "../inferred-provider.js";
import type { OperationIndex } from "../operations/operation-index.js";
import { pathParameters } from "../operations/path-template.js";
import { unwrap } from "../resources/envelope.js";
import { fieldsOf } from "../resources/fields.js";
import { nounOf } from "../resources/resource-name.js";
import { attributeName, type SchemaReader } from "../schema/index.js";
import type { ConfigFile, ResourceConfig, SchemaConfig } from "./config.js";

type Section = "resources" | "data_sources";
type TranslatedEntries = Record<string, Record<string, unknown>>;
type Location = ResourceConfig["read"];

interface PlainBlock {
  readonly attributes: readonly InferredAttribute[];
  readonly requests: readonly Pick<Operation, "envelope" | "requestEnvelope">[];
}

const operationText = ({ method, path }: Location): string => `${method.toUpperCase()} ${path}`;

/** The configuration's entries become those of `x-terraform`. */
export class Translation {
  readonly diagnostics: Diagnostic[] = [];
  /** An entry's attribute or parameter comes from these keys of the configuration. */
  readonly #origins = new Map<string, readonly string[]>();

  /** Ignores and overrides are held against `inferred`, the provider that is inferred without them. */
  constructor(
    private readonly file: ConfigFile,
    private readonly reader: SchemaReader,
    private readonly operations: OperationIndex,
    /** The provider block sets these parameters. */
    private readonly globals: readonly unknown[],
    private readonly inferred?: InferredBlocks,
  ) {}

  resources(): TranslatedEntries {
    return mapRecord(this.file.config.resources ?? {}, (entry, name) =>
      this.#resource(name, entry),
    );
  }

  dataSources(): TranslatedEntries {
    return mapRecord(this.file.config.data_sources ?? {}, ({ read, schema }, name) =>
      this.#dataSource(name, read, schema),
    );
  }

  /** The keys lead into `x-terraform`, and the result is the place that they were translated from. */
  locate([section, name, key, field]: readonly string[]): SourceLocation {
    const holder = section === "dataSources" ? "data_sources" : "resources";
    const inner = key === "parameters" || key === "attributes" ? "schema" : key;
    const origin = this.#origins.get(JSON.stringify([holder, name, key, field]));
    const keys = origin ?? [holder, name, inner].filter((one) => one !== undefined);
    return this.file.source.locate(formatPointer(keys));
  }

  #note(at: readonly string[], key: "attributes" | "parameters", field: string): void {
    this.#origins.set(JSON.stringify([...at.slice(0, 2), key, field]), at);
  }

  #resource(name: string, entry: ResourceConfig): Record<string, unknown> {
    const { create, read, update, delete: remove, schema } = entry;
    const block = this.inferred?.resources.find((each) => each.name === name);
    const { operations: built } = block ?? {};
    const requests = [built?.create, built?.read, built?.update].flatMap((it) => it ?? []);
    const needed = this.#parameters(create, read, update, remove).filter(({ needed }) => needed);
    const isNeeded = (word: string): boolean => needed.some((each) => each.name === word);
    const attributes = this.#attributes(
      ["resources", name],
      schema,
      block && { attributes: block.attributes, requests },
      // Optional parameters are no attributes here, so ignoring one is already done.
      this.#parameters(create, read).map((each) => each.name),
      isNeeded,
    );
    const fields = this.#fieldNames(create, read);
    const parameters = new Map<string, string>();
    for (const [parameter, alias] of Object.entries(schema?.attributes?.aliases ?? {})) {
      const input = block?.attributes.find(
        ({ name, options }) => options.wire === false && name === attributeName(parameter),
      );
      const at = ["resources", name, "schema", "attributes", "aliases", parameter];
      const isHeld = isNeeded(parameter) && fields.has(alias);
      this.#note(at, isHeld ? "parameters" : "attributes", parameter);
      if (isHeld) parameters.set(parameter, alias);
      else if (input) attributes.set(parameter, { name: attributeName(alias) });
      else if (block) {
        this.#unused(at, `The alias of "${parameter}"`, "no attribute is that parameter");
      }
    }
    return {
      create: operationText(create),
      read: operationText(read),
      update: update ? operationText(update) : false,
      delete: remove ? operationText(remove) : false,
      ...(parameters.size > 0 && { parameters: Object.fromEntries(parameters) }),
      ...(attributes.size > 0 && { attributes: Object.fromEntries(attributes) }),
    };
  }

  #dataSource(name: string, read: Location, schema: SchemaConfig): Record<string, unknown> {
    const block = this.inferred?.dataSources?.find((each) => each.name === name);
    const resource = this.inferred?.resources.find((each) => each.name === block?.resource);
    const declared = this.#parameters(read);
    const names = declared.map((each) => each.name);
    const inPath = (word: string): boolean => declared.some((it) => it.name === word && it.inPath);
    const plain: PlainBlock | undefined = block && {
      attributes: [...(resource?.attributes ?? []), ...block.attributes],
      // HashiCorp's generator names a bare array after the data source.
      requests: [block.operation, { envelope: [name] }],
    };
    const attributes = this.#attributes(["data_sources", name], schema, plain, names, inPath);
    // There a data source is mapped apart from its resource, so the resource's ignores do not count.
    for (const each of Object.values(this.file.config.resources ?? {})) {
      if (!plain || !each.read.path.startsWith(read.path)) continue;
      for (const location of each.schema?.ignores ?? []) {
        const path = wirePathOf(location, plain);
        if (path !== undefined) attributes.set(path, { ignore: false, ...attributes.get(path) });
      }
    }
    // Nor do its aliases, so each path parameter is named here.
    const parameters = new Map<string, string | false>(
      names.filter((it) => inPath(it) && !this.globals.includes(it)).map((it) => [it, it]),
    );
    for (const [parameter, alias] of Object.entries(schema?.attributes?.aliases ?? {})) {
      const at = ["data_sources", name, "schema", "attributes", "aliases", parameter];
      this.#note(at, "parameters", parameter);
      if (names.includes(parameter)) parameters.set(parameter, alias);
      else this.#unused(at, `The alias of "${parameter}"`, "the operation has no such parameter");
    }
    for (const word of schema?.ignores ?? []) {
      if (names.includes(word) && !inPath(word)) parameters.set(word, false);
    }
    return {
      read: operationText(read),
      parameters: Object.fromEntries(parameters),
      attributes: Object.fromEntries(attributes),
    };
  }

  /** An entry's `attributes` come from its ignores and overrides. */
  #attributes(
    entry: [Section, string],
    schema: SchemaConfig,
    plain: PlainBlock | undefined,
    parameters: readonly string[],
    isNeeded: (parameter: string) => boolean,
  ): Map<string, object> {
    const attributes = new Map<string, object>();
    if (!plain) return attributes;
    const set = (path: string, keys: object, at: readonly string[]): void => {
      attributes.set(path, keys);
      this.#note(at, "attributes", path);
    };
    for (const [location, override] of Object.entries(schema?.attributes?.overrides ?? {})) {
      const [path, description] = [wirePathOf(location, plain), override?.description];
      const at = [...entry, "schema", "attributes", "overrides", location];
      if (path === undefined)
        this.#unused(at, `The override of "${location}"`, "no field is there");
      else if (description) set(path, { description }, at);
    }
    for (const [index, location] of (schema?.ignores ?? []).entries()) {
      const [path, at] = [
        wirePathOf(location, plain),
        [...entry, "schema", "ignores", String(index)],
      ];
      const setting = `Ignoring "${location}"`;
      if (isNeeded(location)) this.#unused(at, setting, "requests cannot be sent without it");
      else if (path !== undefined) set(path, { ignore: true }, at);
      else if (!parameters.includes(location)) this.#unused(at, setting, "no field is there");
    }
    return attributes;
  }

  #parameters(
    ...locations: (Location | null | undefined)[]
  ): { name: string; inPath: boolean; needed: boolean }[] {
    return locations.flatMap((location) => {
      const operation = location && this.operations.named(operationText(location));
      if (!operation) return [];
      const inQuery = operation.parameters.filter((each) => each.in === "query");
      return [
        ...pathParameters(operation.template).map(({ name }) => ({
          name,
          inPath: true,
          needed: true,
        })),
        ...inQuery.map(({ name, required }) => ({ name, inPath: false, needed: required })),
      ];
    });
  }

  #fieldNames(...locations: Location[]): Set<string> {
    const names = locations.flatMap((location) => {
      const operation = this.operations.named(operationText(location));
      if (!operation) return [];
      const noun = nounOf(operation.template);
      return [operation.body, operation.reply]
        .map((body) => unwrap(this.reader, body?.schema, { noun }).schema)
        .flatMap((object) => [...fieldsOf(this.reader, object).keys()]);
    });
    return new Set(names);
  }

  #unused(at: readonly string[], setting: string, reason: string): void {
    const location = this.file.source.locate(formatPointer(at));
    const remedy = "Correct or remove it; inspect lists the attributes.";
    this.diagnostics.push(unusedSetting({ setting, reason, remedy }, { location }));
  }
}

/**
 * The configuration names a field from the top of a body, and a wire path from inside any envelope.
 * The result is undefined where no attribute is there.
 */
function wirePathOf(location: string, { attributes, requests }: PlainBlock): string | undefined {
  const envelopes = requests
    .flatMap(({ envelope, requestEnvelope }) => [envelope, requestEnvelope])
    .flatMap((path) => (path ? [`${path.filter((it) => typeof it === "string").join(".")}.`] : []));
  const inner = envelopes.flatMap((prefix) =>
    location.startsWith(prefix) ? [location.slice(prefix.length)] : [],
  );
  return [...inner, location].find((path) => exists(path.split("."), attributes));
}

function exists([step, ...rest]: readonly string[], level: readonly InferredAttribute[]): boolean {
  if (step === undefined) return true;
  return level.some(({ name, type, options }) => {
    if (options.inline ?? options.variant) return exists([step, ...rest], nestedAttributes(type));
    const isField = !options.importId && options.digestOf === undefined && !options.readFrom;
    return isField && (options.wire ?? name) === step && exists(rest, nestedAttributes(type));
  });
}
