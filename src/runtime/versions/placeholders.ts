import type { Literal } from "../../definition/json.js";
import { mapRecord } from "../../definition/records.js";
import type { VersionOperation } from "../../definition/versioning.js";
import { parameterText } from "../calls/parameters.js";

/** Each placeholder of one call has its value, under its name without the `$`. */
export interface DraftValues {
  readonly version?: string | undefined;
  readonly source?: string | undefined;
  readonly next?: string | undefined;
  readonly unique?: string | undefined;
  readonly marker?: string | undefined;
  readonly sealed?: string | undefined;
}

const IN_TEXT = /\{(\$\w+|provider\.\w+)\}/g;

/** The placeholders in the operation's constants are filled in. `globals` holds their values. */
export function withPlaceholdersFilled(
  operation: VersionOperation,
  globals: Readonly<Record<string, string>>,
): VersionOperation {
  const { query, headers, fields, numeric = [] } = operation;
  const fill = (text: string): string =>
    text.replace(IN_TEXT, (_, name: string) => parameterText(name, { state: {}, globals }) ?? "");
  const inSource = <Source>(source: Source): Source =>
    typeof source === "object" && source && "value" in source
      ? { ...source, value: fill(String(source.value)) }
      : source;
  const inField = (value: Literal, path: string): Literal => {
    if (typeof value === "string") {
      const text = fill(value);
      return numeric.includes(path) && String(Number(text)) === text ? Number(text) : text;
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value))
      return value.map((one: Literal, at) => inField(one, `${path}.${String(at)}`));
    return mapRecord(value as Record<string, Literal>, (one, key) =>
      inField(one, `${path}.${key}`),
    );
  };
  return {
    ...operation,
    ...(query && { query: mapRecord(query, inSource) }),
    ...(headers && { headers: mapRecord(headers, inSource) }),
    ...(fields && { fields: mapRecord(fields, inField) }),
  };
}
