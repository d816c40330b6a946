import { isObject } from "../../load/pointer.js";
import { saysSo } from "../origin.js";
import type { SchemaContext } from "./context.js";
import { saysCreateOnly } from "./described-behaviour.js";
import type { FlatSchema } from "./flat-schema.js";
import { withImplied } from "./implied.js";
import { seemsLock } from "./lock.js";
import { attributeName } from "./names.js";
import { describeValue } from "./options.js";
import { readBack, type FieldReadBack } from "./read-back.js";
import { align } from "./replies.js";
import { type FieldSettings, settingsOf, sourceOfSetting } from "./settings.js";
import {
  ANYTHING,
  defined,
  extensionsOf,
  type PendingField,
  hasInput,
  isOpen,
  isScalarKind,
  leadOf,
  mapSides,
  schemasOf,
  typeKindOf,
  type BodySchemas,
  type ValueSchemas,
} from "./value-schemas.js";

type FieldPosition = Pick<ValueSchemas, "path" | "override" | "pending" | "created">;

type FieldFinding = Pick<PendingField, "options" | "reasons">;

/** A field gives one attribute, and a second for its reply where that has another type. */
export function planField(
  context: SchemaContext,
  object: ValueSchemas,
  wire: string,
  at: FieldPosition,
): PendingField[] {
  const declared = mapSides(object, ({ properties }) => {
    const ref = properties.get(wire);
    return ref && (object.parameter ?? context.use(ref));
  });
  const stated = settingsOf(context, schemasAt(at, declared));
  const decision = at.override ? undefined : context.decisions.get(at.path);
  const decided = decision
    ? { ...stated, [decision.setting]: true, because: { [decision.setting]: decision.reason } }
    : stated;
  const settings = withImplied(context, { object, wire, path: at.path, declared }, decided);
  const { name = attributeName(wire), namedAt } = settings;
  const inputs = inputsOf(context, object, declared, settings);

  const hidden = (options: PendingField["options"], reason: string): PendingField[] => {
    const schemas = { path: at.path, pending: [] };
    return [{ wire, wanted: name, schemas, mode: "carried", options, reasons: [reason] }];
  };

  const constant = settings.constant ?? subtypeTag(object, wire, inputs, settings);
  if (constant !== undefined && hasInput(object)) {
    const { sentOn } = hasInput(inputs) ? sending(object, inputs, {}).options : {};
    const reason = [`always sent as ${JSON.stringify(constant)}`, settings.because?.constant];
    return hidden(defined({ constant, sentOn }), reason.filter(Boolean).join(": "));
  }
  if (settings.ignore) {
    if (!inputs.update || inputs.update === ANYTHING || !replyOf(object, declared)) return [];
    const why = settings.because?.ignore ?? saysSo(context.reader.spec, settings.ignoredAt ?? "#");
    return hidden({}, `sent back as it was read: ${why}`);
  }

  const isLock =
    settings.lock ?? (!isStatedInput(settings) && seemsLock(context, object, wire, declared));
  if (isLock || settings.computed === true || !hasInput(inputs)) {
    const read = declared.read ?? leadOf(declared);
    if (read.writeOnly) return [];
    // A schema of a request may be the one that says how to treat the value.
    const schemas = schemasAt(at, { read: withExtensions(read, declared) });
    const carried = declared.update !== undefined && inputs.update !== undefined;
    const options = {
      ...describeValue(context.reader, schemas, name, settings),
      ...((carried || isLock) && ({ sentOn: "update" } as const)),
      ...(isLock && ({ lock: true, volatile: true } as const)),
      ...(settings.returned === false && ({ returned: false } as const)),
      ...statedSource(settings),
    };
    const reasons = [
      isLock
        ? "computed: it is a lock, which an update takes from a fresh read"
        : `computed: ${whyComputed(read, settings)}`,
    ];
    return [{ wire, wanted: name, namedAt, schemas, mode: "computed", options, reasons, settings }];
  }

  const back: FieldReadBack = settings.readFrom
    ? {
        sides: inputs,
        options: statedSource(settings),
        reasons: ["read from another field: x-terraform says so"],
      }
    : readBack(context.reader, object, wire, inputs, replyOf(object, declared));
  const schemas = schemasAt(at, back.sides);
  const first = object.create ? "create" : "update";
  const isDemanded = !!inputs[first] && leadOf(object).required.has(wire);
  // An engine does not let a required attribute be null.
  const takesNull =
    isDemanded &&
    context.reader.edition >= 2 &&
    !object.parameter &&
    !object.hoist?.has(wire) &&
    !!inputs.create?.nullable;
  const required = settings.required ?? (isDemanded && !takesNull);
  const sent = sending(object, inputs, settings);
  const field: PendingField = {
    wire,
    wanted: name,
    namedAt,
    schemas,
    settings,
    mode: required ? "required" : "optional",
    options: {
      ...describeValue(context.reader, schemas, name, settings),
      ...sent.options,
      ...back.options,
      ...(takesNull && !required && { nullIfOmitted: true }),
      ...(settings.updateAs !== undefined && { updatePath: stepsOf(settings.updateAs) }),
      ...(settings.returned === false && { returned: false }),
    },
    reasons: [
      takesNull && !required
        ? "optional: the request requires it, but takes null"
        : whyWritable(required, settings),
      ...sent.reasons,
      ...(settings.returned === false
        ? [`not read back: ${sourceOfSetting(settings, "returned")}`]
        : back.reasons),
    ],
  };
  if (!back.details) return [field];
  const details = { path: at.path, pending: at.pending, read: back.details };
  return [
    field,
    {
      wire,
      wanted: `${name}_details`,
      derived: true,
      schemas: details,
      mode: "computed",
      options: describeValue(context.reader, details, name, {
        sensitive: field.options.sensitive ?? settings.sensitive,
      }),
      reasons: [`computed: replies give ${wire} another type than requests do`],
    },
  ];
}

