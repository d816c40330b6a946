import { hash } from "node:crypto";
import type { Attribute } from "../../definition/attribute.js";
import type { Value } from "./value.js";

/** The definition lets a read hide this much of a value, and of all that lies below it. */
export interface Secrecy {
  /** The value may be masked, empty or absent. */
  readonly sensitive: boolean;
  /** The value may be masked. */
  readonly masked: boolean;
}

export const OPEN: Secrecy = { sensitive: false, masked: false };

export function secrecyOf(attribute: Attribute | undefined, outer: Secrecy = OPEN): Secrecy {
  const sensitive =
    outer.sensitive || attribute?.sensitive === true || attribute?.withheld === true;
  return { sensitive, masked: sensitive || outer.masked || attribute?.masked === true };
}

const MAX_MASK_LENGTH = 4096;
const FILLER = /[*\u2022\u25cf]{3,}|x{8,}|X{8,}/g;
const MASK_FORMS = [
  /^[^a-z]{0,3}(redacted|hidden|masked|filtered|sensitive|encrypted)[^a-z]{0,3}$/i,
  /^[*\u2022\d -]*[*\u2022]{4}[*\u2022\d -]*$/,
  /^(-{6,}|#{6,}|[\w-]{1,16}(\.{3}|\u2026)[\w-]{1,16})$/,
];

/** Any text may look like a mask, so this counts only where the definition allows one. */
export function hasMaskForm(value: Value | undefined): value is string {
  if (typeof value !== "string" || value.length > MAX_MASK_LENGTH) return false;
  const isFilled = value.search(FILLER) >= 0 && !/\s/.test(value);
  return isFilled || (value.length <= 64 && MASK_FORMS.some((form) => form.test(value)));
}

export function isMask({ masked }: Secrecy, value: Value | undefined): boolean {
  return masked && hasMaskForm(value);
}

/** By this digest, private state knows a text again without holding it. */
export function shortDigest(text: string): string {
  return hash("sha256", text).slice(0, 12);
}

/** The digest changes with the characters that a mask leaves visible, and so with the secret. */
export function maskDigest(shown: string): string {
  return shortDigest(shown.replace(FILLER, "*"));
}
