import type { Attributes } from "../schema/types.js";
import { mapObjects } from "../values/parts.js";
import { isList, isObject, mapRecord, own, type ObjectValue, type Value } from "../values/value.js";
import { redact, secretsIn } from "../wire/secrets.js";

/** A shorter secret may be a word that other values hold by chance, such as `postgres`. */
const MIN_LENGTH = 12;

/**
 * A reply without the secrets that it repeats in computed attributes which the engines show.
 * @param holders Versions of the object that hold its secrets.
 */
export function withoutSecretCopies(
  attributes: Attributes,
  address: readonly string[],
  reply: ObjectValue,
  holders: readonly (ObjectValue | undefined)[],
): ObjectValue {
  const secrets = [reply, ...holders]
    .flatMap((object) => secretsIn(attributes, object))
    .filter(({ length }) => length >= MIN_LENGTH);
  if (secrets.length === 0) return reply;

  const redacted = (value: Value): Value => {
    if (isList(value)) return value.map(redacted);
    if (isObject(value)) return mapRecord(value, redacted);
    return typeof value === "string" ? redact(value, secrets) : value;
  };
  const visit = (level: Attributes, object: ObjectValue, prefix: string): ObjectValue =>
    mapRecord(object, (value, name) => {
      const attribute = own(level, name);
      if (!attribute || attribute.sensitive || address.includes(prefix + name)) return value;
      let { type } = attribute;
      while (type.kind === "list" || type.kind === "map") type = type.element;
      if (type.kind !== "object") return attribute.mode === "computed" ? redacted(value) : value;
      return mapObjects(attribute.type, value, (inner, one) =>
        visit(inner, one, `${prefix}${name}.`),
      );
    });
  return visit(attributes, reply, "");
}
