import type { Path } from "../../../definition/json.js";
import type {
  AttributeWrite,
  Failure,
  Operation,
  ParameterSource,
} from "../../../definition/operation.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { writeNeedsKeys } from "../../diagnostics/resource-codes.js";
import { lookupOf, lookupFields } from "../access/lookup.js";
import type { InferredResource } from "../inferred-provider.js";
import { type SpecOperation, textOf } from "../operations/spec-operation.js";
import { defined, withWriteOnlySecrets } from "../schema/index.js";
import { withWaiting } from "../waiting/index.js";
import { secretsBeside, writeEnvelope } from "./body-attributes.js";
import { impliedFields, readExtras, writeExtras } from "./body-extras.js";
import type { Context } from "./context.js";
import { creatorOf, optionPlace, sendsChanges, invalidOption, operationGuess } from "./draft.js";
import { dotted } from "./fields.js";
import { optionsFor } from "./options.js";
import { ownershipOf } from "./ownership.js";
import { findKeys, type Plan } from "./plan.js";
import { existingStatus, goneOf, guessFailure, refusalsOf } from "./replies.js";
import { buildRequest, type RequestParts } from "./request.js";
import { ResourceAttributes } from "./resource-attributes.js";
import type { Slot } from "./slots.js";
import { withClearing, withoutReplyOnlyFields } from "./update-body.js";
import { updateMaskOf } from "./update-mask.js";

export interface BuiltResource {
  readonly resource: InferredResource;
  /** What fills each parameter. */
  readonly sources: ReadonlyMap<Slot, ParameterSource>;
  readonly diagnostics: readonly Diagnostic[];
}

export function buildResource(context: Context, plan: Plan): BuiltResource {
  const { draft, bodies, bindings } = plan;
  const { options } = draft;
  const keys = findKeys(context, plan);
  const unbound = keys.filter(({ binding }) => !binding).map(({ path }) => path);
  const attributes = new ResourceAttributes(context, plan, [
    ...unbound,
    ...lookupFields(context, plan),
  ]);
  const sources = new Map(
    [...bindings.bySlot].map(([slot, binding]) => [slot, attributes.sourceOf(binding)]),
  );
  const slashes = attributes.withSlashes();
  const flagIn = (operation: SpecOperation, envelope: Path = []): Failure | undefined =>
    guessFailure(context, operation, (wire) => envelope.length === 0 && plan.object.all.has(wire));
  const usualFlag = bodies.read.path.length > 0 ? flagIn(draft.read, bodies.read.path) : undefined;
  const finish = (model: Operation, guess = usualFlag): Operation => ({
    ...model,
    ...(slashes.length > 0 && { slashes }),
    ...refusalsOf(options, guess),
  });
  const build = (operation: SpecOperation, parts: RequestParts): Operation =>
    finish(buildRequest(operation, sources, parts), flagIn(operation, parts.envelope));
  const extrasOf = (role: "create" | "update"): Partial<Operation> => {
    const isCreator = draft[role] === creatorOf(draft) && (role === "create" || !draft.create);
    const secrets = isCreator ? [...secretsBeside(context, plan).keys()] : [];
    const beside = secrets.flatMap((wire) => {
      const attribute = attributes.fieldAt(wire);
      return attribute ? [[attribute.name, [wire]] as const] : [];
    });
    const existing = role === "create" ? existingStatus(plan) : undefined;
    const updateMask = role === "update" ? updateMaskOf(context, draft) : undefined;
    return {
      ...writeExtras(context, plan, role, sources),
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
          ...impliedFields(context, plan, role),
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
  const keyless: Diagnostic[] = [];
  const writes = draft.writes.flatMap((each): [string, AttributeWrite][] => {
    const attribute = attributes.fieldAt(each.wire);
    const at = ["attributes", each.wire, "write"];
    const isSet = attribute?.type.kind === "list" && attribute.type.identity !== undefined;
    if (!attribute)
      throw invalidOption(context, draft, "only a top-level attribute can have one", ...at);
    if ((each.upsert ?? each.remove) && !isSet) {
      if (attribute.type.kind !== "list") {
        throw invalidOption(context, draft, "upsert and remove need a list", ...at);
      }
      keyless.push(writeNeedsKeys({ field: each.wire }, optionPlace(context, draft, ...at)));
    }
    const operation = build(each.operation, { requestEnvelope: writeEnvelope(context, each) });
    const elements = { upsert: each.upsert ?? {}, remove: each.remove ?? {} };
    return [[attribute.name, { operation, ...((each.upsert ?? each.remove) && { elements }) }]];
  });
  const lookup = lookupOf(context, plan, sources, (path) => attributes.nameAt(path));
  const { gone, guess: goneGuess } = goneOf(context, plan);
  const deleting = optionsFor(options, "delete");
  const description = describe(context, plan);
  const resource: InferredResource = {
    name: draft.name,
    ...(description !== undefined && { description }),
    ...(creatorOf(draft)?.deprecated && { deprecated: true }),
    ...(options.schemaVersion !== undefined && { version: options.schemaVersion }),
    operations: {
      ...(draft.create && { create: write("create", draft.create) }),
      read: build(draft.read, {
        options: optionsFor(options, "read"),
        envelope: bodies.read.path,
        find: Object.fromEntries(find),
        more: readExtras(plan),
        isBare: true,
      }),
      ...(draft.update && { update: write("update", draft.update) }),
      ...(draft.delete && {
        delete: build(draft.delete, {
          options: deleting,
          isBare: true,
          more: defined({ wait: deleting.wait }),
        }),
      }),
      ...(sendsChanges(draft) && { send: "changed" }),
      ...ownershipOf(context, plan, sources),
      ...(lookup && { lookup: finish(lookup) }),
      ...(gone && { gone }),
      ...(writes.length > 0 && { writes: Object.fromEntries(writes) }),
    },
    attributes: withWriteOnlySecrets(withClearing(context, plan, attributes.list()), {
      keys: [...sources.values(), ...find.map(([, name]) => name)].filter(
        (key) => typeof key === "string",
      ),
      isResent: ({ options }) => !!draft.update && (!sendsChanges(draft) || !!options.resend),
    }),
    guesses: [
      ...draft.guesses,
      ...(draft.listed && !options.find
        ? [operationGuess("read", `It is looked up in ${draft.read.source}.`)]
        : []),
      ...bodies.guesses,
      ...bindings.guesses,
      ...(goneGuess ? [operationGuess("gone", goneGuess)] : []),
      ...(usualFlag && options.failure === undefined
        ? [operationGuess("read", `A reply is a refusal if "${dotted(usualFlag.path)}" is false.`)]
        : []),
    ],
  };
  return {
    resource: withWaiting(context, plan, sources, withoutReplyOnlyFields(context, plan, resource)),
    sources,
    diagnostics: [...attributes.diagnostics, ...keyless],
  };
}

function describe({ reader }: Context, { draft, bodies }: Plan): string | undefined {
  const { schema } = bodies.read;
  const ofObject = schema && textOf(reader.flatten(schema).keywords.get("description"));
  return ofObject ?? creatorOf(draft)?.description;
}
