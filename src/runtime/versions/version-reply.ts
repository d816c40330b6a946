import type { Path } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import type { VersionFlag, Versions } from "../../definition/versioning.js";
import { ProviderError } from "../base/errors.js";
import { isAmong } from "../calls/status-words.js";
import { isLink } from "../calls/usual-fields.js";
import { coerceScalar } from "../values/coerce.js";
import type { Json } from "../values/json.js";
import { entriesOf, isList, isScalar, type Scalar } from "../values/value.js";
import { jsonAt } from "../wire/json-path.js";
import type { Version } from "./history.js";
import { parseMarker } from "./marker.js";

/** Names match in any letter case, since an environment's is often spelt otherwise in a reply. */
function scalarsAt(json: Json | undefined, [step, ...rest]: readonly string[]): Scalar[] {
  if (isList(json) && !/^\d+$/.test(step ?? "")) {
    const path = step === undefined ? [] : step === "*" ? rest : [step, ...rest];
    return json.flatMap((one) => scalarsAt(one, path));
  }
  if (step === undefined) return isScalar(json) ? [json] : [];
  const named = entriesOf(json).find(([name]) => name.toLowerCase() === step.toLowerCase());
  const exact = jsonAt(json, [isList(json) ? Number(step) : step]);
  return scalarsAt(exact ?? (named?.[1] as Json | undefined), rest);
}

function holds(json: Json, flag: VersionFlag | undefined): boolean {
  if (flag === undefined) return false;
  if (typeof flag !== "string") {
    const values = flag.values.map(String);
    return scalarsAt(json, flag.field.split(".")).some((one) => isAmong(values, one));
  }
  const [value = false] = scalarsAt(json, flag.split("."));
  const said = value === "" ? false : coerceScalar({ kind: "bool" }, value);
  if (typeof said === "boolean") return said;
  throw new ProviderError(
    "A version's status cannot be read",
    `Its field ${flag} is no boolean. In x-versioned-parent, the provider's spec needs { field, values } for it.`,
  );
}

export function toVersion(
  { fields, environments = {} }: Versions,
  json: Json,
  from: Operation,
): Version {
  const [number] = scalarsAt(json, fields.number.split("."));
  if (number === undefined) throw unnamed(from, fields.number.split("."));
  const places = Object.entries(environments);
  const [marker = ""] = fields.marker ? scalarsAt(json, fields.marker.split(".")) : [];
  return {
    number: String(number),
    active: holds(json, fields.active),
    activeIn: places.filter(([, { active }]) => holds(json, active)).map(([name]) => name),
    pending: [fields, ...places.map(([, one]) => one)].some(({ pending }) => holds(json, pending)),
    locked: fields.locked === undefined ? undefined : holds(json, fields.locked),
    marker: parseMarker(String(marker)),
  };
}

/** Where the field holds a link, the id is its last segment. */
export function idIn(json: Json | undefined): string | undefined {
  const text = isScalar(json) ? String(json) : "";
  const last = /([^/]*)\/?$/.exec(text.replace(/[?#].*/s, ""))?.[1] ?? "";
  return (isLink(json) ? decodeURIComponent(last) : text) || undefined;
}

export function unnamed({ method, path }: Operation, field: Path): ProviderError {
  return new ProviderError(
    "A version has no number",
    `The reply to ${method} ${path} lacks ${field.join(".") || "it"}. The provider's spec needs the right field in x-versioned-parent.`,
  );
}
