import { codedError, ProviderError } from "../base/errors.js";
import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { sameScalar } from "../values/equality.js";
import { secrecyOf } from "../values/secrecy.js";
import { member, type ObjectValue, type Value } from "../values/value.js";
import { isSent } from "../wire/encode.js";

// These checks tell the object that a create made from one that was already there.

/** An object is compared with what a create sent, by the text that tells objects apart. */
interface Likeness {
  readonly same: number;
  readonly different: number;
  /** The object is known by another name. */
  readonly isRenamed: boolean;
}

/** Case, accents and all but letters and digits are dropped. */
function letters(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

/** Servers respell a name, cut it short and add to it. */
function mayBeRespelt(sent: string, shown: string): boolean {
  return letters(shown).includes(letters(sent)) || letters(sent).includes(letters(shown));
}

function likeness(
  attributes: Attributes,
  sent: Value | undefined,
  shown: Value | undefined,
  isAlike: (sent: string, shown: string) => boolean,
): Likeness {
  const parts = Object.entries(attributes).flatMap(([name, attribute]): Likeness[] => {
    const { type, identifies = false } = attribute;
    const [ours, theirs] = [member(sent, name), member(shown, name)] as const;
    if (!isSent(attribute, "create") || secrecyOf(attribute).masked) return [];
    if (type.kind === "object") return [likeness(type.attributes, ours, theirs, isAlike)];
    if (!isScalarType(type) || "enum" in type) return [];
    if (typeof ours !== "string" || typeof theirs !== "string" || !ours || !theirs) return [];
    const isSame = sameScalar(type, ours, theirs, undefined) || isAlike(ours, theirs);
    return [{ same: Number(isSame), different: Number(!isSame), isRenamed: identifies && !isSame }];
  });
  return {
    same: parts.reduce((sum, { same }) => sum + same, 0),
    different: parts.reduce((sum, { different }) => sum + different, 0),
    isRenamed: parts.some(({ isRenamed }) => isRenamed),
  };
}

/** An object is another if it cannot be the one that was sent, however the server respells it. */
export function isAnother(attributes: Attributes, sent: Value, shown: Value): boolean {
  const { same, different, isRenamed } = likeness(attributes, sent, shown, mayBeRespelt);
  return isRenamed ? same <= different : same === 0 && different > 1;
}

/** A create's reply may be a list. The result is undefined unless just one element fits. */
export function theOneSent<Shown extends Value>(
  attributes: Attributes,
  sent: Value,
  objects: readonly Shown[],
): Shown | undefined {
  // A list may hold others' objects with our settings, so here the name must fit.
  const possible = objects.filter(
    (object) =>
      !isAnother(attributes, sent, object) &&
      !likeness(attributes, sent, object, mayBeRespelt).isRenamed,
  );
  if (objects.length === 1) return possible[0];
  const scored = possible.map((object) => {
    const loose = likeness(attributes, sent, object, (a, b) => letters(a) === letters(b));
    const exact = likeness(attributes, sent, object, () => false);
    return { object, score: loose.same - loose.different, exact: exact.same };
  });
  const [best, next] = scored.sort((a, b) => b.score - a.score || b.exact - a.exact);
  const isTied = best?.score === next?.score && best?.exact === next?.exact;
  return best && best.score > 0 && !isTied ? best.object : undefined;
}

/** A create met an object that was there before. */
export class AlreadyExistsError extends ProviderError {
  /** @param object This value holds what is known of the object, with its address. */
  constructor(readonly object: ObjectValue) {
    super("The object exists already", "It is left as it is.", undefined, { code: "not-ours" });
  }
}

function hclText(text: string): string {
  return JSON.stringify(text).replace(/([$%])\{/g, "$1$1{");
}

/** This error stops a create from taking over an object. It omits a secret or unknown `id`. */
export function existsAlready(typeName: string, id: string | undefined): ProviderError {
  const block = `import {\n  to = ${typeName}.NAME\n  id = ${hclText(id ?? "ID")}\n}`;
  const detail = `This resource did not create it, so it is left as it is. If it is yours to manage, import it:\n\n${block}\n\nOtherwise give this one another key. With create_before_destroy, the new object needs another key than the old one.`;
  return codedError("not-ours", "The object exists already", detail);
}

export function keyIsTaken(address: readonly string[]): ProviderError {
  const detail = `Another object has the new ${address.join(", ")}, and the update could overwrite it. Nothing was changed.`;
  return codedError("not-ours", "The object exists already", detail);
}

export function unfindable(address: readonly string[]): ProviderError {
  const detail = `The create succeeded, but its reply does not give the ${address.join(", ")} of the object that was sent. The object exists and is not in the state: import or delete it. The provider's spec needs the right envelope, parameters or lookup.`;
  return codedError("not-found", "The new object cannot be found", detail, "applied");
}
