import { type NamedAttribute, wireName } from "../../definition/attribute-facts.js";
import type { Attributes, ListType } from "../../definition/attribute.js";
import {
  Decimal,
  elementsOf,
  isScalar,
  member,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import type { TrialRunner } from "./trial-runner.js";
import { type Channel, type ProbedField, isReference, isSettable } from "./fields.js";
import { likeness, origins } from "../sandbox/likeness.js";
import { isPlainScalar, partOf, replaced, type TrialInput, withPart } from "./trial-input.js";
import { neighbourOf } from "../sandbox/spellings.js";

type Written = ProbedField & { readonly type: ListType; readonly channel: Channel };

/** A sample has an element as it was sent, and as a read gave it. */
export interface Sample {
  readonly sent: Value;
  readonly stored: Value | undefined;
}

/** The verdict says what becomes of two elements that differ only in one field. */
type TwinVerdict = "two" | "one" | "unknown";

/**
 * A field is left out of the key only where the server takes two elements that differ in nothing
 * else for one: it refuses the pair, merges it, or gives both the same id.
 */
export async function findKeys(
  runner: TrialRunner,
  field: Written,
  setting: TrialInput,
  sample: Sample,
): Promise<{ keys: string[]; evidence: string[] }> {
  const { element } = field.type;
  if (element.kind !== "object") return { keys: [], evidence: [] };
  const ids = Object.entries(element.attributes).filter(
    (one) => one[1].mode === "computed" && isReference(one),
  );
  const twins = new Twins(runner, field, setting, sample, ids);
  const found: Record<TwinVerdict, string[]> = { two: [], one: [], unknown: [] };
  const keys: string[] = [];
  for (const chain of scalarsIn(element.attributes)) {
    const verdict = await twins.differingIn(chain);
    if (verdict === "unknown" && !chain.every(([, { mode }]) => mode === "required")) continue;
    const wire = chain.map(wireName).join(".");
    found[verdict].push(wire);
    if (verdict !== "one") keys.push(wire);
  }
  if (found.one.length === 0 || keys.length === 0) {
    const evidence = "No field was seen to make an element unique, so each is known by its value.";
    return { keys: [], evidence: [evidence] };
  }
  const sentences = {
    two: (names: string) => `Two elements that differ only in ${names} are two to the server.`,
    one: (names: string) => `Two that differ only in ${names} are one to it.`,
    unknown: (names: string) => `No element could differ only in ${names}, which stays in the key.`,
  };
  const evidence = (["two", "one", "unknown"] as const)
    .filter((verdict) => found[verdict].length > 0)
    .map((verdict) => sentences[verdict](found[verdict].join(" or ")));
  return { keys, evidence };
}

/** The result holds the attributes along the way to each scalar that could be a key. */
function scalarsIn(attributes: Attributes): NamedAttribute[][] {
  return Object.entries(attributes).flatMap((attribute): NamedAttribute[][] => {
    const [, { type, inline, variant, sensitive, writeOnly, returned }] = attribute;
    if (!isSettable(attribute[1]) || returned === false) return [];
    if (inline ?? variant ?? sensitive ?? writeOnly) return [];
    if (type.kind === "object") return scalarsIn(type.attributes).map((to) => [attribute, ...to]);
    return ["string", "number", "bool"].includes(type.kind) ? [[attribute]] : [];
  });
}

class Twins {
  constructor(
    private readonly runner: TrialRunner,
    private readonly field: Written,
    private readonly setting: TrialInput,
    private readonly sample: Sample,
    private readonly ids: readonly NamedAttribute[],
  ) {}

  async differingIn(chain: readonly NamedAttribute[]): Promise<TwinVerdict> {
    const path = chain.map(([name]) => name);
    const { sent, stored } = this.sample;
    for (const other of this.#otherValues(chain).slice(0, 2)) {
      const twin = replaced(sent, path, other);
      const alone = await this.#write([twin]);
      const held = alone?.[origins([twin], alone).indexOf(0)] ?? alone?.[0];
      if (!alone || likeness(valueAt(held, path), valueAt(stored, path)) > 0) continue;
      const pair = await this.#write([sent, twin]);
      if (!pair || pair.length <= alone.length) return "one";
      return (await this.#shareAnId([sent, twin], pair)) ? "one" : "two";
    }
    return "unknown";
  }

  /** An id that all elements share, such as their parent's, tells nothing. */
  async #shareAnId(twins: readonly Value[], pair: readonly Value[]): Promise<boolean> {
    const shared = this.ids.filter(([name]) => distinctIds(twins, pair, name) === 1);
    if (shared.length === 0) return false;
    const elements = elementsOf(partOf(this.setting));
    const all = (await this.#write(elements)) ?? [];
    return shared.some(([name]) => distinctIds(elements, all, name) === elements.length);
  }

  /** The result holds the values of the list's other elements, and then one made up. */
  #otherValues(chain: readonly NamedAttribute[]): Value[] {
    const path = chain.map(([name]) => name);
    const own = valueAt(this.sample.sent, path) ?? valueAt(this.sample.stored, path);
    const last = chain.at(-1);
    if (!isScalar(own) || !last) return [];
    const others: (Value | undefined)[] = elementsOf(partOf(this.setting)).map((one) =>
      valueAt(one, path),
    );
    const words = last[1].type.kind === "string" ? last[1].type.enum : undefined;
    const madeUp: readonly Value[] = words ?? (isPlainScalar(last) ? [changed(own)] : []);
    const isOther = (one: Value | undefined): one is Value =>
      isScalar(one) && likeness(one, own) === 0;
    return [...others.filter(isOther).slice(0, 1), ...madeUp.filter(isOther)];
  }

  async #write(elements: readonly Value[]): Promise<readonly Value[] | undefined> {
    const outcome = await this.runner.attempt(withPart(this.setting, elements), this.field.channel);
    return outcome.kind === "stored" ? elementsOf(outcome.stored) : undefined;
  }
}

function distinctIds(sent: readonly Value[], stored: readonly Value[], name: string): number {
  const from = origins(sent, stored);
  const ids = stored.filter((_, at) => from[at] !== undefined).map((one) => member(one, name));
  return ids.length === sent.length && ids.every(isScalar) ? new Set(ids.map(String)).size : 0;
}

function changed(value: string | boolean | Decimal): Value {
  if (typeof value === "boolean") return !value;
  return typeof value === "string" ? neighbourOf(value) : Decimal.from(Number(value) + 1);
}
