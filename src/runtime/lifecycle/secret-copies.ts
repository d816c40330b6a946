import { isWritable, innermost } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { mapRecord, own } from "../../definition/records.js";
import { mapObjects } from "../values/parts.js";
import { hasMaskForm } from "../values/secrecy.js";
import { type ObjectValue, mapLeaves } from "../values/value.js";
import { redact, REDACTED, secretsIn } from "../wire/secrets.js";

/** Other values may hold a short secret or a plain word by chance, such as `postgres`. */
function isUnmistakable(secret: string, isSettable: boolean): boolean {
  return secret.length >= 12 || (!isSettable && secret.length >= 8 && /[^a-z]/.test(secret));
}

/** An unmistakable secret is hidden anywhere, and any other only where passwords stand. */
function redacted(text: string, secrets: readonly string[], isSettable: boolean): string {
  return redact(
    text,
    secrets.filter((one) => isUnmistakable(one, isSettable)),
  ).replace(/(?<=:)[^:@/\s]+(?=@)|(?<=\b(?:password|pwd|secret|token)=)[^&;\s]+/gi, (part) =>
    redact(part, secrets) === REDACTED ? REDACTED : part,
  );
}

/**
 * A reply may repeat a secret in an attribute that the engines show. Such copies are removed.
 * @param holders These versions of the object hold its secrets.
 */
export function withoutSecretCopies(
  attributes: Attributes,
  address: readonly string[],
  reply: ObjectValue,
  holders: readonly (ObjectValue | undefined)[],
): ObjectValue {
  const secrets = [reply, ...holders]
    .flatMap((object) => secretsIn(attributes, object))
    .filter((text) => !hasMaskForm(text));
  if (secrets.length === 0) return reply;

  // What the author has put into an open attribute must still compare as equal.
  const configured = new Set<string>();
  for (const holder of holders) {
    mapOpenTexts(attributes, holder ?? {}, "", (text, path) => {
      if (redacted(text, secrets, true) !== text) configured.add(path);
      return text;
    });
  }
  return mapOpenTexts(attributes, reply, "", (text, path, isSettable) =>
    address.includes(path) || (isSettable && configured.has(path))
      ? text
      : redacted(text, secrets, isSettable),
  );
}

function mapOpenTexts(
  attributes: Attributes,
  object: ObjectValue,
  prefix: string,
  change: (text: string, path: string, isSettable: boolean) => string,
): ObjectValue {
  return mapRecord(object, (value, name) => {
    const attribute = own(attributes, name);
    if (!attribute || attribute.sensitive || attribute.writeOnly) return value;
    const type = innermost(attribute.type);
    if (type.kind === "object") {
      return mapObjects(attribute.type, value, (inner, one) =>
        mapOpenTexts(inner, one, `${prefix}${name}.`, change),
      );
    }
    return mapLeaves(value, (leaf) =>
      typeof leaf === "string" ? change(leaf, prefix + name, isWritable(attribute)) : leaf,
    );
  });
}
