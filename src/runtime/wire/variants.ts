import type { Attribute, Attributes, Type } from "../../definition/attribute.js";
import { Decimal } from "../values/decimal.js";
import type { Json } from "../values/json.js";
import { entriesOf, isList, isObject, isScalar, member, type Value } from "../values/value.js";

/** A tag says more than any number of shared fields. */
const TAG_WEIGHT = 1000;

/** A higher score is a better fit. JSON that cannot have the type scores -Infinity. */
function fit(type: Type, json: Value): number {
  if (json === null || type.kind === "json") return 0;
  if (type.kind === "bool") return typeof json === "boolean" ? 1 : -Infinity;
  if (type.kind === "number") return json instanceof Decimal ? 1 : -Infinity;
  if (type.kind === "string") {
    if (typeof json !== "string") return -Infinity;
    return type.enum ? (type.enum.includes(json) ? TAG_WEIGHT : -TAG_WEIGHT) : 1;
  }
  if (type.kind === "list") return isList(json) ? 1 + roughFit(type.element, json[0]) : -Infinity;
  if (type.kind === "map") {
    return isObject(json) ? 1 + roughFit(type.element, entriesOf(json)[0]?.[1]) : -Infinity;
  }
  const members = Object.entries(type.attributes);
  const inline = members.filter(([, one]) => one.inline ?? one.variant);
  const bestInline = Math.max(...inline.map(([, one]) => variantFit(one, json)));
  if (!isObject(json)) return bestInline;
  const fields = members.filter(([, one]) => !(one.inline ?? one.variant));
  const scores = fields.map(([name, attribute]) => {
    const field = attribute.wire === false ? null : member(json, attribute.wire ?? name);
    const isMissed = attribute.mode === "required" && attribute.returned !== false;
    if (field === undefined) return isMissed ? -2 : 0;
    return attribute.type.kind === "string" && attribute.type.enum?.length === 1 && field !== null
      ? Math.max(fit(attribute.type, field), -TAG_WEIGHT)
      : roughFit(attribute.type, field);
  });
  return scores.reduce((sum, score) => sum + score, 1 + Math.max(bestInline, 0));
}

/** A part counts for or against its whole, but cannot rule it out. */
function roughFit(type: Type, json: Value | undefined): number {
  return json === undefined ? 0 : Math.max(-2, Math.min(fit(type, json), 2));
}

function variantFit({ type, variant }: Attribute, json: Value): number {
  const { discriminator } = variant ?? {};
  const tag = discriminator && member(json, discriminator.field);
  if (!discriminator || !isScalar(tag)) return fit(type, json);
  return discriminator.values.includes(String(tag)) ? TAG_WEIGHT + fit(type, json) : -Infinity;
}

/** A reply may be any of these variants. There are several where it fits them equally well. */
export function likeliestVariants(attributes: Attributes, json: Json): ReadonlySet<string> {
  const scores = Object.entries(attributes)
    .filter(([, { variant }]) => variant)
    .map(([name, attribute]) => ({ name, score: variantFit(attribute, json) }));
  const best = Math.max(...scores.map(({ score }) => score));
  const likeliest = scores.filter(({ score }) => score === best && score > -Infinity);
  return new Set(likeliest.map(({ name }) => name));
}
