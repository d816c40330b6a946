import type { Attribute, Attributes, Identity, Type } from "../../../src/definition/attribute.js";
import * as rules from "../../../src/runtime/values/rules/index.js";
import type { Dice } from "./dice.js";

/** An attribute, and what the server does with it that no spec says. */
export interface Field extends Attribute {
  /** Replies hold asterisks, or nothing. */
  readonly secret?: "masked" | "withheld";
  /** The server chooses a value when a request has none. */
  readonly filled?: boolean;
}

/** The tests know these by identity, and have their own idea of what each rule means. */
export const SCALARS = {
  text: { kind: "string" },
  caseless: { kind: "string", normalize: [rules.lowercase] },
  version: { kind: "string", normalize: [rules.version] },
  unset: { kind: "string", normalize: [{ kind: "unset", word: "none" }] },
  empty: { kind: "string", normalize: [{ kind: "plain", name: "empty" }] },
  choice: { kind: "string", enum: ["up", "down"] },
  count: { kind: "number", integer: true },
  flag: { kind: "bool" },
  document: { kind: "json" },
} satisfies Record<string, Type>;

/** Caseless while the `way` beside it is "up". */
export const CONDITIONAL: Type = {
  kind: "string",
  normalize: [{ kind: "when", fields: { way: ["up"] }, then: [rules.lowercase] }],
};

interface Place {
  readonly depth: number;
  /** The engines allow no write-only attribute here. */
  readonly inSet: boolean;
}

const ID: Field = { type: SCALARS.text, mode: "computed", stable: true };

export function randomSchema(dice: Dice): Attributes {
  const fields = randomFields(dice, { depth: 1 + dice.below(3), inSet: false });
  const entries = Object.entries(fields).map(([name, field]): [string, Field] => [
    name,
    field.forceNew ? { ...field, sentOn: "create" } : field,
  ]);
  return { id: ID, ...Object.fromEntries(entries) };
}

function randomFields(dice: Dice, place: Place): Record<string, Field> {
  const fields: Record<string, Field> = {};
  for (const name of ["a", "b", "c"].slice(0, 1 + dice.below(3))) {
    fields[name] = randomField(dice, place, name);
  }
  if (dice.chance(10)) {
    fields.way = { type: SCALARS.choice, mode: "required" };
    fields.target = { type: CONDITIONAL, mode: "optional" };
  }
  if (!place.inSet && dice.chance(10)) {
    const type = dice.pick([SCALARS.text, SCALARS.caseless]);
    fields.body = { type, mode: "optional", writeOnly: true, returned: dice.chance(70) };
    fields.body_sha256 = { type: SCALARS.text, mode: "computed", digestOf: "body" };
  }
  if (dice.chance(20)) fields.seen = { type: SCALARS.count, mode: "computed" };
  if (dice.chance(15)) fields.edited = { type: SCALARS.count, mode: "computed", volatile: true };
  return fields;
}

function randomField(dice: Dice, place: Place, name: string): Field {
  const base = {
    mode: dice.chance(25) ? "required" : "optional",
    ...(dice.chance(30) && { wire: `${name}Field` }),
    ...(dice.chance(6) && { forceNew: true }),
  } as const;
  if (dice.chance(12)) {
    const secret = dice.pick(["masked", "withheld", undefined] as const);
    return {
      ...base,
      type: SCALARS.text,
      sensitive: true,
      ...(secret ? { secret } : { returned: false }),
    };
  }
  const type = randomType(dice, place);
  if (type === SCALARS.text && dice.chance(30)) return { ...base, type, default: "standard" };
  return { ...base, type, filled: dice.chance(30), ...(dice.chance(10) && { nullable: true }) };
}

function randomType(dice: Dice, place: Place): Type {
  if (place.depth === 0 || dice.chance(40)) return dice.pick(Object.values(SCALARS));
  const below = { ...place, depth: place.depth - 1 };
  const object = (extra: Attributes = {}, inSet = place.inSet): Type => ({
    kind: "object",
    attributes: { ...extra, ...randomFields(dice, { ...below, inSet }) },
  });
  const scalar = () => dice.pick([SCALARS.text, SCALARS.caseless, SCALARS.version, SCALARS.count]);
  const as = dice.pick(["list", "list", "set"] as const);
  const inSet = place.inSet || as === "set";
  const extra = dice.chance(25) ? "ignore" : "drift";
  const set = (element: Type, identity: Partial<Identity>): Type => ({
    kind: "list",
    element,
    identity: { keys: [], as, extra: "drift", ...identity },
  });
  const name: Field = {
    type: dice.pick([SCALARS.text, SCALARS.caseless]),
    mode: "required",
    identifies: true,
  };
  const variant = (tag: string): Field => ({
    type: object(),
    mode: "optional",
    variant: { discriminator: { field: "type", values: [tag] } },
  });
  const owner: Field = { type: { kind: "object", attributes: { name } }, mode: "required" };
  const port: Field = { type: SCALARS.count, mode: "required" };
  return dice.pick<() => Type>([
    () => object(),
    () => ({ kind: "object", attributes: { one: variant("one"), two: variant("two") } }),
    () => ({ kind: "map", element: dice.chance(50) ? scalar() : object() }),
    () => ({ kind: "list", element: scalar() }),
    () => ({ kind: "list", element: object() }),
    () => set(dice.pick([SCALARS.text, SCALARS.caseless]), { extra }),
    () => set(object({}, inSet), {}),
    () => set(object({ id: ID, name }, inSet), { keys: ["name"], extra }),
    () => set(object({ id: ID, name }), { keys: ["name"], extra, as: "map" }),
    () => set(object({ id: ID, owner, port }, inSet), { keys: ["owner.name", "port"] }),
    () => set(object({ id: ID, name }, inSet), { keys: ["id"] }),
  ])();
}
