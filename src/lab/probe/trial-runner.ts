import { isDeepStrictEqual } from "node:util";
import { nestedAttributes, wireName } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Path } from "../../definition/json.js";
import { mapRecord, own } from "../../definition/records.js";
import { ApiError, ProviderError } from "../../runtime/api.js";
import {
  elementsOf,
  isObject,
  isScalar,
  type ObjectValue,
  type Value,
} from "../../runtime/values/index.js";
import { leastAccepted, type SampleStyles } from "../sandbox/learn-values.js";
import { counterpart, LOST } from "../sandbox/likeness.js";
import type { SampleStyle } from "../sandbox/object-values.js";
import { isRefusal, reasonOf, Vanished } from "../sandbox/refusals.js";
import { desiredOver } from "../sandbox/restoring.js";
import { ScratchObject, type ScratchRegistry } from "../sandbox/scratch-objects.js";
import { without } from "../sandbox/values.js";
import { combined, outsideLists } from "./batch.js";
import type { Budget } from "./budget.js";
import type { Channel } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import { holdsMark, ObjectMark } from "./marks.js";
import { ShapeExperiment } from "./shape-experiment.js";
import type { ProbeTarget } from "./targets.js";
import { leastValues, overlaid, type TrialInput, usualValues } from "./trial-input.js";
import { type TrialOutcome, TrialQueue } from "./trial-queue.js";

/** All runners of one run share this. */
export interface RunContext {
  readonly mark: string;
  readonly registry: ScratchRegistry;
  readonly budget: Budget;
  /** Each call gives the next object its number. */
  readonly nextSerial: () => number;
  readonly onWrite: (label: string) => void;
}

interface TrialObject {
  readonly object: ScratchObject;
  readonly mark: ObjectMark;
  /** A read gave this after the create. */
  readonly initial: ObjectValue;
  /** Each attribute that has an operation of its own keeps its last value here. */
  readonly written: Map<string, Value>;
}

const REREADS = 3;

/** The runner writes values to throwaway objects of one target, and reads them back. */
export class TrialRunner {
  /** By wire path, these texts were accepted as elements of a list. */
  readonly elements = new Map<string, readonly string[]>();
  /** By wire path, an update was seen to store this text. */
  readonly changed = new Map<string, string>();
  /** Each update adds the object as it was before and after. */
  readonly updates: (readonly [ObjectValue, ObjectValue])[] = [];
  /** By name, these are the fields of the first create that the server took. */
  learnt: ReadonlyMap<string, SampleStyle> = new Map();
  /** Every object is created with these values. */
  usual: ObjectValue;
  readonly queue: TrialQueue;
  readonly mark: string;
  readonly #shape: ShapeExperiment;
  #subject: TrialObject | undefined;
  #hasWorked = false;
  #lastRefusal: { words: string; fields: readonly string[] } | undefined;
  readonly #renewedFor = new Set<string>();

  /** @param retarget This callback gives the target as it is with all that was proposed so far. */
  constructor(
    public target: ProbeTarget,
    private readonly context: RunContext,
    notes: FindingsRecorder,
    private readonly retarget: () => Promise<ProbeTarget>,
  ) {
    this.mark = context.mark;
    this.usual = usualValues(target, this.mark, this.learnt);
    this.#shape = new ShapeExperiment(this, notes);
    this.queue = new TrialQueue(
      (inputs, channel) => this.#write(inputs, channel),
      context.budget,
      ({ path }) => namesAt(this.target.attributes, path),
    );
  }

  /** Where a create would leave something behind, there is only one. */
  get canRecreate(): boolean {
    const { create, delete: deletion } = this.target.operations;
    return create !== undefined && deletion !== undefined && !this.#hasLittered();
  }

