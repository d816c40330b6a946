import type { Path } from "../../../definition/json.js";
import type { Failure, Operation, ParameterSource } from "../../../definition/operation.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { lookupOf, lookupFields } from "../access/lookup.js";
import type { InferredResource } from "../inferred-provider.js";
import { type SpecOperation, trimmedText } from "../operations/spec-operation.js";
import { defined, withWriteOnlySecrets } from "../schema/index.js";
import { withWaiting } from "../waiting/index.js";
import { withAliases } from "./aliases.js";
import { secretsBeside } from "./body-attributes.js";
import { impliedFields, readExtras, writeExtras } from "./body-extras.js";
import {
  buildWrites,
  scalarCompanions,
  withRefusedWrites,
  withUnorderedLists,
  writesExposingSecrets,
} from "./build-writes.js";
import { creatorOf, sendsChanges, operationGuess, type SeparateWrite } from "./candidate.js";
import type { SpecContext } from "./context.js";
import { dotted } from "./fields.js";
import { findKeys, type ResourceMapping } from "./mapping.js";
import { optionsFor } from "./options.js";
import { withMoves } from "./moves.js";
import { ownershipOf } from "./ownership.js";
import type { ParameterUse } from "./parameter-uses.js";
import { fieldSelectors, parentFilters } from "./read-query.js";
import { doubtfulReplacements, withChangedBy } from "./replacements.js";
import { existingStatus, goneOf, guessFailure, refusalsOf } from "./replies.js";
import { buildRequest, type RequestParts } from "./request.js";
import { withRequestExample } from "./request-example.js";
import { ResourceAttributes } from "./resource-attributes.js";
import { withClearing, withoutReplyOnlyFields } from "./update-body.js";
import { updateMaskOf } from "./update-mask.js";

export interface BuiltResource {
  readonly resource: InferredResource;
  readonly sources: ReadonlyMap<ParameterUse, ParameterSource>;
  readonly diagnostics: readonly Diagnostic[];
}

