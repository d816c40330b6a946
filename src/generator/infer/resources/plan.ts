import type { Path } from "../../../definition/json.js";
import { isParameter } from "../operations/path-template.js";
import { BLOCK_NAME } from "../schema/names.js";
import { type Binding, type Bindings, bindParameters } from "./bindings.js";
import { type Bodies, findBodies } from "./bodies.js";
import { type Context, gap, type Gap } from "./context.js";
import { creatorOf, type Draft, operationsOf } from "./draft.js";
import { nounOf } from "./families.js";
import { dotted, overlap } from "./fields.js";
import { objectFields, type ObjectFields, statedField } from "./object-fields.js";
import { optionsFor } from "./options.js";

/** A resource that can be generated. Making one looks only at the top of its schemas. */
export interface Plan {
  readonly kind: "plan";
  readonly draft: Draft;
  readonly bodies: Bodies;
  readonly object: ObjectFields;
  readonly bindings: Bindings;
}

/** The first draft that works, or else why the best one does not. */
export function planResource(context: Context, best: Draft, others: readonly Draft[]): Plan | Gap {
  const first = planDraft(context, best);
  if (first.kind === "plan" || first.dangling) return first;
  return (
    others.map((draft) => planDraft(context, draft)).find(({ kind }) => kind === "plan") ?? first
  );
}

function planDraft(context: Context, draft: Draft): Plan | Gap {
  const obstacle = findObstacle(draft);
  if (obstacle) return obstacle;
  const bodies = findBodies(context, draft);
  const parts = [bodies.read, bodies.create.request, bodies.update.request];
  const [dangling] = [
    ...operationsOf(draft).flatMap((operation) =>
      isListing(draft, operation) ? [] : operation.dangling,
    ),
    ...(draft.read.danglingReply ? [draft.read.danglingReply] : []),
    ...parts.flatMap(({ schema }) => (schema ? context.reader.flatten(schema).dangling : [])),
  ];
  if (dangling) {
    return { ...gap(`$ref "${dangling.target}" points at nothing`, "Correct it."), dangling };
  }
  const object = objectFields(context, bodies);
  const mismatch = findMismatch(context, draft, bodies, object);
  if (mismatch) return mismatch;
  const bindings = bindParameters(context, draft, object);
  if (bindings.kind === "gap") return bindings;
  const plan: Plan = { kind: "plan", draft, bodies, object, bindings };
  const own = [...bindings.bySlot.keys()].filter((slot) => slot.own);
  if (draft.listed && !draft.options.find && findKeys(context, plan).length < own.length) {
    const reason = `it has no GET of its own, and no field picks it out of ${draft.read.source}`;
    return gap(reason, "Name the field that holds its parameter in x-terraform.");
  }
  return plan;
}

/** Replies that hold many objects where one was written. */
function findMismatch(
  { reader }: Context,
  draft: Draft,
  bodies: Bodies,
  object: ObjectFields,
): Gap | undefined {
  const remedy = "Give the envelope, or the fields to find it by, in x-terraform.";
  const type = bodies.read.schema && reader.flatten(bodies.read.schema).type;
  if (type && type !== "object" && object.read.size === 0 && object.created.request.size > 0) {
    return gap(`the reply to ${draft.read.source} is of type ${type}, not the object`, remedy);
  }
  const { request, reply } = bodies.create;
  const isStated = draft.options.find ?? draft.options.parameters;
  // A batch answers as it was asked. Any other list may be the whole collection.
  const isWhole = dotted(reply.path) === dotted([...bodies.read.path, 0]);
  const isBatch =
    request.path.includes(0) && (!isWhole || dotted(request.path) === dotted(reply.path));
  if (draft.listed && !isStated && reply.path.includes(0) && !isBatch) {
    return gap("create answers with a list, in which the new object cannot be told", remedy);
  }
  const sent = request.schema && reader.flatten(request.schema).type;
  const addsToCollection = draft.create && !isParameter(draft.create.template.segments.at(-1));
  if (
    sent === "array" &&
    type === "object" &&
    addsToCollection &&
    !optionsFor(draft.options, "create").operation
  ) {
    return gap(
      "create takes a list of objects, and the spec does not say what one holds",
      "Describe the items of its request with an overlay.",
    );
  }
  if (optionsFor(draft.options, "create").operation === undefined && isAction(draft, object)) {
    return gap(
      "it seems to run something, not to store it",
      "If it does store, give its create operation in x-terraform.",
    );
  }
  return undefined;
}

function isAction({ item, create, update, delete: remove }: Draft, object: ObjectFields): boolean {
  if (create?.method !== "POST") return false;
  if (!update && !remove) return nounOf(item) === "action";
  const { written, read } = object;
  return !create.body && written.size > 0 && read.size > 0 && overlap(written, read) === 0;
}

/** A list's parameters filter and page it, so a broken one does no harm. */
function isListing(draft: Draft, operation: Draft["read"]): boolean {
  return draft.listed && operation === draft.read;
}

function findObstacle(draft: Draft): Gap | undefined {
  if (!BLOCK_NAME.test(draft.name)) {
    const remedy = "Name it in x-terraform with lower-case letters, digits and underscores.";
    return gap(
      draft.name === "" ? "its path has no word to name it by" : "its name is not valid",
      remedy,
    );
  }
  if (!creatorOf(draft)) return gap("no operation creates it", "Give its create operation.");
  for (const role of ["create", "update"] as const) {
    const operation = draft[role];
    if (operation?.unwritableBody === undefined) continue;
    if (optionsFor(draft.options, role).mediaType !== undefined) continue;
    return gap(
      `${operation.source} takes ${operation.unwritableBody}, not JSON or a form of text fields`,
      "If the API takes JSON too, add that body with an overlay.",
    );
  }
  const { source, unreadableReply } = draft.read;
  if (unreadableReply === undefined) return undefined;
  return gap(
    `${source} answers with ${unreadableReply}, not JSON`,
    "If the API answers with JSON too, add that reply with an overlay.",
  );
}

/** What picks the object out of a list. Empty where the read has a URL of its own. */
export function findKeys(
  context: Context,
  { draft, object, bindings }: Plan,
): { path: Path; binding?: Binding }[] {
  if (draft.options.find) {
    return draft.options.find.map((text) => ({
      path: statedField(context, draft, object, text, ["find"]),
    }));
  }
  return [...bindings.bySlot].flatMap(([slot, binding]) => {
    if (!draft.listed || !slot.own || slot.uses.has(draft.read)) return [];
    const path =
      ("readFrom" in binding ? binding.readFrom : undefined) ?? ("path" in binding && binding.path);
    return path && object.read.has(String(path[0])) ? [{ path, binding }] : [];
  });
}
