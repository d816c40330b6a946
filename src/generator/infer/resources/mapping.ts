import type { Path } from "../../../definition/json.js";
import { namesNoCreate } from "../operations/intent.js";
import { isParameter } from "../operations/path-template.js";
import { BLOCK_NAME } from "../schema/index.js";
import { type Binding, type Bindings, bindParameters } from "./bindings.js";
import { type Bodies, findBodies } from "./bodies.js";
import { creatorOf, type ResourceCandidate, operationGuess, operationsOf } from "./candidate.js";
import { type SpecContext, skip, type SkipReason } from "./context.js";
import { dotted } from "./fields.js";
import { withFlatSettings } from "./flat-settings.js";
import { whyHazardous } from "./hazards.js";
import { soundsLikeId } from "./key-field.js";
import { whyNoObject } from "./not-objects.js";
import { objectFields, type ObjectFields, statedField } from "./object-fields.js";
import { optionsFor } from "./options.js";
import { inferWrites } from "./own-writes.js";

/** A mapped resource can be generated. Mapping looks only at the top of its schemas. */
export interface ResourceMapping {
  readonly kind: "mapping";
  readonly candidate: ResourceCandidate;
  readonly bodies: Bodies;
  readonly object: ObjectFields;
  readonly bindings: Bindings;
}

/** The first candidate that works is mapped. If none does, the reason is the best one's. */
export function mapResource(
  context: SpecContext,
  best: ResourceCandidate,
  others: readonly ResourceCandidate[],
): ResourceMapping | SkipReason {
  const first = mapCandidate(context, best);
  if (first.kind === "skipped" && first.dangling) return first;
  // A new object whose key create does not tell can be looked up by its name.
  const unique = first.kind === "skipped" ? first.entry?.unique : undefined;
  const searched = unique &&
    !unique.includes("FIELD") && {
      ...best,
      options: { ...best.options, unique },
      guesses: [
        ...best.guesses,
        operationGuess("lookup", `A new object is found by its ${unique.join()}.`),
      ],
    };
  const mapping =
    first.kind === "mapping"
      ? first
      : [...others.filter((other) => !onlyUpdates(context, other)), ...(searched ? [searched] : [])]
          .map((other) => mapCandidate(context, other))
          .find((each) => each.kind === "mapping");
  return mapping ? withFieldOperations(context, mapping) : first;
}

/** Where the best create fails, a PUT to an id that the server gives is no second way to create. */
function onlyUpdates({ reader }: SpecContext, { item, create, ref }: ResourceCandidate): boolean {
  if (reader.edition < 2 || ref.node !== undefined || create?.method !== "PUT") return false;
  return soundsLikeId(item.segments.at(-1)?.parameters.at(-1) ?? "") && namesNoCreate(create);
}

function withFieldOperations(context: SpecContext, mapping: ResourceMapping): ResourceMapping {
  const { candidate } = mapping;
  const writes = inferWrites(context, mapping);
  if (writes.length === 0) return mapping;
  const extended = mapCandidate(context, {
    ...candidate,
    writes: [...candidate.writes, ...writes],
  });
  return extended.kind === "mapping" ? extended : mapping;
}

function mapCandidate(
  context: SpecContext,
  candidate: ResourceCandidate,
): ResourceMapping | SkipReason {
  const obstacle = findObstacle(candidate);
  if (obstacle) return obstacle;
  const bodies = withFlatSettings(context.reader, findBodies(context, candidate));
  const parts = [bodies.read, bodies.create.request, bodies.update.request];
  const [dangling] = [
    ...operationsOf(candidate).flatMap((operation) =>
      isListing(candidate, operation) ? [] : operation.dangling,
    ),
    ...(candidate.read.danglingReply ? [candidate.read.danglingReply] : []),
    ...parts.flatMap(({ schema }) => (schema ? context.reader.flatten(schema).dangling : [])),
  ];
  if (dangling) {
    return { ...skip(`$ref "${dangling.target}" points at nothing`, "Correct it."), dangling };
  }
  const object = objectFields(context, bodies);
  const mismatch =
    findMismatch(context, candidate, bodies, object) ??
    whyNoObject(context, candidate, bodies, object);
  if (mismatch) return mismatch;
  const bindings = bindParameters(context, candidate, object);
  if (bindings.kind === "skipped") return bindings;
  const mapping: ResourceMapping = { kind: "mapping", candidate, bodies, object, bindings };
  const hazard = whyHazardous(context, mapping);
  if (hazard) return hazard;
  const own = [...bindings.byUse.keys()].filter((use) => use.own);
  if (
    candidate.listed &&
    !candidate.options.find &&
    findKeys(context, mapping).length < own.length
  ) {
    const reason = `it has no GET of its own, and no field picks it out of ${candidate.read.source}`;
    return skip(reason, "Name the field that holds its parameter in x-terraform.");
  }
  return mapping;
}