/** `uncalled` holds the inferred writes that were taken out of the mapping. */
export function buildResource(
  context: SpecContext,
  mapping: ResourceMapping,
  uncalled: readonly SeparateWrite[] = [],
): BuiltResource {
  const { candidate, bodies, bindings } = mapping;
  const { options } = candidate;
  const keys = findKeys(context, mapping);
  const unbound = keys.filter(({ binding }) => !binding).map(({ path }) => path);
  const attributes = new ResourceAttributes(context, mapping, [
    ...unbound,
    ...scalarCompanions(context, mapping),
    ...lookupFields(context, mapping),
  ]);
  // Only the finished attributes show what is secret.
  const exposing = writesExposingSecrets(context, mapping, attributes);
  if (exposing.length > 0) {
    const writes = candidate.writes.filter((one) => !exposing.includes(one));
    const without = { ...mapping, candidate: { ...candidate, writes } };
    return buildResource(context, without, [...uncalled, ...exposing]);
  }
  const sources = new Map(
    [...bindings.byUse].map(([use, binding]) => [use, attributes.sourceOf(binding)]),
  );
  const slashes = attributes.withSlashes();
  const flagIn = (operation: SpecOperation, envelope: Path = []): Failure | undefined =>
    guessFailure(
      context,
      operation,
      (wire) => envelope.length === 0 && mapping.object.all.has(wire),
    );
  const usualFlag =
    bodies.read.path.length > 0 ? flagIn(candidate.read, bodies.read.path) : undefined;
  const finish = (built: Operation, guess = usualFlag): Operation => ({
    ...built,
    // The runtime looks for an envelope unless it is told where the object is.
    ...(options.envelope === false && !built.envelope && { envelope: [] }),
    ...(slashes.length > 0 && { slashes }),
    ...refusalsOf(options, guess),
  });
  const build = (operation: SpecOperation, parts: RequestParts): Operation =>
    finish(buildRequest(operation, sources, parts), flagIn(operation, parts.envelope));
  const extrasOf = (role: "create" | "update"): Partial<Operation> => {
    const isCreator =
      candidate[role] === creatorOf(candidate) && (role === "create" || !candidate.create);
    const secrets = isCreator ? [...secretsBeside(context, mapping).keys()] : [];
    const beside = secrets.flatMap((wire) => {
      const attribute = attributes.fieldAt(wire);
      return attribute ? [[attribute.name, [wire]] as const] : [];
    });
    const existing = role === "create" ? existingStatus(mapping) : undefined;
    const updateMask = role === "update" ? updateMaskOf(context, candidate) : undefined;
    return {
      ...writeExtras(context, mapping, role, sources),
      ...(beside.length > 0 && { beside: Object.fromEntries(beside) }),
      ...(existing !== undefined && { existing }),
      ...(updateMask && { updateMask }),
    };
  };
  const write = (role: "create" | "update", operation: SpecOperation): Operation => {
    const own = optionsFor(options, role);
    const shared = Object.entries(options.fields ?? {}).map(
      ([name, value]) => [dotted([...bodies[role].request.path, name]), value] as const,
    );
    return build(operation, {
      options: {
        ...own,
        fields: {
          ...impliedFields(context, mapping, role),
          ...Object.fromEntries(shared),
          ...own.fields,
        },
      },
      requestEnvelope: bodies[role].request.path,
      envelope: bodies[role].reply.path,
      more: extrasOf(role),
    });
  };
  const find = keys.map(({ path, binding }): [string, string] => {
    const source = binding && attributes.sourceOf(binding);
    return [dotted(path), typeof source === "string" ? source : attributes.nameAt(path)];
  });
  const { writes, diagnostics } = buildWrites(
    context,
    mapping,
    attributes,
    sources,
    (built, spec) => finish(built, flagIn(spec)),
  );
  const lookup = lookupOf(context, mapping, sources, (path) => attributes.nameAt(path));
  const { gone, guess: goneGuess } = goneOf(context, mapping);
  const deleting = optionsFor(options, "delete");
  const description = describe(context, mapping);
  const moving = withMoves(
    context,
    mapping,
    withUnorderedLists(attributes.list(), writes),
    sources,
  );
  const listed = withRefusedWrites(withChangedBy(context, mapping, moving), uncalled);
  const resource: InferredResource = {
    name: candidate.name,
    ...(description !== undefined && { description }),
    ...(creatorOf(candidate)?.deprecated && { deprecated: true }),
    ...(options.schemaVersion !== undefined && { version: options.schemaVersion }),
    operations: {
      ...(candidate.create && { create: write("create", candidate.create) }),
      read: build(candidate.read, {
        options: optionsFor(options, "read"),
        envelope: bodies.read.path,
        find: Object.fromEntries(find),
        selects: fieldSelectors(context, mapping),
        more: {
          ...readExtras(mapping),
          ...parentFilters(context, mapping, (wire) => attributes.fieldAt(wire)?.name),
        },
        isBare: true,
      }),
      ...(candidate.update && { update: write("update", candidate.update) }),
      ...(candidate.delete && {
        delete: build(candidate.delete, {
          options: deleting,
          isBare: true,
          more: defined({ wait: deleting.wait }),
        }),
      }),
      ...(sendsChanges(candidate) && { send: "changed" }),
      ...ownershipOf(context, mapping, sources),
      ...(lookup && { lookup: finish(lookup) }),
      ...(gone && { gone }),
      ...(Object.keys(writes).length > 0 && { writes }),
    },
    attributes: withWriteOnlySecrets(
      withClearing(context, mapping, withRequestExample(context, mapping, withAliases(listed))),
      {
        keys: [...sources.values(), ...find.map(([, name]) => name)].filter(
          (key) => typeof key === "string",
        ),
        isResent: ({ options }) =>
          !!candidate.update && (!sendsChanges(candidate) || !!options.resend),
      },
    ),
    guesses: [
      ...candidate.guesses,
      ...(candidate.listed && !options.find
        ? [operationGuess("read", `It is looked up in ${candidate.read.source}.`)]
        : []),
      ...bodies.guesses,
      ...bindings.guesses,
      ...doubtfulReplacements(context, mapping, listed),
      ...(goneGuess ? [operationGuess("gone", goneGuess)] : []),
      ...(usualFlag && options.failure === undefined
        ? [operationGuess("read", `A reply is a refusal if "${dotted(usualFlag.path)}" is false.`)]
        : []),
    ],
  };
  return {
    resource: withWaiting(
      context,
      mapping,
      sources,
      withoutReplyOnlyFields(context, mapping, resource),
    ),
    sources,
    diagnostics: [...attributes.diagnostics, ...diagnostics],
  };
}

function describe(
  { reader }: SpecContext,
  { candidate, bodies }: ResourceMapping,
): string | undefined {
  const { schema } = bodies.read;
  const ofObject = schema && trimmedText(reader.flatten(schema).keywords.get("description"));
  return ofObject ?? creatorOf(candidate)?.description;
}
