import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isReturned } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { secretForms } from "../../definition/secret-forms.js";
import { shortDigest } from "../values/secrecy.js";
import { entriesOf, isScalar, member, type Value, valueAt } from "../values/value.js";
import { type Checksum, type FieldHistory, historyAt } from "./field-history.js";

// No read gives some content, but a reply may have the server's checksum of it. After a write the
// provider looks for a field that holds a hash of what it sent. A change of that field is then drift.

/** Each algorithm has the number of bytes in its hashes. */
const ALGORITHMS = { md5: 16, sha1: 20, sha256: 32, sha384: 48, sha512: 64 };

/** The hash may follow a label such as `sha256:`. Content in base64 may be hashed as its bytes. */
function isHashOf(shown: string, content: string): boolean {
  const text = shown.replace(/^\w+[:-]|"/g, "");
  return (["hex", "base64"] as const).some((encoding) => {
    const bytes = Buffer.from(text, encoding);
    const [algorithm] = Object.entries(ALGORITHMS).find(([, size]) => size === bytes.length) ?? [];
    if (algorithm === undefined) return false;
    const forms = [content, Buffer.from(content, "base64")];
    return forms.some((form) => form.length > 0 && hash(algorithm, form, "buffer").equals(bytes));
  });
}

function pathsTo(
  value: Value | undefined,
  isWanted: (text: string) => boolean,
  path: string[],
): string[][] {
  if (typeof value === "string") return isWanted(value) ? [path] : [];
  return entriesOf(value).flatMap(([name, one]) => pathsTo(one, isWanted, [...path, name]));
}

function isUnread(attributes: Attributes, name: string, history?: FieldHistory): boolean {
  const attribute = own(attributes, name);
  if (!attribute || !history?.written) return false;
  return !isReturned(attribute, attributes) || !!history.hidden || !!attribute.versionOf;
}

function digestAt(object: Value | undefined, path: readonly string[]): string | undefined {
  const value = valueAt(object, path);
  return value === undefined ? undefined : shortDigest(isScalar(value) ? String(value) : "");
}

export function hasMoved({ path, digest }: Checksum, observed: Value | undefined): boolean {
  return (digestAt(observed, path) ?? digest) !== digest;
}

/** Where no write has recorded a checksum, the state may prove one by its content or its digest. */
export function checksumInState(
  attributes: Attributes,
  name: string,
  state: Value | undefined,
  history: FieldHistory | undefined,
): Checksum | undefined {
  const held = member(state, name);
  if (typeof held !== "string" || !isUnread(attributes, name, history)) return undefined;
  const isDigest = own(attributes, name)?.digestOf !== undefined;
  const isProof = (text: string): boolean =>
    isDigest ? text.endsWith(held) : isHashOf(text, held);
  const [path] = Object.entries(attributes).flatMap(([other, { mode, digestOf }]) =>
    mode === "computed" && !digestOf ? pathsTo(member(state, other), isProof, [other]) : [],
  );
  return path && { path, digest: digestAt(state, path) ?? "" };
}

/** An object has these forms around one write. */
type WrittenObject = Readonly<
  Record<"authored" | "observed" | "prior" | "state", Value | undefined>
> & {
  readonly priorHistory: FieldHistory | undefined;
};

/**
 * The attribute `name` of the written object is content, or stands for it in the state. `history`
 * is what its review has found.
 */
export function checksumOf(
  attributes: Attributes,
  name: string,
  { authored, observed, prior, priorHistory, state }: WrittenObject,
  history: FieldHistory | undefined,
): Checksum | undefined {
  if (!isUnread(attributes, name, history)) return undefined;
  const { digestOf, versionOf } = own(attributes, name) ?? {};
  const source = digestOf ?? versionOf ?? name;
  const content = member(
    authored,
    secretForms(attributes).get(versionOf ?? "")?.writeOnly ?? source,
  );

  const paths = Object.entries(attributes).flatMap(([other, { mode, follows }]): string[][] => {
    const shown = member(observed, other);
    if (other === name || member(authored, other) !== undefined) return [];
    const isDerived = mode === "computed" && isDeepStrictEqual(follows, [source]);
    if (isDerived && isScalar(shown) && shown !== "") return [[other]];
    return pathsTo(shown, (text) => typeof content === "string" && isHashOf(text, content), [
      other,
    ]);
  });
  const [path] = paths;
  if (path) return { path, digest: digestAt(observed, path) ?? "" };

  // This apply did not send the content, so a checksum that has moved is still drift.
  const before = historyAt(priorHistory, name)?.checksum;
  if (!before || !isDeepStrictEqual(member(prior, name), member(state, name))) return undefined;
  const { volatile, lock } = own(attributes, before.path[0] ?? "") ?? {};
  return (volatile ?? lock) && hasMoved(before, observed) ? undefined : before;
}
