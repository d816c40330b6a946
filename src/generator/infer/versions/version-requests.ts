import type { Literal, Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
import { mapRecord } from "../../../definition/records.js";
import type { VersionOperation, Versions } from "../../../definition/versioning.js";
import type { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { suggest } from "../../diagnostics/wording.js";
import { nearestWord } from "../../util/nearest-word.js";
import { noSuchParameter, placeAt } from "../errors.js";
import { pathParameters } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import { dotted, fieldsOf, parseWirePath, schemaAt } from "../resources/fields.js";
import { attributeName, child, type SchemaRef } from "../schema/index.js";
import { finishTask, taskOf } from "../waiting/tasks.js";
import { refusal } from "./annotation.js";
import {
  globalSource,
  scopedOperation,
  VERSION_SOURCE,
  type VersionParameter,
} from "./parameters.js";
import {
  carrierOf,
  type StatedOperation,
  type VersionedParent,
  type VersionRole,
} from "./parent.js";
import { lacks } from "./version-fields.js";

const PLACEHOLDER = /\{\$([^{}]*)\}/g;
const NAMES_VERSION = /^((source_|from_)?version(_id|_number)?|number)$/;

/** These placeholders have a value when an operation runs. The parent's parameters always do. */
const KNOWN_IN: Readonly<Record<VersionRole, readonly string[]>> = {
  list: [],
  live: [],
  clone: ["version", "source", "next", "unique", "marker"],
  update: ["version", "source", "marker"],
  validate: ["version"],
  seal: ["version", "source", "unique", "marker"],
  activate: ["version", "source", "unique", "marker", "sealed"],
  deactivate: ["version", "unique"],
  discard: ["version"],
};

interface RequestOptions {
  readonly envelope?: Path | undefined;
  readonly requestEnvelope?: Path;
  /** The runtime fills this field of the body. */
  readonly filled?: string | undefined;
  readonly environment?: string | undefined;
}

/** A call that manages one parent's versions is refused here if it cannot work. */
export class VersionRequests {
  constructor(
    private readonly context: SpecContext,
    private readonly parent: VersionedParent,
    private readonly parameters: readonly VersionParameter[],
  ) {}

  build(role: VersionRole, stated: StatedOperation, more: RequestOptions = {}): VersionOperation {
    const { spec, options } = stated;
    const { environment, filled, ...parts } = more;
    const resolve = (text: unknown): string =>
      this.#resolved(String(text), role, stated, environment);
    const given = this.#givenParameters(stated, resolve);
    const numeric: string[] = [];
    const inBody = (value: Literal, path: string): Literal => {
      if (typeof value === "string") {
        if (/^\{\$[^{}]+\}$/.test(value) && this.#isNumber(spec.body?.schema, path))
          numeric.push(path);
        return resolve(value);
      }
      if (typeof value !== "object" || value === null) return value;
      if (Array.isArray(value))
        return value.map((one: Literal, at) => inBody(one, `${path}.${at}`));
      return mapRecord(value as Record<string, Literal>, (one, key) =>
        inBody(one, `${path}.${key}`),
      );
    };
    const { versionIn, field } = this.#placeOfVersion(role, stated, given);
    const written = { ...(field !== undefined && { [field]: "{$version}" }), ...options.fields };
    const fields = mapRecord<Literal, Literal>(written, inBody);
    const constants = {
      query: mapRecord(options.query ?? {}, resolve),
      headers: mapRecord(options.headers ?? {}, resolve),
      fields: fields as Record<string, never>,
    };
    const built = scopedOperation(this.context, this.parameters, spec, {
      ...parts,
      versionIn,
      given,
      options: constants,
    });
    if ("kind" in built) throw this.#refuse(stated, built.reason, built.remedy);
    const marker = filled === undefined ? [] : [dotted([...(parts.requestEnvelope ?? []), filled])];
    this.#checkBody(stated, [...leavesOf(fields), ...marker]);
    const needsBody = role !== "update" && spec.bodyRequired && !built.fields;
    const task = this.#taskOf(stated, given);
    return {
      ...built,
      // A constant in a path is percent-encoded, but for its placeholders.
      path: built.path.replace(/%7B(?:%24(\w+)|(provider\.\w+))%7D/g, (all) =>
        decodeURIComponent(all),
      ),
      ...(needsBody && { fieldsFrom: {} }),
      ...(numeric.length > 0 && { numeric }),
      ...(options.retry && { retry: options.retry.statuses }),
      ...(task !== undefined && { task }),
    };
  }

  /** A clone names the new draft by a placeholder, if no reply is to tell it. */
  draftNameIn({ options }: StatedOperation): Versions["draftName"] {
    if (options.returns !== undefined) return undefined;
    if (JSON.stringify(options).includes("{$next}")) return "next";
    return Object.values(options.parameters ?? {}).includes("{$unique}") ? "unique" : undefined;
  }

  /** A reply names something at `returns`, or else at `usual`. */
  resultOf(stated: StatedOperation, usual: Path, what: string): Path {
    const { spec, options } = stated;
    const { reader } = this.context;
    const envelope =
      options.envelope === undefined ? undefined : parseWirePath(options.envelope || "");
    const own = options.returns === undefined ? undefined : parseWirePath(options.returns);
    const path = (own ?? envelope) ? [...(envelope ?? []), ...(own ?? usual.slice(-1))] : usual;
    const schema = spec.reply?.schema;
    const type = schema && reader.flatten(schema).type;
    if (!own && (type === "string" || type === "integer")) return [];
    const isElsewhere = spec.repliesWithLocation || Boolean(options.task);
    if (isElsewhere || path.length === 0 || !lacks(this.context, schema, dotted(path))) return path;
    const names = [...fieldsOf(reader, schema).keys()];
    const remedy = `Name the field that holds it, or a link to it: returns: FIELD. The reply has ${names.join(", ")}.`;
    throw this.#refuse(
      stated,
      `the reply to ${spec.source} has no "${dotted(path)}" for ${what}`,
      remedy,
    );
  }

  #refuse({ ref }: StatedOperation, problem: string, remedy: string): DiagnosticError {
    const at = ref.node === undefined ? this.parent.ref : ref;
    return refusal(this.context, { path: this.parent.path, ref: at }, problem, remedy);
  }

  /** A text's placeholders are checked, and the parent's are spelt as the runtime knows them. */
  #resolved(
    text: string,
    role: VersionRole,
    stated: StatedOperation,
    environment?: string,
  ): string {
    const isSealed = this.parent.operations.seal?.options.returns !== undefined;
    const known = KNOWN_IN[role].filter((name) => name !== "sealed" || isSealed);
    const ofParent = this.parameters.slice(0, -1);
    return text.replace(PLACEHOLDER, (whole, name: string) => {
      if (known.includes(name)) return whole;
      if (name === "environment" && environment !== undefined) return environment;
      const parameter = ofParent.find((one) => one.wire === name || one.name === name);
      const source = parameter?.source ?? globalSource(this.context, name);
      if (source !== undefined) return typeof source === "string" ? `{${source}}` : source.value;
      const names = [
        ...known,
        ...(environment ? ["environment"] : []),
        ...ofParent.map(({ wire }) => wire),
      ];
      const needs = {
        sealed: "Only activate has it, after a seal with returns.",
        environment: "Only activate and deactivate have it, beside environments.",
      };
      const usable = `It can have ${names.map((one) => `{$${one}}`).join(", ") || "no placeholder"}.`;
      const remedy =
        name === "sealed" || name === "environment"
          ? needs[name]
          : suggest(nearestWord(name, names, 2), usable);
      throw this.#refuse(stated, `${role} has no value for ${whole}`, remedy);
    });
  }

  #givenParameters(
    { spec, options, ref }: StatedOperation,
    resolve: (text: unknown) => string,
  ): Map<string, ParameterSource> {
    const names = pathParameters(spec.template).map(({ name }) => name);
    const given = Object.entries(options.parameters ?? {}).map(([name, value]) => {
      if (names.includes(name)) return [name, { value: resolve(value) }] as const;
      throw noSuchParameter(
        name,
        names,
        placeAt(this.context.reader, child(ref, "parameters", name).pointer),
      );
    });
    return new Map(given);
  }

  /**
   * The version goes where the annotation puts it, or else in the path, or in a parameter or a field
   * that is named after it. It adds a path parameter that takes the version to `given`.
   */
  #placeOfVersion(
    role: VersionRole,
    stated: StatedOperation,
    given: Map<string, ParameterSource>,
  ): { versionIn?: SpecOperation["parameters"][number] | undefined; field?: string | undefined } {
    const { spec, options } = stated;
    const { context, parent, parameters } = this;
    if (role === "list" || role === "live") return {};
    const isPlaced = /\{\$(version|source|sealed)\}/.test(JSON.stringify(options));
    const isOf = (scope: readonly VersionParameter[], name: string, position: string): boolean =>
      scope.some((one) => one.position === position || one.wire === name);
    const open = pathParameters(spec.template).filter(({ name }) => !given.has(name));
    if (isPlaced || open.some(({ name, position }) => isOf(parameters.slice(-1), name, position)))
      return {};
    const last = open.at(-1);
    const isFree =
      last && !isOf(parameters, last.name, last.position) && !context.globals.has(last.name);
    if (parent.operations.live && role !== "clone" && isFree) {
      given.set(last.name, VERSION_SOURCE);
      return {};
    }
    const carrier = role === "clone" ? undefined : carrierOf(context, parent, spec)?.name;
    const isVersion = (name: string): boolean =>
      carrier === undefined ? NAMES_VERSION.test(attributeName(name)) : name === carrier;
    const versionIn = spec.parameters.find((each) => each.in !== "path" && isVersion(each.name));
    const field = [...fieldsOf(context.reader, spec.body?.schema).keys()].find(isVersion);
    const needsNone = role === "deactivate" || (role === "clone" && parent.operations.live);
    if (versionIn ?? field ?? needsNone) return { versionIn, field };
    const placeholder = role === "clone" ? "{$source}" : "{$version}";
    const remedy = `Name an operation that has the version in its path, or put ${placeholder} in its parameters, query or fields.`;
    throw this.#refuse(stated, `${spec.source} takes no version`, remedy);
  }

  #isNumber(body: SchemaRef | undefined, path: string): boolean {
    const { reader } = this.context;
    const schema = schemaAt(reader, body, parseWirePath(path, fieldsOf(reader, body)));
    return ["integer", "number"].includes((schema && reader.flatten(schema).type) ?? "");
  }

  /** `sent` holds the dotted paths of all that the body has. */
  #checkBody(stated: StatedOperation, sent: readonly string[]): void {
    const { reader } = this.context;
    const { body, bodyRequired, source } = stated.spec;
    const isSent = (path: string): boolean => sent.some((one) => `${one}.`.startsWith(`${path}.`));
    const missing = (schema: SchemaRef, at: string): string[] => {
      const { required, properties } = reader.flatten(schema);
      return [...properties].flatMap(([name, field]) => {
        if (isSent(at + name)) return missing(field, `${at}${name}.`);
        const isOwed =
          required.has(name) && reader.flatten(field).keywords.get("readOnly") !== true;
        return isOwed ? [at + name] : [];
      });
    };
    const [field] =
      body?.schema && (bodyRequired || sent.length > 0) ? missing(body.schema, "") : [];
    if (field === undefined) return;
    const remedy = `Give it there: { operation: ${source}, fields: { ${field}: VALUE } }.`;
    throw this.#refuse(stated, `nothing fills the required field "${field}" of ${source}`, remedy);
  }

  #taskOf(
    { spec, options, ref }: StatedOperation,
    given: ReadonlyMap<string, ParameterSource>,
  ): VersionOperation["task"] {
    if (spec.method === "GET" && !options.task) return undefined;
    const owner = { item: spec.template, options: { task: options.task }, ref };
    const found = taskOf(this.context, owner, spec, new Map());
    if (!found) return found;
    const sources = pathParameters(spec.template).flatMap(({ name, position }) => {
      const known = this.parameters.find((one) => one.position === position || one.wire === name);
      const source = known?.source ?? given.get(name);
      return source === undefined ? [] : [[name, source] as const];
    });
    return finishTask(this.context, found, new Map(sources));
  }
}

function leavesOf(value: Literal, at: readonly string[] = []): string[] {
  const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (inner.length === 0) return at.length > 0 ? [at.join(".")] : [];
  return inner.flatMap(([key, one]: [string, Literal]) => leavesOf(one, [...at, key]));
}
