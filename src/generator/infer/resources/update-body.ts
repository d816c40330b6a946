import { mapAttributes, wireOf, withOptions } from "../attribute-edits.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import { isDefaulted, sendsChanges, invalidOption } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";
import { isMergePatch } from "../operations/media-type.js";
import { optionsFor } from "./options.js";

/** The update does not send back these fields of a read. */
export function withOmitted(
  resource: InferredResource,
  wires: readonly string[] | true,
): InferredResource {
  const { update } = resource.operations;
  const before = update?.omit ?? [];
  if (!update || before === true || (wires !== true && wires.length === 0)) return resource;
  const omit = wires === true ? wires : [...new Set([...before, ...wires])];
  const operations = {
    ...resource.operations,
    update: { ...update, omit },
  };
  return { ...resource, operations };
}

/** An update keeps the fields that the spec lacks. Those that it has and no attribute holds stay out. */
export function withoutReplyOnlyFields(
  { reader }: SpecContext,
  { bodies, object }: ResourceMapping,
  resource: InferredResource,
): InferredResource {
  const { schema } = bodies.update.request;
  if (schema && reader.flatten(schema).closed) return withOmitted(resource, true);
  const held = new Set(resource.attributes.flatMap(fieldsHeldBy));
  return withOmitted(
    resource,
    [...object.read.keys()].filter((wire) => !held.has(wire)),
  );
}

function fieldsHeldBy(attribute: InferredAttribute): unknown[] {
  const { type, options } = attribute;
  if (options.variant && type.kind === "object") {
    return [options.variant.discriminator?.field, ...type.attributes.flatMap(fieldsHeldBy)];
  }
  return options.importId ? [] : [wireOf(attribute), options.readFrom?.[0], options.wirePath?.[0]];
}

/**
 * In a merge patch, null removes a field (RFC 7396). That does not hold inside a list, which is
 * replaced whole. A map loses its keys one by one, so that the server's own stay. A value that has
 * no empty form is sent as null in any case.
 */
function clearedByNull(
  attributes: readonly InferredAttribute[],
  except: readonly unknown[] = [],
): InferredAttribute[] {
  const within = (type: InferredType): InferredType => {
    if (type.kind === "object") return { ...type, attributes: clearedByNull(type.attributes) };
    return type.kind === "map" ? { ...type, element: within(type.element) } : type;
  };
  return attributes.map((attribute) => {
    const { type, mode, options } = attribute;
    const isPatched = options.wire !== false && (options.sentOn ?? "update") === "update";
    if (!isPatched || except.includes(wireOf(attribute))) return attribute;
    const hasEmptyForm =
      type.kind === "string" ? !type.enum : !["number", "map"].includes(type.kind);
    const patched = { ...attribute, type: within(type) };
    const isField =
      mode === "optional" && wireOf(attribute) !== false && options.updatePath?.length !== 0;
    return isField && hasEmptyForm ? withOptions(patched, { nullable: true }) : patched;
  });
}

export function withClearing(
  context: SpecContext,
  { candidate }: ResourceMapping,
  given: readonly InferredAttribute[],
): readonly InferredAttribute[] {
  const mediaType =
    optionsFor(candidate.options, "update").mediaType ?? candidate.update?.body?.mediaType;
  const ownWrites = candidate.writes.map(({ wire }) => wire);
  const attributes = isMergePatch(mediaType ?? "") ? clearedByNull(given, ownWrites) : given;
  if (!candidate.options.clear || !candidate.update) return attributes;
  if (sendsChanges(candidate)) {
    if (isDefaulted(context, candidate, "clear")) return attributes;
    const problem = "only an update that sends all can clear by leaving out, so add send: all";
    throw invalidOption(context, candidate, problem, "clear");
  }
  return mapAttributes(attributes, (attribute) =>
    attribute.mode === "optional" && attribute.options.wire !== false && !attribute.options.variant
      ? withOptions(attribute, { omitToClear: true })
      : attribute,
  );
}
