import type { Literal } from "../../../definition/json.js";
import type { InferredType } from "../inferred-attribute.js";
import { formatDescribedIn, valuesOfferedIn } from "./described-values.js";
import { writesDurationsWithUnits } from "./durations.js";
import type { FlatSchema } from "./flat-schema.js";
import type { SchemaReader } from "./schema-reader.js";
import { defined, schemasOf, type BodySchemas, keywordText } from "./value-schemas.js";

/** Hints say what a value looks like, beyond its type. */
export function withHints(
  reader: SchemaReader,
  bare: InferredType,
  sides: BodySchemas,
  isCut = false,
): InferredType {
  const type = withDescribed(bare, keywordText(sides, "description") ?? "");
  const format = type.kind === "string" ? formatOf(reader, sides) : undefined;
  const listed = schemasOf(sides).flatMap(({ keywords }): unknown[] => {
    const several = keywords.get("examples");
    return [keywords.get("example"), ...(Array.isArray(several) ? (several as unknown[]) : [])];
  });
  const examples = [...new Set(listed)].filter((one) => one !== undefined && one !== null);
  const shaped =
    (type.kind === "json" && (isCut || schemasOf(sides).some(barsObjects))) || undefined;
  const schemaName =
    type.kind === "object" ? schemasOf(sides).findLast(({ name }) => name)?.name : undefined;
  if ((format ?? schemaName) === undefined && examples.length === 0 && !shaped) return type;
  const hints = {
    schemaName,
    format,
    shaped,
    examples: examples.length > 0 ? (examples as Literal[]) : undefined,
  };
  return { ...type, hints: { ...type.hints, ...defined(hints) } };
}

function formatOf({ spec }: SchemaReader, sides: BodySchemas): string | undefined {
  const format = keywordText(sides, "format");
  return format === "duration" && writesDurationsWithUnits(spec.document) ? "go-duration" : format;
}

function barsObjects({ keywords }: FlatSchema): boolean {
  const types = keywords.get("type");
  return Array.isArray(types) && !types.includes("object");
}

/** A list's description speaks of its elements. */
function withDescribed(type: InferredType, description: string): InferredType {
  if (type.kind === "list") return { ...type, element: withDescribed(type.element, description) };
  if (type.kind !== "string" || type.enum || type.hints?.described) return type;
  const described = {
    format: formatDescribedIn(description),
    values: valuesOfferedIn(description),
  };
  if (described.format === undefined && described.values.length === 0) return type;
  return { ...type, hints: { ...type.hints, described: defined(described) } };
}
