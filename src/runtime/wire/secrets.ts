import { innermost } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { documentOf } from "../values/documents.js";
import { mapObjects, partsOf, textsIn } from "../values/parts.js";
import { member, type Value } from "../values/value.js";

/** The texts of sensitive and write-only values are collected to keep them out of messages. */
export function secretsIn(attributes: Attributes, object: Value | undefined): string[] {
  return partsOf({ mode: "required", type: { kind: "object", attributes } }, object)
    .filter(({ attribute }) => attribute.sensitive ?? attribute.writeOnly)
    .flatMap(({ attribute, value }) => [...textsIn(value), ...textsInDocuments(attribute, value)]);
}

/** Shorter text turns up in other text by chance. */
const MIN_TELLING_LENGTH = 4;
/** Longer text does not turn up inside a word by chance. */
const MAX_CHANCE_LENGTH = 11;

function textsInDocuments({ type }: Attribute, value: Value): string[] {
  const texts = type.kind === "json" ? textsIn(documentOf(value)) : [];
  return texts.filter(({ length }) => length >= MIN_TELLING_LENGTH);
}

/** Each free text of the object comes with the name of the innermost attribute that holds it. */
export function valuesIn(attributes: Attributes, object: Value | undefined): Map<string, string> {
  const named = Object.entries(attributes).flatMap(([name, attribute]): [string, string][] => {
    const value = member(object, name) ?? null;
    const type = innermost(attribute.type);
    const inner: [string, string][] = [];
    mapObjects(attribute.type, value, (below, one) => inner.push(...valuesIn(below, one)) > 0);
    if (type.kind === "object" || (type.kind === "string" && type.enum)) return inner;
    const texts = [...textsIn(value), ...textsInDocuments(attribute, value)];
    return texts.map((text) => [text.trim(), name]);
  });
  return new Map(named.filter(([text]) => text.length >= MIN_TELLING_LENGTH));
}

/** Where a server's message repeats a value as a whole word, the attribute's name replaces it. */
export function withoutSentValues(
  words: string,
  sent: ReadonlyMap<string, string> = new Map(),
): string {
  const names = new Map(
    [...sent].flatMap(([text, name]) => spellingsOf(text).map((one) => [one, name] as const)),
  );
  const isWordAt = (text: string, at: number): boolean => /\w/.test(text[at] ?? "");
  return [...names]
    .sort(([a], [b]) => b.length - a.length)
    .reduce(
      (rest, [text, name]) =>
        rest.replaceAll(text, (_, at: number) => {
          const isWhole = !isWordAt(rest, at - 1) && !isWordAt(rest, at + text.length);
          return isWhole || text.length > MAX_CHANCE_LENGTH ? `(${name})` : text;
        }),
      words,
    );
}

export function formEncoded(text: string): string {
  return String(new URLSearchParams({ "": text })).slice(1);
}

function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** A text may appear as it is, or escaped for a URL, a form, JSON or a quotation within JSON. */
function spellingsOf(text: string): string[] {
  const escaped = jsonEscaped(text);
  return [text, escaped, jsonEscaped(escaped), encodeURIComponent(text), formEncoded(text)];
}

export const REDACTED = "(redacted)";

/** Each secret is hidden in any of its spellings. */
export function redact(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret !== "" && secret.length <= text.length)
    .flatMap(spellingsOf)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
}
