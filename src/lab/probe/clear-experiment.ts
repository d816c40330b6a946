import { isDeepStrictEqual } from "node:util";
import type { Attribute } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { clearingValue, encodeValue } from "../../runtime/api.js";
import {
  brokenConstraint,
  Decimal,
  fingerprint,
  isZero,
  type ObjectValue,
  toLiteral,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import type { ObservedChange } from "./change-experiment.js";
import type { ProbedField } from "./fields.js";
import { type FindingsRecorder, quoted } from "./findings.js";
import { holdsMark } from "./marks.js";
import { hasFalseDiff } from "./proof.js";
import { type TrialInput, withPart } from "./trial-input.js";
import type { StoredTrial } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";

interface Fault {
  readonly notes: FindingsRecorder;
  readonly evidence: string;
  /** This value, in wire form, put the field back. */
  readonly remedy: Literal | undefined;
  /** An update that left the field out put it back. */
  readonly isResetByOmission?: boolean;
}

/** The experiment finds what takes a field back to how a create without it leaves it. */
export class ClearExperiment {
  readonly #faults: Fault[] = [];

  /** @param created Two objects are given as a create with the usual values left them. */
  constructor(
    private readonly runner: TrialRunner,
    private readonly created: readonly ObjectValue[],
  ) {}

  async probe(field: ProbedField, change: ObservedChange, notes: FindingsRecorder): Promise<void> {
    const { type, attribute } = field;
    if (attribute.mode !== "optional" || field.sensitive) return;
    const { input } = change;
    const isUsual = valueAt(this.runner.usual, input.path) !== undefined;
    // The author's values are taken to be needed.
    if (valueAt(this.runner.target.given, input.path) !== undefined) return;
    const [first, ...others] = this.created.map((object) => valueAt(object, input.path));
    const isSame = (left: Value | undefined, right: Value | undefined): boolean =>
      fingerprint(type, left, undefined) === fingerprint(type, right, undefined) ||
      (isZero(type, left, undefined) && isZero(type, right, undefined));
    const isSteady =
      others.every((one) => isSame(one, first)) && !holdsMark(first, this.runner.mark);
    if (!isSteady) return;
    const initial = isUsual ? undefined : first;
    const isBack = (outcome: StoredTrial | undefined): boolean =>
      outcome !== undefined &&
      (isUsual ? !isSame(outcome.stored, outcome.before) : isSame(outcome.stored, initial));
    const omission = { ...withPart(input, null), omitted: [input.path] };
    const usual = clearingValue(attribute, undefined);
    // A boolean that an update has changed once needs no write to show what it sends.
    if (type.kind === "bool") {
      if (isUsual || usual === undefined || isSame(usual, initial)) return;
      const evidence = `A create without it gives ${String(initial === true)}.`;
      this.#faults.push({ notes, evidence, remedy: initial === true });
      return;
    }

    const isWhole = this.runner.target.operations.send !== "changed";
    const clearing =
      usual === undefined ? (isWhole ? omission : withPart(input, null)) : withPart(input, usual);
    if ((await this.runner.attempt(input, "update")).kind === "refused") return;
    const cleared = await this.#onceSet(change, clearing);
    if (cleared && usual !== undefined) await this.#checkEmpty(attribute, change, cleared, notes);
    const isMany = type.kind === "list" || type.kind === "map";
    // To the provider, the removal of the very word that is the default would seem to be ignored.
    if (
      usual === undefined &&
      type.kind === "string" &&
      typeof initial === "string" &&
      isBack(cleared)
    ) {
      const evidence = `A create without it gives ${quoted(initial)}.`;
      this.#faults.push({ notes, evidence, remedy: initial, isResetByOmission: isWhole });
    }
    if (isBack(cleared) || (isMany && cleared && isZero(type, cleared.stored, undefined))) return;
    const isResetByOmission = isWhole && isBack(await this.#after(change, omission));
    const remedy = await this.#remedy(field, change, initial, isBack);
    const evidence = cleared
      ? "What clears other fields did not take this one back to how a create leaves it."
      : "The server refused what clears other fields.";
    this.#faults.push({ notes, evidence, remedy, isResetByOmission });
  }

  /** One key for the resource serves better than a default for each field, if it serves most. */
  conclude(notes: FindingsRecorder): void {
    const written = this.#faults.filter(({ remedy }) => typeof remedy !== "boolean");
    const reset = written.filter(({ isResetByOmission }) => isResetByOmission);
    const kept = written.filter((one) => !reset.includes(one));
    const omits = reset.length > 0 && reset.length >= kept.length;
    if (omits) {
      const evidence = "An update that left a field out gave it the value that a create gives.";
      notes.propose("clear", "omit", [reset[0]?.evidence ?? "", evidence]);
    }
    for (const { notes: own, evidence, remedy } of omits ? kept : this.#faults) {
      if (remedy === undefined) own.unexplained(`${evidence} Nothing else did either.`);
      else
        own.propose("serverDefault", remedy, [evidence, "An update with this value restores it."]);
    }
  }

  /** This method sets the field, and then sends `input`. */
  async #after(change: ObservedChange, input: TrialInput): Promise<StoredTrial | undefined> {
    await this.runner.attempt(change.input, "update");
    return this.#onceSet(change, input);
  }

  /** Another trial may have led to a new object, in which the field must be set again. */
  async #onceSet(change: ObservedChange, input: TrialInput): Promise<StoredTrial | undefined> {
    let outcome = await this.runner.attempt(input, "update");
    if (outcome.kind === "stored" && !isDeepStrictEqual(outcome.before, change.outcome.stored)) {
      await this.runner.attempt(change.input, "update");
      outcome = await this.runner.attempt(input, "update");
    }
    return outcome.kind === "stored" ? outcome : undefined;
  }

  async #remedy(
    { type }: ProbedField,
    change: ObservedChange,
    initial: Value | undefined,
    isBack: (outcome: StoredTrial | undefined) => boolean,
  ): Promise<Literal | undefined> {
    const takesZero = type.kind === "number" && !brokenConstraint(type, Decimal.from(0), undefined);
    const zero = takesZero ? Decimal.from(0) : undefined;
    const candidate = isZero(type, initial, undefined) ? zero : initial;
    if (candidate === undefined) return undefined;
    if (!isBack(await this.#after(change, withPart(change.input, candidate)))) return undefined;
    const json = encodeValue(type, candidate, { purpose: "update" });
    return json === undefined ? undefined : toLiteral(json);
  }

  /** A server may give null for "", or "" for an empty list. */
  async #checkEmpty(
    { type }: Attribute,
    change: ObservedChange,
    cleared: StoredTrial,
    notes: FindingsRecorder,
  ): Promise<void> {
    const both: (Value | undefined)[] = [valueAt(cleared.values, cleared.path), cleared.stored];
    const isEmpty = both.every(
      (value) => !(value instanceof Decimal) && isZero(type, value, undefined),
    );
    if (!isEmpty || !(await hasFalseDiff(this.runner.target.attributes, cleared))) return;
    const evidence = "An empty value came back as another empty one, and the plan was not empty.";
    notes.propose("x-normalize", ["empty"], [evidence], [cleared, change.outcome]);
  }
}
