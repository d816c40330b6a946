import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { danglingRef } from "../../diagnostics/resource-codes.js";
import { placeAt, collecting } from "../errors.js";
import type { InferredType } from "../inferred-attribute.js";
import type { InferredDataSource, InferredResource } from "../inferred-provider.js";
import { type Pager, pagingParameters } from "../paging/pager.js";
import type { SpecContext } from "../resources/context.js";
import { dotted } from "../resources/fields.js";
import { defaultRefusals, plainGone } from "../resources/replies.js";
import { defined } from "../schema/index.js";
import { inferArguments } from "./arguments.js";
import { objectAttributes } from "./object-attributes.js";
import { replyOf } from "./reply.js";
import type { ChosenDataSource, DataSourceSelection } from "./select.js";
import { withSearches } from "./search.js";

export interface InferredDataSources {
  readonly dataSources: readonly InferredDataSource[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface DataSourceInputs {
  readonly resources: readonly InferredResource[];
  readonly isWanted: (name: string) => boolean;
  readonly pager: Pager;
}

export function inferDataSources(
  context: SpecContext,
  { choices, clashes, errors }: DataSourceSelection,
  { resources, isWanted, pager }: DataSourceInputs,
): InferredDataSources {
  const byName = new Map(resources.map((resource) => [resource.name, resource]));
  const diagnostics = [
    ...errors,
    ...clashes.flatMap((clash) =>
      clash.resources.some((name) => byName.has(name)) ? [clash.diagnostic] : [],
    ),
  ];
  const built = choices.flatMap((choice) => {
    const resource = choice.owner && byName.get(choice.owner.mapping.candidate.name);
    if (!resource && !(choice.options && isWanted(choice.name))) return [];
    // Its list would need a version's number.
    if (resource?.versioning?.role === "child" && choice.owner?.many && !choice.options) return [];
    return collecting(diagnostics, () => [build(context, choice, resource, pager, diagnostics)]);
  });
  const dataSources = withSearches(context, built, choices, byName, diagnostics);
  return { dataSources: dataSources.sort((a, b) => (a.name < b.name ? -1 : 1)), diagnostics };
}

function build(
  context: SpecContext,
  choice: ChosenDataSource,
  resource: InferredResource | undefined,
  pager: Pager,
  diagnostics: Diagnostic[],
): InferredDataSource {
  const { name, read, owner } = choice;
  const { read: statedRead, list, findBy, ...changes } = choice.options ?? {};
  const isPlain = Object.keys(changes).length === 0 && typeof statedRead !== "object" && !list;
  if (resource && !owner?.many && isPlain) {
    const nothing = { parameters: [], filters: [], attributes: [], guesses: [] };
    const operation = resource.operations.read;
    return { name, kind: "lookup", resource: resource.name, operation, ...nothing };
  }
  if (read.danglingReply) {
    const { target, pointer } = read.danglingReply;
    const place = placeAt(context.reader, pointer);
    throw danglingRef.asError({ name, target, leftOut: true }, place);
  }

  const reply = replyOf(context, choice, !owner && pager.isPaged(read));
  const object = objectAttributes(context, choice, reply, resource);
  diagnostics.push(...object.diagnostics);
  const envelope = reply.path.length > 0 ? { envelope: reply.path } : {};
  const paging = reply.isList ? pager.pagingOf(read, reply.path) : undefined;

  // An argument stands for the object's field of its name, unless that has another type.
  const outputs = new Map<string, InferredType["kind"] | undefined>(
    reply.isList
      ? [["items", undefined]]
      : object.attributes.map((each) => [each.name, scalarKind(each.type)]),
  );
  const { request, inPath, guesses, ...inputs } = inferArguments(context, choice, {
    stated: { ...(typeof statedRead === "object" && statedRead), parameters: changes.parameters },
    resource,
    paging: pagingParameters(paging),
    rename: (wanted, { kind }) =>
      outputs.has(wanted) && outputs.get(wanted) !== kind ? `${wanted}_value` : wanted,
  });
  const { gone } = context.defaults.options;
  const { failure, retry } = resource?.operations.read ?? {};
  const refusals = {
    ...defaultRefusals(context, read, reply.path),
    ...defined({ failure, retry }),
  };
  const what = reply.isList ? "list" : "object";
  const text = `The ${what} is at "${dotted(reply.path)}" in the reply.`;
  const isGuessed = reply.path.length > 0 && changes.envelope === undefined;
  return {
    name,
    kind: what,
    ...(object.extendsResource && { resource: resource?.name }),
    ...(read.description !== undefined && { description: read.description }),
    ...(read.deprecated && { deprecated: true }),
    operation: { ...request, ...envelope, ...(paging !== undefined && { paging }), ...refusals },
    ...(!reply.isList && gone && { gone: plainGone(gone) }),
    ...inputs,
    attributes: object.attributes,
    guesses: [
      ...(isGuessed ? [{ about: [reply.isList ? "list" : "read"], text }] : []),
      ...guesses,
    ],
  };
}

function scalarKind(type: InferredType): InferredType["kind"] | undefined {
  return type.kind === "object" || "element" in type ? undefined : type.kind;
}
