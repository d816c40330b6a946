import { z } from "zod";
import { isWritable } from "../../../definition/attribute-facts.js";
import type { Identity } from "../../../definition/attribute.js";
import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unusableKeys } from "../../diagnostics/schema-codes.js";
import { attributeAt, wireOf, mapAttributes } from "../attribute-edits.js";
import { placeAt, noSuchField } from "../errors.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { saysSo } from "../origin.js";
import type { SpecContext } from "../resources/context.js";
import { identifyingKeys } from "../schema/extensions.js";
import {
  checkExtension,
  child as childRef,
  propertySettings,
  RESERVED_NAMES,
  type SchemaRef,
  withoutWriteOnlySecrets,
  child,
} from "../schema/index.js";
import type { Child } from "./child.js";

const KEYS = "x-identifying-keys";

const settings = propertySettings.pick({ name: true, ignore: true, sensitive: true });
const kindEntry = settings.extend({
  [KEYS]: identifyingKeys.optional(),
  "x-terraform": settings.optional(),
});

export type KindSettings = z.infer<typeof kindEntry> & { readonly ref?: SchemaRef };

export function kindSettings({ reader }: SpecContext, ref: SchemaRef | undefined): KindSettings {
  if (!ref) return {};
  const { value, diagnostics } = checkExtension(reader.spec, kindEntry, ref);
  if (!value) throw new DiagnosticError(diagnostics);
  return { ...value, ...value["x-terraform"], ref };
}

export function whyIgnored({ reader }: SpecContext, entry: SchemaRef | undefined): string {
  return saysSo(reader.spec, entry ? child(entry, "ignore").pointer : "#");
}

export function kindAttribute(
  context: SpecContext,
  child: Child,
  name: string,
  stated: KindSettings,
): InferredAttribute {
  const { resource, keys } = child;
  const own = resource.attributes.filter(({ options }) => !options.importId);
  const canRemake = resource.operations.create !== undefined;
  const fields = own.flatMap((field) =>
    keys.includes(field.name)
      ? withoutReplacing(field, false)
      : withoutReplacing(withPlainName(field), canRemake),
  );
  const identity = keys.length > 0 ? identityOf(context, child, fields, stated) : undefined;
  const attributes = fields.map((field) =>
    identity?.as === "map" && identity.keys.includes(field.name) ? asMapKey(field) : field,
  );
  const object: InferredType = { kind: "object", attributes };
  const element = identity?.as === "set" ? withoutWriteOnlySecrets(object) : object;
  return {
    name,
    type: identity ? { kind: "list", element, identity } : element,
    mode: "optional",
    options: {
      ...(resource.description !== undefined && { description: resource.description }),
      ...(resource.deprecated && { deprecated: true }),
      ...(stated.sensitive && { sensitive: true }),
    },
    reasons: ["optional: a kind that is never configured is not managed"],
  };
}

/** Terraform reserves names only at the top of a resource. */
function withPlainName(field: InferredAttribute): InferredAttribute {
  const { wire, ...options } = field.options;
  const wasMoved = wire && RESERVED_NAMES.has(wire) && field.name === `${wire}_value`;
  return wasMoved && !options.writeOnly ? { ...field, name: wire, options } : field;
}

/** A change to a child never replaces the parent: the child is made anew in the draft. */
function withoutReplacing(field: InferredAttribute, remakes: boolean): InferredAttribute[] {
  return mapAttributes([field], (each) => {
    const { forceNew, ...options } = each.options;
    const isSent = options.wire !== false && options.digestOf === undefined;
    return {
      ...each,
      options: forceNew && remakes && isSent ? { sentOn: "create", ...options } : options,
      reasons: each.reasons.map((reason) => reason.replace(/^replaces:/, "makes the child anew:")),
    };
  });
}

function asMapKey(field: InferredAttribute): InferredAttribute {
  const { default: fallback, nullable, ...options } = field.options;
  return { ...field, mode: "required", options, reasons: ["required: it is the map's key"] };
}

function isMapKey(field: InferredAttribute | undefined): boolean {
  if (field?.type.kind !== "string" || field.options.writeOnly) return false;
  return isWritable(field);
}

function identityOf(
  context: SpecContext,
  { keys: address, list, holder, kind }: Child,
  fields: readonly InferredAttribute[],
  stated: KindSettings,
): Identity {
  const topLevel = (name: string): InferredAttribute | undefined =>
    fields.find((field) => field.name === name);
  // An id that the server makes can be no map's key, and a clone may change it.
  const isGenerated = address.some((key) => attributeAt(fields, key)?.mode === "computed");
  const name = topLevel("name");
  const goesByName =
    isGenerated && list && !holder && isMapKey(name) && name?.options.returned !== false;

  const given = stated[KEYS];
  const {
    keys: wires,
    as,
    extra = "drift",
  } = Array.isArray(given) ? { keys: given } : { ...given };
  const place = placeAt(context.reader, stated.ref ? childRef(stated.ref, KEYS).pointer : "#");
  const named = wires?.map((wire) => {
    const field = fields.find((each) => (wireOf(each) || each.name) === wire);
    if (field) return field.name;
    const known = fields.map((each) => wireOf(each) || each.name);
    throw noSuchField(KEYS, wire, known, place);
  });
  const keys = named?.length ? named : goesByName ? ["name"] : address;
  const canBeMap = keys.length === 1 && isMapKey(topLevel(keys[0] ?? ""));
  if (as === "map" && !canBeMap) {
    const problem = "a map needs one key, a string field that the author writes";
    const remedy = "Use as: list.";
    throw new DiagnosticError([unusableKeys({ path: kind, problem, remedy }, place)]);
  }
  return { keys, as: as ?? (canBeMap ? "map" : "list"), extra };
}
