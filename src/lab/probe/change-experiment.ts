import { isDeepStrictEqual } from "node:util";
import { wireName } from "../../definition/attribute-facts.js";
import {
  entriesOf,
  hasMaskForm,
  isList,
  isObject,
  isScalar,
  isZero,
  member,
  type ObjectValue,
  showValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import { namedIn } from "../sandbox/index.js";
import { likeness } from "../sandbox/likeness.js";
import { ChangedValues } from "./changed-values.js";
import {
  type Channel,
  probedFields,
  isReference,
  isSettable,
  type ProbedField,
  siblingsOf,
} from "./fields.js";
import { type FindingsRecorder, quoted } from "./findings.js";
import { holdsMark } from "./marks.js";
import { partOf, type TrialInput } from "./trial-input.js";
import type { StoredTrial, TrialOutcome } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";
import { confirmCopies, confirmTwins } from "./twins.js";

/** The server stored this value in place of another. */
export interface ObservedChange {
  readonly input: TrialInput;
  readonly outcome: StoredTrial;
}

/** The server answered in these ways to the values that it did not store. */
interface Failures {
  readonly accepted: ObservedChange[];
  readonly refusals: string[];
}

const IMMUTABLE =
  /immutable|read.?only|\b(can ?not|can't|may not|not allowed to|unable to)( be)? (chang|modif|updat|edit|alter)|only .*\bcreat|updates? to .* (is|are) forbidden/i;
/** Such a refusal depends on the object's state, and a replacement could lose data for nothing. */
const CONDITIONAL = /\b(except|unless|until|while|when|once(?! set| created))\b/i;
/** What follows may list the only fields that an update can change. */
const EXCEPTIONS = /\b(?:except(?: for)?|other than)\b((?:(?!\\n|\. ).){1,200})/i;

/**
 * The experiment finds whether an update changes the field, and if not, what does. Its three rounds
 * are run for all fields in turn: `update`, then `create`, then `conclude` on a new object.
 */
export class ChangeExperiment {
  /** This field is set once an update has changed the field. */
  change: ObservedChange | undefined;
  readonly #changedValues: ChangedValues;
  readonly #inUpdate: Failures = { accepted: [], refusals: [] };
  readonly #inCreate: Failures = { accepted: [], refusals: [] };
  #created: ObservedChange | undefined;
  #initial: ObjectValue = {};
  /** A new object holds this. */
  #held: Value | undefined;
  #next: "create" | "conclude" | undefined;

  constructor(
    private readonly runner: TrialRunner,
    readonly field: ProbedField,
    settings: readonly TrialInput[],
    private readonly notes: FindingsRecorder,
  ) {
    this.#changedValues = new ChangedValues(field, settings, runner.mark);
  }

  /** An update, or else a create, may have stored another value. */
  get stored(): ObservedChange | undefined {
    return this.change ?? this.#created;
  }

  async update(): Promise<void> {
    const { field, runner } = this;
    this.#initial = (await runner.subject()).initial;
    this.#held = valueAt(this.#initial, this.#changedValues.path);
    if (field.channel !== "update") return;
    this.change = await this.#find("update", this.#inUpdate);
    if (this.change)
      return confirmTwins(runner, field, this.change, this.#changedValues, this.notes);
    if ((await this.#explain(this.#inUpdate)) || this.field.isUnread || field.sensitive) return;
    const { accepted, refusals } = this.#inUpdate;
    const isSent = field.chain.every(([, { sentOn }]) => sentOn !== "update");
    // What an update refuses as invalid, a create refuses too.
    if (accepted.length === 0 && !refusals.some((one) => IMMUTABLE.test(one)))
      this.#noteFailure(this.#inUpdate);
    else this.#next = isSent && runner.canRecreate ? "create" : "conclude";
  }

  async create(): Promise<void> {
    if (this.#next !== "create") return;
    this.#created = await this.#find("create", this.#inCreate);
    this.#next = "conclude";
    if (this.#created)
      await confirmCopies(this.runner, this.field, this.#created, this.#initial, this.notes);
  }

  /** Another field may have been in the way, so a new object gets the value once more. */
  async conclude(): Promise<void> {
    const last = this.#created ?? this.#inUpdate.accepted[0] ?? this.#inCreate.accepted[0];
    if (this.#next !== "conclude") return;
    if (!last) {
      this.#noteFailure(this.#inCreate);
      return;
    }
    const input = { ...last.input, isUrgent: true };
    const isChange = (one: TrialOutcome): boolean =>
      one.kind === "stored" && this.#isChange(partOf(input), one.stored, one.before);
    let outcome = await this.runner.attempt(input, "update");
    const isPartial = this.runner.target.operations.send === "changed";
    const isInDoubt = outcome.kind === "stored" && (isPartial || !outcome.wasAlone);
    if (isInDoubt && this.#created && !isChange(outcome)) {
      // Some servers heed a field only beside another.
      outcome = await this.runner.attempt({ ...input, isAlone: true, isWhole: true }, "update");
    }
    if (outcome.kind === "stored" && isChange(outcome))
      this.change = { input: last.input, outcome };
    else if (this.#created) this.#noteFixed(input, outcome);
    else this.#noteUnwritable();
  }

  async #find(channel: Channel, failures: Failures): Promise<ObservedChange | undefined> {
    const held = this.#held;
    for (const input of this.#changedValues.all(held, failures.refusals)) {
      // A value that was accepted and not stored is a finding, which this trial confirms.
      const isUrgent = this.#inUpdate.accepted.some(({ outcome }) => outcome.stored === undefined);
      // A refusal of another field often names a map that the server fills.
      const isAlone =
        channel === "create" && this.field.type.kind === "map" && entriesOf(held).length > 0;
      const outcome = await this.runner.attempt(
        { ...input, isUrgent: isUrgent || isAlone, isAlone },
        channel,
      );
      if (outcome.kind === "refused") {
        failures.refusals.push(outcome.reason);
        const isHopeless = channel === "create" && this.#inUpdate.accepted.length > 0;
        if (isHopeless || (channel === "update" && IMMUTABLE.test(outcome.reason))) break;
        continue;
      }
      const before = channel === "update" ? outcome.before : held;
      if (this.#isChange(partOf(input), outcome.stored, before)) return { input, outcome };
      // A read may leave out a false, which says nothing of the field.
      const { type } = this.field;
      if (isZero(type, partOf(input), undefined) && isZero(type, outcome.stored, undefined))
        continue;
      failures.accepted.push({ input, outcome });
      const isAbsent = failures.accepted.every((one) => one.outcome.stored === undefined);
      const enough = this.field.isUnread || channel === "create" ? 1 : isAbsent ? 2 : Infinity;
      if (failures.accepted.length >= enough) break;
    }
    return undefined;
  }

  #isChange(
    sent: Value | undefined,
    stored: Value | undefined,
    before: Value | undefined,
  ): boolean {
    const { type } = this.field;
    const isCleared = isZero(type, sent, undefined) && isZero(type, stored, undefined);
    if (isCleared) return !isZero(type, before, undefined);
    if (isZero(type, stored, undefined) || hasMaskForm(stored)) return false;
    return likeness(sent, stored) > 0 && !isDeepStrictEqual(stored, before);
  }

  /** A read may hold the value in another field, or as a mask. */
  async #explain({ accepted }: Failures): Promise<boolean> {
    const [first] = accepted;
    const copy = first && this.#copyOf(first);
    const isMasked = first && hasMaskForm(first.outcome.stored) && !this.field.sensitive;
    if (!first || !(copy ?? isMasked)) return false;
    const other = this.#changedValues.other(first.input, this.#held);
    const second = other && (await this.runner.attempt({ ...other, isUrgent: true }, "update"));
    if (!other || second?.kind !== "stored") return false;
    const witness = [first.outcome, second] as const;
    if (!copy) {
      this.notes.propose("masked", true, ["A read gives a mask in place of the value."], witness);
    } else if (isDeepStrictEqual(this.#copyOf({ input: other, outcome: second }), copy)) {
      const evidence = "Two values that were sent came back in this other field.";
      this.notes.propose("readFrom", copy, [evidence], witness);
      this.#noteTwin(typeof copy === "string" ? copy : copy.field);
    } else return false;
    return true;
  }

  /** If the field that shows the value can be set too, each of the two overwrites the other. */
  #noteTwin(wire: string): void {
    const [, twin] =
      siblingsOf(this.runner.target.attributes, this.field).find((one) => wireName(one) === wire) ??
      [];
    if (twin?.mode !== "optional" || !isSettable(twin)) return;
    const evidence = [
      `What is sent in ${this.field.wire} is read in ${wire}, which can be set too.`,
    ];
    this.notes.propose("follows", [wire], evidence);
    this.notes.at(wire).propose("follows", [this.field.wire], evidence);
  }

  /** The result is the `readFrom` of another top-level field of the reply with what was sent. */
  #copyOf({
    input,
    outcome,
  }: ObservedChange): string | { field: string; encoding: string } | undefined {
    const sent = partOf(input);
    const isTelling = typeof sent === "string" || isObject(sent) || isList(sent);
    if (input.path.length > 1 || outcome.stored !== undefined || !isTelling) return undefined;
    const decoded = (value: Value): Value =>
      typeof value === "string"
        ? Buffer.from(value, "base64").toString()
        : Object.fromEntries(entriesOf(value).map(([key, one]) => [key, decoded(one)]));
    const holds = (value: Value): boolean =>
      likeness(sent, value) === 1 && entriesOf(sent).every(([key]) => member(value, key));
    const others = entriesOf(outcome.json).filter(([name]) => name !== this.field.wire);
    const [plain] = others.find(([, value]) => holds(value)) ?? [];
    const [encoded] = others.find(([, value]) => holds(decoded(value))) ?? [];
    return plain ?? (encoded === undefined ? undefined : { field: encoded, encoding: "base64" });
  }

  /** A create stored the value, so it is valid, and yet no update took it. */
  #noteFixed(input: TrialInput, outcome: TrialOutcome): void {
    const lead = `A create stored ${this.#show(partOf(input))}`;
    if (outcome.kind === "stored") {
      // An update that stores something else than it was sent has not ignored the field.
      if (!isDeepStrictEqual(this.#held, outcome.stored)) this.#noteFailure(this.#inUpdate);
      else this.notes.propose("forceNew", true, [`${lead}, and an update ignored it.`]);
      return;
    }
    const { reason } = outcome;
    const siblings = siblingsOf(this.runner.target.attributes, this.field).map(wireName);
    const named = namedIn(reason, [this.field.wire, ...siblings], (name) => [name]);
    const isAboutIt =
      named.length === 0 ||
      named.includes(this.field.wire) ||
      this.#blamed(reason) !== this.field.wire;
    if (
      IMMUTABLE.test(reason) &&
      (this.#isNoException(reason) || (isAboutIt && !CONDITIONAL.test(reason)))
    ) {
      const evidence = `${lead}, and an update refused it. ${reason}`;
      this.notes.at(this.#blamed(reason)).propose("forceNew", true, [evidence]);
    } else {
      this.notes.unexplained(`${lead}, but an update refused it. ${reason}`);
    }
  }

  /** A refusal may list the fields that can change, and this is none of them. */
  #isNoException(refusal: string): boolean {
    const names: string[] = EXCEPTIONS.exec(refusal)?.[1]?.match(/\w[\w.-]*\w/g) ?? [];
    const isAmong = ({ wire }: ProbedField, some: readonly string[]): boolean =>
      some.some((name) => `.${wire}.`.includes(`.${name}.`));
    const isList = probedFields(this.runner.target, []).some((one) =>
      isAmong(one, names.slice(0, 1)),
    );
    return isList && !isAmong(this.field, names);
  }

  /** A refusal may call a whole enclosing object immutable. */
  #blamed(refusal: string): string {
    const steps = this.field.wire.split(".");
    const words = new Set(refusal.split(/[^\w.-]+/));
    const paths = steps.map((_, at) => steps.slice(0, steps.length - at).join("."));
    return paths.find((path) => path.includes(".") && words.has(path)) ?? this.field.wire;
  }

  #noteUnwritable(): void {
    const { field, notes, runner } = this;
    const held = this.#held;
    const { path } = this.#changedValues;
    const tried = [...this.#inUpdate.accepted, ...this.#inCreate.accepted];
    const isOptional = field.attribute.mode === "optional";
    const isSure = this.#inCreate.accepted.length > 0 && isOptional && !valueAt(runner.usual, path);
    // A constant may be the default that takes the place of a value that the server does not know.
    const hasDefault = field.attribute.default !== undefined;
    const isOwn = holdsMark(held, runner.mark) || (field.type.kind === "number" && !hasDefault);
    if (isSure && isScalar(held) && isOwn) {
      const evidence = "Neither a create nor an update sets it: the server has a value of its own.";
      notes.propose("computed", true, [evidence]);
    } else if (
      isSure &&
      !field.selector &&
      tried.every((one) => one.outcome.stored === undefined)
    ) {
      notes.propose("ignore", true, [
        "The server accepts it, but no read holds it, so no plan could show its drift.",
        "To have the attribute all the same, state returned: false in an overlay of your own.",
      ]);
    } else {
      this.#noteFailure(this.#inUpdate);
    }
  }

  #noteFailure({ accepted: [first], refusals }: Failures): void {
    if (first) {
      const { stored } = first.outcome;
      const read = stored === undefined ? "the read lacked it" : `it read ${this.#show(stored)}`;
      this.notes.unexplained(
        `The server accepted ${this.#show(partOf(first.input))}, but ${read}.`,
      );
    } else if (refusals.length > 0) {
      const isId = this.field.chain.some(isReference);
      const lead = isId ? "It may name another object" : "No value was accepted";
      this.notes.untried(`${lead}. Give one with --values. ${refusals[0] ?? ""}`);
    }
  }

  #show(value: Value | undefined): string {
    const { type, sensitive } = this.field;
    if (typeof value === "string" && !sensitive) return quoted(value);
    return showValue(type, value ?? null, sensitive);
  }
}
