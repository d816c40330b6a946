import type { Attribute, Attributes } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import { jsonAt } from "../../runtime/api.js";
import { canonicalJson, fromLiteral, type Json } from "../../runtime/values/index.js";
import { fieldsOf } from "./fields.js";
import { objectIn } from "./writing.js";

/**
 * Several resources may share a URL. A create's body fits from 0 towards 1 with each of the
 * resource's constants that it has, and below 0 if it contradicts one.
 */
export function bodyFit(
  attributes: Attributes,
  request: Operation,
  body: Json | undefined,
): number {
  const pairs = [
    ...Object.entries(request.fields ?? {}).map(
      ([dotted, wanted]) => [jsonAt(body, dotted.split(".")), wanted] as const,
    ),
    ...fieldsOf(attributes, objectIn(request, body)).map(
      ({ attribute, value }) => [value, onlyValueOf(attribute)] as const,
    ),
  ];
  const agreements = pairs.flatMap(([given, wanted]) =>
    given === undefined || wanted === undefined
      ? []
      : [canonicalJson(given) === canonicalJson(fromLiteral(wanted))],
  );
  return agreements.every(Boolean) ? 1 - 1 / (agreements.length + 1) : -0.5;
}

function onlyValueOf({ constant, type }: Attribute): Literal | undefined {
  return constant ?? (type.kind === "string" && type.enum?.length === 1 ? type.enum[0] : undefined);
}
