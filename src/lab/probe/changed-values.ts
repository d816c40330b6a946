import { nestedAttributes } from "../../definition/attribute-facts.js";
import type { Path } from "../../definition/json.js";
import { Decimal, entriesOf, isList, isObject, type Value } from "../../runtime/values/index.js";
import { holding } from "../sandbox/index.js";
import { likeness } from "../sandbox/likeness.js";
import { NOTATION_SAMPLES, textsAskedFor } from "../sandbox/refusals.js";
import { isSelfContained, neighbourOf } from "../sandbox/spellings.js";
import { fitsText, sampleState } from "../sandbox/values.js";
import { isReference, type ProbedField } from "./fields.js";
import { holdsMark } from "./marks.js";
import { partOf, type TrialInput, withPart } from "./trial-input.js";

const MAX_OFFERED = 2;
const USUAL_NOTATIONS = NOTATION_SAMPLES.slice(0, 2).map(([text]) => text);

/** These values for one field differ from what the server holds. The likeliest is first. */
export class ChangedValues {
  readonly path: Path;
  readonly #sent = new Set<string>();

  constructor(
    private readonly field: ProbedField,
    private readonly settings: readonly TrialInput[],
    private readonly mark: string,
  ) {
    this.path = settings[0]?.path ?? [];
  }

  /** `refusals` may grow meanwhile, and the words that they offer are then tried. */
  *all(held: Value | undefined, refusals: readonly string[] = []): Generator<TrialInput> {
    const [setting] = this.settings;
    const seen = new Set<string>();
    const isNew = (value: Value): boolean => {
      const print = JSON.stringify(value);
      const isHeld = likeness(value, held) > 0.8 && likeness(held, value) > 0.8;
      return !isHeld && !seen.has(print) && Boolean(seen.add(print));
    };
    if (!setting) return;
    for (const value of this.#values(setting, held, refusals)) {
      if (!isNew(value)) continue;
      this.#sent.add(JSON.stringify(value));
      yield withPart(setting, value);
    }
  }

  /** The result is a second value of the same sort as one that the server accepted. */
  other(accepted: TrialInput, held?: Value): TrialInput | undefined {
    const near = nearby(partOf(accepted) ?? null, accepted.isGiven, this.mark);
    if (near !== undefined && !this.#hasWords()) return withPart(accepted, near);
    const earlier = new Set(this.#sent);
    for (const one of this.all(held)) if (!earlier.has(JSON.stringify(partOf(one)))) return one;
    return undefined;
  }

  *#values(
    setting: TrialInput,
    held: Value | undefined,
    refusals: readonly string[],
  ): Generator<Value> {
    const { type } = this.field;
    if (type.kind === "bool") return yield* [true, false];
    const given = this.settings.flatMap((one): Value[] =>
      one.isGiven ? [partOf(one) ?? null] : [],
    );
    yield* given;
    if (type.kind === "string" && type.enum) return yield* type.enum.slice(0, 3);
    for (const value of given) {
      const near = nearby(value, true, this.mark);
      if (near !== undefined) yield near;
    }
    if (given.length > 0) return;
    if (this.field.chain.some(isReference)) {
      const invented = partOf(setting);
      if (typeof invented === "string" && holdsMark(invented, this.mark)) yield invented;
      return;
    }
    if (Object.keys(nestedAttributes(type)).length > 0) {
      return yield* this.settings.map((one): Value => partOf(one) ?? null);
    }
    // Each field gets another value, so that a copy of one in another can be told.
    const isUpperBound = /(^|_)max/.test(String(this.path.at(-1)));
    yield this.#sample((isUpperBound ? 52 : 2) + (this.field.ordinal % 50));
    if (this.field.sensitive) return;
    // A number near the server's own is the likeliest to be in range.
    if (held instanceof Decimal) {
      yield Decimal.from(Number(held) + 1);
      return;
    }
    const text = "element" in type ? type.element : type;
    if (text.kind !== "string" || text.enum) return yield* [this.#sample(0), this.#sample(1)];
    const { offered, notations } = textsAskedFor(refusals.at(-1) ?? "", [this.field.wire]);
    const described = text.hints?.described?.values.slice(0, MAX_OFFERED) ?? [];
    const words = [...offered.slice(0, MAX_OFFERED), ...described];
    const isName = holdsMark(partOf(setting), this.mark) || holdsMark(held, this.mark);
    // A refusal that names a notation saves the others' writes.
    const likely = notations.length > 0 ? notations : USUAL_NOTATIONS;
    const texts = words.length > 0 || isName ? words : likely;
    for (const one of texts) if (fitsText(text, one)) yield holding(type, one);
  }

  #hasWords(): boolean {
    const { type } = this.field;
    const scalar = type.kind === "list" ? type.element : type;
    return scalar.kind === "string" && scalar.enum !== undefined;
  }

  #sample(variation: number): Value {
    const { name, attribute } = this.field;
    return sampleState([name, attribute], { suffix: this.mark, variation });
  }
}

/** A word near one that the author gave might name another of their objects, so it gets none. */
function nearby(value: Value, isGiven: boolean, mark: string): Value | undefined {
  if (typeof value === "string") {
    const isOurs = !isGiven || holdsMark(value, mark) || isSelfContained(value);
    return isOurs ? neighbourOf(value) : undefined;
  }
  if (isList(value)) {
    if (value.length > 1) return value.slice(1);
    const near = typeof value[0] === "string" ? nearby(value[0], isGiven, mark) : undefined;
    return near === undefined ? undefined : [near];
  }
  if (!isObject(value)) return undefined;
  const [key, entry] = entriesOf(value)[0] ?? [];
  const near = typeof entry === "string" ? nearby(entry, isGiven, mark) : undefined;
  return key === undefined || near === undefined ? undefined : { ...value, [key]: near };
}
