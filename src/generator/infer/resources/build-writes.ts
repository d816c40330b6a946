import { isWritable } from "../../../definition/attribute-facts.js";
import type { Path } from "../../../definition/json.js";
import {
  type AttributeWrite,
  type Operation,
  type ParameterSource,
  VALUE_PARAMETER,
} from "../../../definition/operation.js";
import { own } from "../../../definition/records.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { writeNeedsKeys } from "../../diagnostics/resource-codes.js";
import { nestedAttributes, wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { isPlainJson } from "../operations/media-type.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { defined } from "../schema/index.js";
import { writeEnvelope } from "./body-attributes.js";
import { invalidOption, optionPlace, type SeparateWrite, type WriteCall } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { isScalar } from "./fields.js";
import type { ResourceMapping } from "./mapping.js";
import { type ParameterUse, pathParameterOf, soleUse } from "./parameter-uses.js";
import { buildRequest } from "./request.js";
import type { ResourceAttributes } from "./resource-attributes.js";

type Sources = ReadonlyMap<ParameterUse, ParameterSource>;
type Writes = Readonly<Record<string, AttributeWrite>>;

/** An attribute must hold each of these fields, since a write sends it beside its own. */
export function scalarCompanions({ reader }: SpecContext, mapping: ResourceMapping): Path[] {
  return mapping.candidate.writes
    .flatMap(({ companions = {} }) => Object.values(companions))
    .filter((wire) => {
      const schema = mapping.object.read.get(wire);
      return !schema || isScalar(reader, schema);
    })
    .map((wire) => [wire]);
}

/** These inferred writes would put a secret in a URL, or need one that no read may show. */
export function writesExposingSecrets(
  { reader }: SpecContext,
  { candidate }: ResourceMapping,
  attributes: ResourceAttributes,
): SeparateWrite[] {
  if (reader.edition < 2) return [];
  const isSecret = (one: InferredAttribute | undefined): boolean =>
    !!one &&
    ([one.options.sensitive, one.options.masked, one.options.withheld].includes(true) ||
      nestedAttributes(one.type).some(isSecret));
  return candidate.writes.filter(({ wire, parameter, opposite, companions }) => {
    // Only an inferred write has companions, even if there are none.
    if (!companions) return false;
    const inUrl = (parameter ?? opposite?.parameter) === undefined ? [] : [wire];
    return [...inUrl, ...Object.values(companions)].some((one) =>
      isSecret(attributes.fieldAt(one)),
    );
  });
}

/** A write that is not called still shows that its field needs no new object. */
export function withRefusedWrites(
  attributes: readonly InferredAttribute[],
  uncalled: readonly SeparateWrite[],
): InferredAttribute[] {
  return attributes.map((attribute) => {
    const changedBy = uncalled.find(({ wire }) => wire === wireOf(attribute))?.operation.source;
    const { directsCreate, guardsData, ...options } = attribute.options;
    if (changedBy === undefined || !options.forceNew || options.changedBy) return attribute;
    const reasons = attribute.reasons.filter((one) => !one.startsWith("a plan refuses"));
    const reason = `a plan refuses that, since ${changedBy} changes it`;
    return withOptions({ ...attribute, options, reasons }, { changedBy }, reason);
  });
}

/** `finish` adds to a request what all of the resource's have. */
export function buildWrites(
  context: SpecContext,
  { candidate }: ResourceMapping,
  attributes: ResourceAttributes,
  sources: Sources,
  finish: (built: Operation, spec: SpecOperation) => Operation,
): { writes: Writes; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const writes = candidate.writes.flatMap((each): [string, AttributeWrite][] => {
    const attribute = attributes.fieldAt(each.wire);
    const at = ["attributes", each.wire, "write"];
    const isInferred = each.companions !== undefined;
    if (isInferred && (!attribute || !isWritable(attribute) || attribute.options.forceNew))
      return [];
    if (!attribute)
      throw invalidOption(context, candidate, "only a top-level attribute can have one", ...at);
    const { type } = attribute;
    const problem = problemOf(each, type);
    if (problem !== undefined && isInferred) return [];
    if (problem !== undefined) throw invalidOption(context, candidate, problem, ...at);
    if ((each.upsert ?? each.remove) && type.kind === "list" && !type.identity) {
      const place = optionPlace(context, candidate, ...at);
      diagnostics.push(writeNeedsKeys({ field: each.wire }, place));
    }
    const companions = Object.entries(each.companions ?? {}).map(
      ([path, wire]) =>
        [path, attributes.nameAt([wire]) || (attributes.fieldAt(wire)?.name ?? "")] as const,
    );
    const isSwitch = each.opposite !== undefined && type.kind === "bool";
    const build = (call: WriteCall): Operation =>
      finish(
        requestOf(context, sources, { ...call, wire: each.wire }, isSwitch, companions),
        call.operation,
      );
    const more = defined({
      opposite: each.opposite && build(each.opposite),
      afterCreate: each.afterCreate,
      elements: (each.upsert ?? each.remove) && {
        upsert: each.upsert ?? {},
        remove: each.remove ?? {},
      },
    });
    return [[attribute.name, { operation: build(each), ...more }]];
  });
  return { writes: Object.fromEntries(writes), diagnostics };
}

function problemOf(write: SeparateWrite, type: InferredType): string | undefined {
  const isPlain = ({ kind }: InferredType): boolean => ["string", "number", "bool"].includes(kind);
  const { opposite, parameter, each } = write;
  if (write.upsert ?? write.remove) {
    if (type.kind !== "list") return "upsert and remove need a list";
    if (opposite) return "upsert and remove do not go with opposite";
  }
  if (opposite && type.kind === "list" && isPlain(type.element)) {
    // A request that names no element may mean all of them.
    const isBlind = [write, opposite].some(
      (one) => one.parameter === undefined && !one.operation.body,
    );
    return isBlind
      ? "an operation with no body needs the parameter that takes an element"
      : undefined;
  }
  if (opposite && type.kind !== "bool") return "opposite needs a boolean, or a list of scalars";
  if (each ?? opposite?.each) return "each needs a list with an opposite";
  if ((parameter ?? opposite?.parameter) !== undefined && (opposite ?? !isPlain(type)))
    return "parameter needs a scalar with no opposite, or a list with one";
  return undefined;
}

function requestOf(
  context: SpecContext,
  sources: Sources,
  call: SeparateWrite,
  isSwitch: boolean,
  companions: readonly (readonly [path: string, name: string])[],
): Operation {
  const { operation, parameter: name, fields, each } = call;
  const { body, parameters } = operation;
  const inUrl = new Map(sources);
  if (name !== undefined) {
    const inQuery = parameters.find((one) => one.in === "query" && one.name === name);
    inUrl.set(soleUse(operation, inQuery ?? pathParameterOf(operation, name)), VALUE_PARAMETER);
  }
  const isInBody = !isSwitch && name === undefined;
  // Without the value, a declared body is still sent, as an object with no fields.
  const hasFieldsFrom = companions.length > 0 || (!isInBody && body !== undefined);
  const isOddDelete = operation.method === "DELETE" && body && !isPlainJson(body.mediaType);
  return buildRequest(operation, inUrl, {
    options: { fields, ...(isOddDelete && { mediaType: body.mediaType }) },
    ...(isInBody && { requestEnvelope: writeEnvelope(context, call) }),
    more: {
      ...(hasFieldsFrom && { fieldsFrom: Object.fromEntries(companions) }),
      ...(each && isInBody && { each }),
    },
  });
}

/** Nothing can put the elements of a list in order, if they are only added and removed. */
export function withUnorderedLists(
  attributes: readonly InferredAttribute[],
  writes: Writes,
): InferredAttribute[] {
  return attributes.map((attribute) => {
    const { name, type } = attribute;
    return own(writes, name)?.opposite && type.kind === "list" && !type.identity
      ? { ...attribute, type: { ...type, identity: { keys: [], as: "list", extra: "drift" } } }
      : attribute;
  });
}