/** A reply does not match if it holds many objects where one was written. */
function findMismatch(
  { reader }: SpecContext,
  candidate: ResourceCandidate,
  bodies: Bodies,
  object: ObjectFields,
): SkipReason | undefined {
  const remedy = "Give the envelope, or the fields to find it by, in x-terraform.";
  const type = bodies.read.schema && reader.flatten(bodies.read.schema).type;
  if (type && type !== "object" && object.read.size === 0 && object.created.request.size > 0) {
    return skip(`the reply to ${candidate.read.source} is of type ${type}, not the object`, remedy);
  }
  const { request, reply } = bodies.create;
  const isStated = candidate.options.find ?? candidate.options.parameters;
  // A batch answers as it was asked. Any other list may be the whole collection.
  const isWhole = dotted(reply.path) === dotted([...bodies.read.path, 0]);
  const isBatch =
    request.path.includes(0) && (!isWhole || dotted(request.path) === dotted(reply.path));
  if (candidate.listed && !isStated && reply.path.includes(0) && !isBatch) {
    return skip("create answers with a list, in which the new object cannot be told", remedy);
  }
  const sent = request.schema && reader.flatten(request.schema).type;
  const addsToCollection =
    candidate.create && !isParameter(candidate.create.template.segments.at(-1));
  if (
    sent === "array" &&
    type === "object" &&
    addsToCollection &&
    !optionsFor(candidate.options, "create").operation
  ) {
    return skip(
      "create takes a list of objects, and the spec does not say what one holds",
      "Describe the items of its request with an overlay.",
    );
  }
  return undefined;
}

/** A list's parameters filter and page it, so a broken one does no harm. */
function isListing(candidate: ResourceCandidate, operation: ResourceCandidate["read"]): boolean {
  return candidate.listed && operation === candidate.read;
}

function findObstacle(candidate: ResourceCandidate): SkipReason | undefined {
  if (!BLOCK_NAME.test(candidate.name)) {
    const remedy = "Name it in x-terraform with lower-case letters, digits and underscores.";
    return skip(
      candidate.name === "" ? "its path has no word to name it by" : "its name is not valid",
      remedy,
    );
  }
  if (!creatorOf(candidate)) return skip("no operation creates it", "Give its create operation.");
  for (const role of ["create", "update"] as const) {
    const operation = candidate[role];
    if (operation?.unwritableBody === undefined) continue;
    if (optionsFor(candidate.options, role).mediaType !== undefined) continue;
    return skip(
      `${operation.source} takes ${operation.unwritableBody}, not JSON or a form of text fields`,
      "If the API takes JSON too, add that body with an overlay.",
    );
  }
  const { source, unreadableReply } = candidate.read;
  if (unreadableReply === undefined) return undefined;
  return skip(
    `${source} answers with ${unreadableReply}, not JSON`,
    "If the API answers with JSON too, add that reply with an overlay.",
  );
}

/** These keys pick the object out of a list. There are none where the read has a URL of its own. */
export function findKeys(
  context: SpecContext,
  { candidate, object, bindings }: ResourceMapping,
): { path: Path; binding?: Binding }[] {
  if (candidate.options.find) {
    return candidate.options.find.map((text) => ({
      path: statedField(context, candidate, object, text, ["find"]),
    }));
  }
  return [...bindings.byUse].flatMap(([use, binding]) => {
    if (!candidate.listed || !use.own || use.nameIn.has(candidate.read)) return [];
    const path =
      ("readFrom" in binding ? binding.readFrom : undefined) ?? ("path" in binding && binding.path);
    return path && object.read.has(String(path[0])) ? [{ path, binding }] : [];
  });
}
