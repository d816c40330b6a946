import type { Literal } from "../../../definition/json.js";
import { own } from "../../../definition/records.js";
import { wireOf } from "../attribute-edits.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import { child, entries, type SchemaRef } from "../schema/index.js";
import { lookUp } from "../schema/schema-ref.js";
import { creatorOf } from "./candidate.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";

/** Each attribute gets the value that the spec's example of a create gives it. */
export function withRequestExample(
  context: SpecContext,
  mapping: ResourceMapping,
  attributes: readonly InferredAttribute[],
): readonly InferredAttribute[] {
  const example = exampleOf(context, mapping);
  if (example === undefined) return attributes;
  return attributes.map((attribute) => {
    const { type, options } = attribute;
    const wire = wireOf(attribute);
    const path = options.wirePath ?? (wire === false ? undefined : [wire]);
    const requested = path?.map(String).reduce<unknown>(own, example) as Literal | undefined;
    if (requested === undefined || requested === null) return attribute;
    return { ...attribute, type: { ...type, hints: { ...type.hints, requested } } };
  });
}

function exampleOf({ reader }: SpecContext, { candidate, bodies }: ResourceMapping): unknown {
  const creator = creatorOf(candidate);
  const operation = creator && lookUp(reader.spec.document, creator.pointer);
  if (!operation || !creator.body) return undefined;
  const content = reader.resolve(child(operation, "requestBody")).field("content");
  const media = reader.resolve(child(content, creator.body.mediaType));
  const [first] = entries(media.field("examples"));
  const ofSchema = (schema: SchemaRef | undefined): unknown =>
    schema && reader.flatten(schema).keywords.get("example");
  const whole =
    media.node.example ??
    (first && reader.resolve(first[1]).node.value) ??
    ofSchema(creator.body.schema);
  const { path, schema } = bodies.create.request;
  return path.map(String).reduce<unknown>(own, whole) ?? ofSchema(schema);
}