/** The keys are spelt out, since two spreads in one object cost a tenth of all inference. */
function schemasAt(
  { path, override, pending, created }: FieldPosition,
  sides: FieldReadBack["sides"],
): ValueSchemas {
  const { create, update, read, unordered } = sides;
  return { path, override, pending, created, create, update, read, unordered };
}

function stepsOf(dotted: string): string[] {
  return dotted.split(".").filter((step) => step !== "");
}

function statedSource({ readFrom }: FieldSettings): PendingField["options"] {
  if (readFrom === undefined) return {};
  if (typeof readFrom === "string") return { readFrom: stepsOf(readFrom) };
  return defined({ readFrom: stepsOf(readFrom.field), readEncoding: readFrom.encoding });
}

function isStatedInput({ computed, required, forceNew, because }: FieldSettings): boolean {
  const isRequired = required === true && !because?.required;
  return computed === false || isRequired || (forceNew !== undefined && !because?.forceNew);
}

/** A nested object of one known subtype says so in its discriminator, whose default that is. */
function subtypeTag(
  object: ValueSchemas,
  wire: string,
  inputs: BodySchemas,
  settings: FieldSettings,
): string | undefined {
  const discriminator = leadOf(object).keywords.get("discriminator");
  const isTag = isObject(discriminator) && discriminator.propertyName === wire;
  const tag = leadOf(inputs).keywords.get("default");
  const chosen = object.top ?? object.decided ?? object.hoist?.has(wire);
  const stated = Object.keys(settings).length > 0;
  return isTag && !chosen && !stated && typeof tag === "string" ? tag : undefined;
}

function inputsOf(
  context: SchemaContext,
  object: ValueSchemas,
  declared: BodySchemas,
  settings: FieldSettings,
): BodySchemas {
  const forced = settings.computed === false || settings.required === true;
  const writable = mapSides(declared, (schema, side) =>
    side !== "read" && (forced || !schema.readOnly) ? schema : undefined,
  );
  if (!hasInput(writable)) {
    return mapSides(object, (_, side) => (forced && side !== "read" ? declared.read : undefined));
  }
  const { create, update } = writable;
  if (!create) return { update };
  if (!update) {
    const takesIt =
      object.update &&
      (isOpen(object.update) || settings.forceNew === false || settings.updateAs !== undefined);
    return { create, update: takesIt ? ANYTHING : undefined };
  }
  const isOpenQuestion = context.reader.edition >= 2 && object.top && settings.forceNew !== false;
  if (isOpenQuestion && schemasOf(declared).some(saysCreateOnly)) return { create };
  const lenient = [create, update].every(
    (schema) => !!schema.union || isScalarKind(typeKindOf(context.reader, schema)),
  );
  const aligned = align(context.reader, create, update);
  return { create, update: aligned ?? (lenient || create.union ? ANYTHING : undefined) };
}

function replyOf(object: BodySchemas, declared: BodySchemas): FlatSchema | undefined {
  if (declared.read) return declared.read.writeOnly ? undefined : declared.read;
  const undescribed = !object.read || isOpen(object.read);
  return undescribed && !leadOf(declared).writeOnly ? ANYTHING : undefined;
}

function withExtensions(schema: FlatSchema, from: BodySchemas): FlatSchema {
  if (schemasOf(from).every((other) => other === schema || other.extensions.size === 0)) {
    return schema;
  }
  const names = schemasOf(from).flatMap(({ extensions }) => [...extensions.keys()]);
  return { ...schema, extensions: new Map(names.map((key) => [key, extensionsOf(from, key)])) };
}

function whyComputed(schema: FlatSchema, settings: FieldSettings): string {
  if (settings.computed) return sourceOfSetting(settings, "computed");
  return schema.readOnly ? "it is readOnly" : "only replies have it";
}

function whyWritable(required: boolean, settings: FieldSettings): string {
  const mode = required ? "required" : "optional";
  if (settings.required !== undefined) return `${mode}: ${sourceOfSetting(settings, "required")}`;
  return required ? "required: the request requires it" : "optional: a request takes it";
}

/** Where only one request takes the enclosing object, that also says which takes the field. */
function sending(object: ValueSchemas, inputs: BodySchemas, settings: FieldSettings): FieldFinding {
  const asked: FieldFinding = settings.forceNew
    ? {
        options: { forceNew: true },
        reasons: [`replaces: ${sourceOfSetting(settings, "forceNew")}`],
      }
    : { options: {}, reasons: [] };
  if (!object.create || !(object.update ?? object.top)) return asked;
  if (!inputs.update) {
    const why = object.update ? "the update does not take it" : "there is no update";
    return { options: { forceNew: true, sentOn: "create" }, reasons: [`replaces: ${why}`] };
  }
  if (inputs.create) return asked;
  return {
    options: { ...asked.options, sentOn: "update" },
    reasons: [...asked.reasons, "set by an update after create, which does not take it"],
  };
}