  /** From now on the runner works with what was proposed so far. */
  async relearn(object = this.#subject?.object): Promise<void> {
    this.target = await this.retarget();
    this.usual = usualValues(this.target, this.mark, this.learnt);
    for (const one of new Set([object, this.#subject?.object])) one?.redefine(this.target);
  }

  /** Updates go to this object. It throws if none can be created. */
  async subject(): Promise<TrialObject> {
    if (this.#hasWorked) return (this.#subject ??= await this.#create(this.usual));
    let refusal: unknown;
    const attempt = async (styles: SampleStyles): Promise<string | undefined> => {
      const present = [...styles].filter(([, style]) => style !== "absent");
      this.learnt = new Map(present.map(([{ name }, style]) => [name, style]));
      this.usual = usualValues(this.target, this.mark, this.learnt);
      try {
        this.#subject = await this.#create(this.usual);
        return undefined;
      } catch (error) {
        const mayRetry = this.target.operations.create && this.context.budget.allows(1 / 3);
        const isRefused = error instanceof ApiError && isRefusal(error);
        if (!isRefused || !mayRetry || this.#hasLittered()) throw error;
        refusal ??= error;
        return reasonOf(error);
      }
    };
    const values = leastValues(this.target, this.mark);
    if (!(await leastAccepted(values, attempt, values.styles))) throw refusal;
    this.#hasWorked = true;
    return this.subject();
  }

  attempt(input: TrialInput, channel: Channel): Promise<TrialOutcome> {
    return this.queue.attempt(input, channel);
  }

  async close(): Promise<void> {
    const object = this.#subject?.object;
    this.#subject = undefined;
    if (object) await this.#delete(object);
  }

  async #delete(object: ScratchObject): Promise<void> {
    const last = object.json;
    await object.remove();
    if (this.canRecreate && !this.context.registry.stop.aborted)
      await this.#shape.afterDelete(object, last);
  }

  async #write(inputs: readonly TrialInput[], channel: Channel): Promise<TrialOutcome[] | string> {
    this.context.onWrite(this.target.label);
    const values = combined(inputs) ?? {};
    const omitted = inputs.flatMap((input) => input.omitted ?? []);
    if (channel === "update") await this.subject();
    let made: TrialObject | undefined;
    try {
      if (channel === "create") {
        // Without a mark, the subject may hold a name that the author gave.
        if (!holdsMark(this.usual, this.mark) && !this.#hasLittered()) await this.close();
        made = await this.#create(omitted.reduce(without, this.#overUsual(values)));
        return outcomes(inputs, values, [{}, made.initial], made, []);
      }
      return await this.#update(inputs, values, omitted);
    } catch (error) {
      if (!isRefusal(error) || (channel === "update" && error instanceof Vanished)) throw error;
      const reason = reasonOf(error);
      if (channel === "create" || !this.#blamesSubject(reason, inputs)) return reason;
      await this.close();
      return await this.#write(inputs, channel);
    } finally {
      if (made) await this.#delete(made.object);
    }
  }

  /** If writes with no field in common get the same refusal, earlier trials may have spoilt the object. */
  #blamesSubject(reason: string, inputs: readonly TrialInput[]): boolean {
    const fields = inputs.map(({ path }) => String(path[0]));
    const words = reason.replace(/^\S+ \S+/, "");
    const earlier = this.#lastRefusal;
    this.#lastRefusal = { words, fields };
    const isRepeated =
      earlier?.words === words && !fields.some((one) => earlier.fields.includes(one));
    if (!isRepeated || !this.canRecreate || this.#renewedFor.has(words)) return false;
    this.#renewedFor.add(words);
    return true;
  }

  async #create(values: ObjectValue): Promise<TrialObject> {
    if (this.#hasLittered()) {
      throw new ProviderError("Not created", "An earlier object may still be on the server.");
    }
    const { registry, nextSerial } = this.context;
    const mark = new ObjectMark(this.mark, nextSerial());
    const object = new ScratchObject(this.target, registry);
    try {
      await this.#shape.create(object, mark.toServer(values));
      return { object, mark, initial: mark.fromServer(await object.read()), written: new Map() };
    } catch (error) {
      await object.remove();
      throw error;
    }
  }

  async #update(
    inputs: readonly TrialInput[],
    values: ObjectValue,
    omitted: readonly Path[],
  ): Promise<TrialOutcome[]> {
    const subject = await this.subject();
    const { object, mark } = subject;
    const { attributes, operations } = this.target;
    const isInBody = (name: string): boolean => !own(operations.writes, name);
    const [before, previous] = [mark.fromServer(object.state), mark.fromServer(object.json)];
    const changed = Object.keys(values).filter(isInBody);
    const authored = mark.toServer(omitted.reduce(without, this.#overUsual(values)));
    const stale = [...inputs.map(({ path }) => outsideLists(path)), ...omitted];
    if (changed.length > 0 || omitted.length > 0) {
      await object.update((now) => {
        // A server may refuse the very "" that it gives.
        const held = mapRecord(now, (value) => (value === "" ? undefined : value));
        const fresh = stale.reduce(without, withoutFollowers(attributes, held, changed));
        const nulls = mapRecord(authored, (value) => (value === null ? null : undefined));
        const desired = { ...desiredOver(attributes, fresh, authored), ...nulls };
        const sent = inputs.some(({ isWhole }) => isWhole) ? Object.keys(desired) : changed;
        return { desired, edit: { authored, changed: new Set(sent) } };
      });
    }
    for (const [name, value] of Object.entries(values)) {
      if (!isInBody(name)) await this.#writeAttribute(subject, name, mark.toServer(value));
    }
    const read = async (): Promise<ObjectValue> => mark.fromServer(await object.read());
    const [after, later] = [await read(), [] as ObjectValue[]];
    while (inputs.some(({ isReread }) => isReread) && later.length < REREADS)
      later.push(await read());
    this.updates.push([before, after]);
    this.#lastRefusal = undefined;
    this.#renewedFor.clear();
    const all = outcomes(inputs, values, [before, after], subject, later);
    return all.map((one) => ({ ...one, previous }));
  }

  /** Where elements are written one by one, their keys may be unknown, so one that differs goes first. */
  async #writeAttribute(subject: TrialObject, name: string, value: Value): Promise<void> {
    const { object, written, mark } = subject;
    const before = written.get(name) ?? own(mark.toServer(this.usual), name);
    const outline = (one: Value): Value =>
      isObject(one) ? mapRecord(one, (part) => (isScalar(part) ? part : undefined)) : one;
    const outdated = elementsOf(before).filter(
      (old) => !elementsOf(value).some((one) => isDeepStrictEqual(outline(old), outline(one))),
    );
    await object.writeAttribute(name, { [name]: value }, { [name]: outdated });
    written.set(name, value);
  }

  /** One alternative of a union takes the place of another, and so does a twin. */
  #overUsual(values: ObjectValue): ObjectValue {
    const { attributes } = this.target;
    const isSwitched = Object.keys(values).some((name) => own(attributes, name)?.variant);
    const kept = mapRecord(this.usual, (value, name) =>
      isSwitched && own(attributes, name)?.variant ? undefined : value,
    );
    return overlaid(withoutFollowers(attributes, kept, Object.keys(values)), values);
  }

  #hasLittered(): boolean {
    return this.context.registry.leftovers.some(({ resource }) => resource === this.target.label);
  }
}

function withoutFollowers(
  attributes: Attributes,
  object: ObjectValue,
  changed: readonly string[],
): ObjectValue {
  return mapRecord(object, (value, name) => {
    const { follows = [], mode } = own(attributes, name) ?? {};
    return mode === "optional" && follows.some((one) => changed.includes(one)) ? undefined : value;
  });
}

function outcomes(
  inputs: readonly TrialInput[],
  values: ObjectValue,
  objects: readonly [ObjectValue, ObjectValue],
  { object, mark }: TrialObject,
  later: readonly ObjectValue[],
): TrialOutcome[] {
  const shared = { objects, json: mark.fromServer(object.json), wasAlone: inputs.length === 1 };
  return inputs.map((input): TrialOutcome => {
    const { path } = input;
    const isInList = path.some((step) => typeof step === "number");
    if (isInList && counterpart(values, objects[1], path) === LOST) {
      return { kind: "refused", reason: "The server accepted it, but a read does not hold it." };
    }
    const partIn = (read: ObjectValue): Value | undefined => {
      const part = counterpart(values, read, path);
      return part === LOST ? undefined : part;
    };
    const [before, stored] = objects.map(partIn);
    const again = later.map(partIn);
    return { kind: "stored", ...shared, values: input.values, path, before, stored, again };
  });
}

/** A server calls a field by its wire path, and a quoted refusal by its attribute's. */
function namesAt(attributes: Attributes, path: Path): string[] {
  const [names, wires]: [string[], string[]] = [[], []];
  let inside = attributes;
  for (const step of path) {
    const attribute = typeof step === "string" ? own(inside, step) : undefined;
    if (!attribute) continue;
    names.push(String(step));
    wires.push(wireName([String(step), attribute]));
    inside = nestedAttributes(attribute.type);
  }
  return [wires.join("."), names.join(".")];
}
