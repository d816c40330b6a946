import { isWritable } from "../../../src/definition/attribute-facts.js";
import type { Attributes, Type } from "../../../src/definition/attribute.js";
import { mapRecord } from "../../../src/definition/records.js";
import { Decimal } from "../../../src/runtime/values/decimal.js";
import type { ObjectValue, Value } from "../../../src/runtime/values/value.js";
import type { Json } from "../engine-output.js";
import type { Dice } from "../lifecycle/dice.js";

/** Makes values as the server stores them. Each text is new, so it can be looked for anywhere. */
export class Values {
  readonly texts: string[] = [];

  constructor(private readonly dice: Dice) {}

  text() {
    const text = `value-${this.texts.length}-`;
    this.texts.push(text);
    // Stars in a text do not make it a mask.
    return this.dice.chance(15) ? `/*** ${text} ***/` : text;
  }

  /** A value for a field, which keeps some of what the field had. */
  of(field: string, old?: Json): Json {
    const { dice } = this;
    const some = (...keys: string[]) =>
      Object.fromEntries(
        keys
          .filter(() => dice.chance(70))
          .map((key) => [key, (dice.chance(50) && old?.[key]) || this.text()]),
      );
    const makers: Record<string, () => Json> = {
      limit: () => this.texts.push(this.text()),
      enabled: () => !old,
      labels: () => some("team", "tier", "zone"),
      options: () => ({ host: this.text(), ...some("password", "region") }),
      cors: () => ({ origin: this.text(), ...some("methods") }),
      members: () =>
        dice
          .shuffle(["ann", "bob", "cy"])
          .slice(dice.below(3))
          .map((login) => ({ login, ...some("role") })),
      dest: () => ({
        ...dice.pick([
          { kind: "s3", bucket: this.text() },
          { kind: "http", url: this.text() },
        ]),
        ...some("path"),
      }),
    };
    return (makers[field] ?? (() => this.text()))();
  }
}

export const FIELDS = "title note limit enabled api_key labels options cors members dest".split(
  " ",
);

/** The fields of a request as an engine gives their configuration. */
export function toConfig(attributes: Attributes, fields: Json): ObjectValue {
  return mapRecord(attributes, (attribute, name) => {
    const given = attribute.variant ? (fields.kind === name ? fields : undefined) : fields[name];
    return given === undefined || !isWritable(attribute) ? null : toValue(attribute.type, given);
  });
}

function toValue(type: Type, given: Json): Value {
  if (type.kind === "object") return toConfig(type.attributes, given);
  if (type.kind === "list") return given.map((one: Json) => toValue(type.element, one));
  if (type.kind === "json") return JSON.stringify(given);
  return type.kind === "number" ? Decimal.from(given) : given;
}

/** Every value by its dotted path, with members under their logins and without zeros. */
export function leavesOf(value: Json, path = ""): Map<string, Json> {
  if (value === undefined || value === "" || value === false) return new Map();
  if (typeof value !== "object") return new Map([[path, value]]);
  const parts = Array.isArray(value) ? value.map((one) => [one.login, one]) : Object.entries(value);
  return new Map(parts.flatMap(([key, one]) => [...leavesOf(one, path ? `${path}.${key}` : key)]));
}
