import { createHash } from "node:crypto";
import type { ScalarType } from "../../definition/attribute.js";
import { Decimal, isScalar, type Json, tryParseJson } from "../../runtime/values/index.js";
import { sampleValue } from "../../generator/samples/index.js";
import { fitsText } from "../sandbox/values.js";

const samples = new WeakMap<ScalarType, Map<number, Json>>();

/** The value is valid, and another `variation` gives another one if the type has one. */
export function inventScalar(type: ScalarType, name: string, variation: number): Json {
  const known = samples.get(type) ?? new Map<number, Json>();
  samples.set(type, known);
  if (!known.has(variation)) known.set(variation, sample(type, name, variation));
  return known.get(variation) ?? null;
}

function sample(type: ScalarType, name: string, variation: number): Json {
  const value = sampleValue(type, name, { variation });
  if (type.kind === "json") return (typeof value === "string" && tryParseJson(value)) || {};
  if (typeof value === "number") return Decimal.from(value);
  return isScalar(value) ? value : null;
}

/** No other `serial` gives this id, if the type and `isAllowed` leave room for that. */
export function inventId(
  type: ScalarType,
  serial: number,
  isAllowed: (text: string) => boolean,
): string {
  const hex = createHash("sha256").update(String(serial)).digest("hex");
  const uuid = hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
  const sampled = (): string => {
    const value = inventScalar(type, "id", serial);
    return isScalar(value) ? String(value) : String(serial);
  };
  if (type.kind === "number") return [String(serial)].find(isAllowed) ?? sampled();
  const format = type.hints?.format;
  const usual = format === undefined ? [`id${serial}`, String(serial), uuid] : [];
  const fits = (text: string): boolean =>
    (type.kind !== "string" || fitsText(type, text)) && isAllowed(text);
  return (format === "uuid" ? [uuid] : usual).find(fits) ?? sampled();
}

/** The result is a small number that stands for the text. */
export function numberFor(text: string): number {
  return createHash("sha256").update(text).digest().readUInt16BE();
}
