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

function pathsOfHashes(value: Value | undefined, content: string, path: string[]): string[][] {
  if (typeof value === "string") return isHashOf(value, content) ? [path] : [];
  return entriesOf(value).flatMap(([name, one]) => pathsOfHashes(one, content, [...path, name]));
}

function digestAt(object: Value | undefined, path: readonly string[]): string | undefined {
  const value = valueAt(object, path);
  return value === undefined ? undefined : shortDigest(isScalar(value) ? String(value) : "");
}

export function hasMoved({ path, digest }: Checksum, observed: Value | undefined): boolean {
  return (digestAt(observed, path) ?? digest) !== digest;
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
  const attribute = own(attributes, name);
  if (!attribute || !history?.written) return undefined;
  const { digestOf, versionOf } = attribute;
  if (isReturned(attribute, attributes) && !history.hidden && !versionOf) return undefined;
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
    return typeof content === "string" ? pathsOfHashes(shown, content, [other]) : [];
  });
  const [path] = paths;
  if (path) return { path, digest: digestAt(observed, path) ?? "" };

  // This apply did not send the content, so a checksum that has moved is still drift.
  const before = historyAt(priorHistory, name)?.checksum;
  if (!before || !isDeepStrictEqual(member(prior, name), member(state, name))) return undefined;
  const { volatile, lock } = own(attributes, before.path[0] ?? "") ?? {};
  return (volatile ?? lock) && hasMoved(before, observed) ? undefined : before;
}
