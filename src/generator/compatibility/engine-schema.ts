import { z } from "zod";
import { brokenBaseline } from "../diagnostics/compatibility-codes.js";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { formatPointer } from "../load/pointer.js";
import { readSourceFile } from "../load/source-file.js";
import {
  type AttributeRecord,
  type AttributeRecords,
  type BlockRecord,
  FLAGS,
  type Flag,
  type SchemaRecord,
} from "./record.js";

// An engine's schema is what `providers schema -json` prints.

type EngineType =
  string | readonly [string, EngineType] | readonly ["object", Record<string, EngineType>];

const nesting = z.enum(["single", "group", "list", "set", "map"]);
const flag = z.boolean().optional();

const attribute = z.object({
  type: z.custom<EngineType>((one) => typeof one === "string" || Array.isArray(one)).optional(),
  get nested_type() {
    return z
      .object({ nesting_mode: nesting, attributes: z.record(z.string(), attribute).optional() })
      .optional();
  },
  description: z.string().optional(),
  required: flag,
  optional: flag,
  computed: flag,
  sensitive: flag,
  write_only: flag,
});

const block = z.object({
  attributes: z.record(z.string(), attribute).optional(),
  get block_types() {
    const count = z.int().optional();
    return z
      .record(
        z.string(),
        z.object({ nesting_mode: nesting, block, min_items: count, max_items: count }),
      )
      .optional();
  },
});

const schema = z.object({ version: z.int().optional(), block: block.optional() });
const schemas = z.record(z.string(), schema).optional();
const document = z.object({
  provider_schemas: z.record(
    z.string(),
    z.object({
      provider: schema.optional(),
      resource_schemas: schemas,
      data_source_schemas: schemas,
      ephemeral_resource_schemas: schemas,
    }),
  ),
});

const NONE: AttributeRecords = new Map();

/** The file may hold several providers, and then `name` picks one. */
export function readEngineSchema(
  file: string,
  name?: string,
): SchemaRecord & { readonly name: string } {
  const source = readSourceFile(file);
  const broken = (reason: string, path: readonly PropertyKey[] = []): DiagnosticError =>
    brokenBaseline.asError(
      { reason },
      { location: source.locate(formatPointer(path.map(String))) },
    );
  const { data, error } = document.safeParse(source.data);
  if (!data) {
    const { path = [] } = error.issues[0] ?? {};
    throw broken(`${path.join(".") || "the file"} is missing or has another form`, path);
  }

  const providers = Object.entries(data.provider_schemas).map(([address, one]) => {
    const [type] = Object.keys({ ...one.resource_schemas, ...one.data_source_schemas });
    const names = [type?.replace(/_.*/, ""), address.replace(/.*\//, "")];
    return { ...one, names, prefix: names.find(Boolean) ?? "" };
  });
  const [chosen, ...others] = providers.filter(
    ({ names }) => name === undefined || names.includes(name),
  );
  if (!chosen || others.length > 0) {
    const held = providers.map(({ prefix }) => prefix).join(", ") || "no provider";
    throw broken(`it holds ${held}, and --name must pick one`, ["provider_schemas"]);
  }
  const records = (kind: BlockRecord["kind"], all: z.infer<typeof schemas> = {}): BlockRecord[] =>
    Object.entries(all).map(([type, { version, block: body }]) => ({
      kind,
      name: type,
      facts: kind === "resource" ? { version } : {},
      attributes: withComputedId(recordBlock(body)),
    }));
  return {
    name: chosen.prefix,
    blocks: [
      ...records("provider", { [chosen.prefix]: chosen.provider ?? {} }),
      ...records("resource", chosen.resource_schemas),
      ...records("data", chosen.data_source_schemas),
      ...records("ephemeral", chosen.ephemeral_resource_schemas),
    ],
  };
}

/** The old SDK calls every `id` optional, though no configuration sets it. */
function withComputedId(attributes: AttributeRecords): AttributeRecords {
  const id = attributes.get("id");
  return id?.isFilledIn ? new Map(attributes).set("id", { ...id, mode: "computed" }) : attributes;
}

function recordBlock({
  attributes = {},
  block_types = {},
}: z.infer<typeof block> = {}): AttributeRecords {
  const blocks = Object.entries(block_types).map(([name, one]): [string, AttributeRecord] => [
    name,
    {
      type: nestedType(one.nesting_mode),
      mode: one.min_items ? "required" : "optional",
      flags: ["block"],
      details: { maxItems: one.max_items },
      attributes: recordBlock(one.block),
    },
  ]);
  const plain = Object.entries(attributes).map(
    ([name, one]) => [name, recordAttribute(one)] as const,
  );
  return new Map([...plain, ...blocks]);
}

function nestedType(mode: z.infer<typeof nesting>): string {
  return mode === "single" || mode === "group" ? "object" : `${mode}(object)`;
}

function recordAttribute(given: z.infer<typeof attribute>): AttributeRecord {
  const { nested_type: nested, description, required, optional } = given;
  const mode = required ? "required" : optional ? "optional" : "computed";
  const { type, attributes } = nested
    ? {
        type: nestedType(nested.nesting_mode),
        attributes: recordBlock({ attributes: nested.attributes }),
      }
    : shapeOf(given.type ?? "dynamic", mode);
  const has: Partial<Record<Flag, unknown>> = {
    sensitive: given.sensitive,
    "write-only": given.write_only,
    // The engines let blocks stand for such a plain collection of objects.
    block: !nested && mode !== "computed" && /^(list|set)\(object\)$/.test(type),
  };
  const isFilledIn = given.computed === true;
  return {
    type,
    mode,
    flags: FLAGS.filter((one) => has[one]),
    details: {},
    attributes,
    description,
    isFilledIn,
  };
}

function shapeOf(
  type: EngineType,
  mode: AttributeRecord["mode"],
): Pick<AttributeRecord, "type" | "attributes"> {
  if (typeof type === "string") return { type, attributes: NONE };
  const [kind, inner] = type;
  if (kind === "tuple") return { type: kind, attributes: NONE };
  if (kind !== "object") {
    const element = shapeOf(inner as EngineType, mode);
    return { ...element, type: `${kind}(${element.type})` };
  }
  const members = Object.entries(inner as Record<string, EngineType>).map(
    ([name, one]) => [name, recordAttribute({ type: one, optional: mode !== "computed" })] as const,
  );
  return { type: kind, attributes: new Map(members) };
}
