import type { ListType } from "../../definition/attribute.js";
import {
  canonicalJson,
  Decimal,
  elementsOf,
  entriesOf,
  isList,
  type Json,
  member,
  showValue,
  type Value,
  valueAt,
} from "../../runtime/values/index.js";
import { outsideLists } from "./batch.js";
import type { StoredTrial } from "./trial-queue.js";
import type { TrialRunner } from "./trial-runner.js";
import type { Channel, ProbedField } from "./fields.js";
import type { FindingsRecorder } from "./findings.js";
import { findKeys, type Sample } from "./keys-experiment.js";
import { likeness, origins } from "../sandbox/likeness.js";
import { partOf, type TrialInput, withPart } from "./trial-input.js";

export type ListField = ProbedField & { readonly type: ListType };

/** In one read of a list, elements are named by their index in the trial's own list. */
interface ListObservation {
  readonly sent: readonly number[];
  readonly order: readonly number[];
  readonly stored: ReadonlyMap<number, Value>;
  readonly extras: readonly Value[];
  readonly sighting: StoredTrial;
}

/** A server that shuffles may give the same order a few times by chance. */
const REREADS = 3;
const MAX_SETTINGS = 3;
const SURELY_SAME = 0.7;

/** The experiment finds whether a list keeps its order, its elements' key, and what is added. */
export async function probeList(
  runner: TrialRunner,
  field: ListField & { readonly channel: Channel },
  settings: readonly TrialInput[],
  notes: FindingsRecorder,
): Promise<void> {
  const size = (setting: TrialInput): number => elementsOf(partOf(setting)).length;
  let reason = "";
  const distinct = [...new Map(settings.map((one) => [JSON.stringify(one.values), one])).values()];
  const largest = distinct.sort((a, b) => size(b) - size(a)).slice(0, MAX_SETTINGS);
  for (const [at, plain] of largest.entries()) {
    const setting = { ...plain, reserved: [...(plain.reserved ?? []), outsideLists(plain.path)] };
    const outcome = await runner.attempt({ ...setting, isReread: true }, field.channel);
    if (outcome.kind === "refused") reason ||= outcome.reason;
    else if (elementsOf(outcome.stored).length > 1 || at === largest.length - 1) {
      return new ListTrial(runner, field, setting, notes).run(outcome);
    }
  }
  notes.untried(`No elements were accepted. Give some with --values. ${reason}`);
}

/** A list that only the server writes is unordered if two reads differ in nothing but order. */
export async function probeComputedList(
  runner: TrialRunner,
  field: ListField,
  notes: FindingsRecorder,
): Promise<void> {
  const { path } = field;
  if (field.type.identity || path.length < field.steps.length) return;
  const { object } = await runner.subject();
  const spelt = (): string[] =>
    elementsOf(valueAt(object.state, path)).map((one) => canonicalJson(one as Json));
  const first = spelt();
  for (let reads = 0; first.length > 1 && reads < REREADS; reads++) {
    await object.read();
    const next = spelt();
    if (next.join() === first.join() || next.toSorted().join() !== first.toSorted().join())
      continue;
    const evidence = "Two reads with no write between gave the same elements in another order.";
    notes.propose("x-identifying-keys", [], [evidence]);
    return;
  }
}

class ListTrial {
  readonly #elements: readonly Value[];
  /** Once an order was seen to change, the remaining trials confirm a finding. */
  #isPromising = false;

  constructor(
    private readonly runner: TrialRunner,
    private readonly field: ListField & { readonly channel: Channel },
    private readonly setting: TrialInput,
    private readonly notes: FindingsRecorder,
  ) {
    this.#elements = elementsOf(partOf(setting));
  }

  async run(outcome: StoredTrial): Promise<void> {
    const all = [...this.#elements.keys()];
    if (outcome.stored === undefined) return;
    const first = this.#reading(all, outcome.stored, outcome);
    if (first.order.length < 2) {
      if (this.field.type.maxItems === 1) return;
      const counts = `${first.order.length} of ${all.length} came back`;
      this.notes.untried(`Its order needs two elements, and ${counts}. Give some with --values.`);
      return;
    }
    if (first.order.length < all.length) {
      const lost = all.filter((index) => !first.order.includes(index));
      this.notes.unexplained(`The server dropped ${this.#show(lost)}.`);
    }
    const kept = all.filter((index) => first.order.includes(index));
    await this.#conclude(kept, first);
  }

  async #conclude(kept: readonly number[], first: ListObservation): Promise<void> {
    const { field, notes } = this;
    const { identity } = field.type;
    const disorder = identity ? undefined : await this.#findDisorder(kept, first);
    // The server now holds all of them, and the search for extras may make a new object.
    const fewer = disorder === undefined ? undefined : await this.#takeOutFirst(kept);
    const added = identity?.extra === "ignore" ? undefined : await this.#findExtras(kept, first);
    if (disorder === undefined) {
      if (added) notes.unexplained(`${added} Ignoring them takes x-identifying-keys with extra.`);
      return;
    }

    if (!fewer || fewer.order.length !== kept.length - 1 || fewer.order.includes(kept[0] ?? 0)) {
      notes.unexplained(`${disorder} But taking an element out had no such effect.`);
      return;
    }
    const [index = 0] = kept;
    const sample: Sample = { sent: this.#elements[index] ?? null, stored: first.stored.get(index) };
    const { keys, evidence } = await findKeys(
      this.runner,
      field,
      { ...this.setting, isUrgent: true },
      sample,
    );
    notes.propose(
      "x-identifying-keys",
      added ? { keys, extra: "ignore" } : keys,
      [
        disorder,
        "A real change stays visible: an element was taken out, and the plan showed it.",
        ...evidence,
        ...(added
          ? [added, "With extra: ignore, an element added outside is no drift either."]
          : []),
      ],
      [first.sighting, fewer.sighting],
    );
  }

  /** Another trial may have emptied the list meanwhile, and then nothing was taken out. */
  async #takeOutFirst(kept: readonly number[]): Promise<ListObservation | undefined> {
    const fewer = await this.#write(kept.slice(1));
    const wasHeld = elementsOf(fewer?.sighting.before).length >= kept.length;
    if (wasHeld || this.field.channel === "create") return fewer;
    const alone = (sent: readonly number[]): Promise<ListObservation | undefined> =>
      this.#write(sent, "update", true);
    return (await alone(kept)) && alone(kept.slice(1));
  }

  /** The result is a sign that a read says nothing of the order that was sent, if anything does. */
  async #findDisorder(
    kept: readonly number[],
    first: ListObservation,
  ): Promise<string | undefined> {
    const reversed = kept.toReversed();
    const isWhole = first.sent.length === kept.length;
    const forth = isWhole ? this.#toReadings(kept, first.sighting) : await this.#readings(kept);
    const readings = [...forth, ...(await this.#readings(reversed))];
    const isMoved = ({ sent, order }: ListObservation): boolean => sent.join() !== order.join();
    this.#isPromising = readings.some(isMoved);
    if (this.#isPromising) readings.push(...(await this.#readings(kept)));
    const moved = readings.find(isMoved);
    if (!moved) return undefined;
    const trip = `${this.#show(moved.sent)} came back as ${this.#show(moved.order)}`;
    const other = readings.find(
      ({ sent, order }) =>
        (sent.join() === moved.sent.join()) !== (order.join() === moved.order.join()),
    );
    if (other && !numbersByPosition(readings, kept)) {
      const isSame = other.sent.join() === moved.sent.join();
      const shown = this.#show(isSame ? other.order : other.sent);
      return `${trip}, and ${isSame ? "also as" : "so did"} ${shown}.`;
    }
    this.notes.unexplained(`${trip}, but the server seems to remember the order that was sent.`);
    return undefined;
  }

  /** The result is a sign that the server adds the same elements to any list, if it does. */
  async #findExtras(kept: readonly number[], first: ListObservation): Promise<string | undefined> {
    const { field, runner } = this;
    const isInCreate = field.chain.every(([, { sentOn }]) => sentOn !== "update");
    const hasOwnWrite = Object.hasOwn(runner.target.operations.writes ?? {}, field.path[0] ?? "");
    const isAlsoCreated =
      field.channel === "update" && isInCreate && !hasOwnWrite && this.#isPromising;
    const channel =
      !first.extras.length && isAlsoCreated && runner.canRecreate ? "create" : field.channel;
    const whole = channel === field.channel ? first : await this.#write(kept, channel);
    let constant = whole?.extras ?? [];
    if (constant.length === 0) return undefined;
    for (const index of kept.slice(0, 2)) {
      const extras = (await this.#write([index], channel))?.extras ?? [];
      constant = constant.filter((_, at) => origins(constant, extras).includes(at));
    }
    if (constant.length > 0) return `To any list the server adds ${this.#spell(constant)}.`;
    const extras = this.#spell(whole?.extras ?? []);
    this.notes.unexplained(
      `To ${this.#show(kept)} the server adds ${extras}, but not to any list.`,
    );
    return undefined;
  }

  /** The result holds the reads after one write that hold just the elements that were sent. */
  async #readings(sent: readonly number[]): Promise<ListObservation[]> {
    const input = { ...this.#settingOf(sent), isReread: true };
    const outcome = await this.runner.attempt(input, this.field.channel);
    return outcome.kind === "stored" ? this.#toReadings(sent, outcome) : [];
  }

  #toReadings(sent: readonly number[], outcome: StoredTrial): ListObservation[] {
    const lists: (Value | undefined)[] = [outcome.stored, ...outcome.again];
    return lists
      .map((list) => this.#reading(sent, list, outcome))
      .filter(({ order }) => order.length === sent.length);
  }

  async #write(
    sent: readonly number[],
    channel = this.field.channel,
    isAlone = false,
  ): Promise<ListObservation | undefined> {
    const outcome = await this.runner.attempt({ ...this.#settingOf(sent), isAlone }, channel);
    const isRead = outcome.kind === "stored" && isList(outcome.stored);
    return isRead ? this.#reading(sent, outcome.stored, outcome) : undefined;
  }

  #settingOf(sent: readonly number[]): TrialInput {
    return { ...withPart(this.setting, this.#pick(sent)), isUrgent: this.#isPromising };
  }

  #reading(
    sent: readonly number[],
    list: Value | undefined,
    sighting: StoredTrial,
  ): ListObservation {
    const held = elementsOf(list);
    // What the server adds may resemble an element that was not sent this time.
    const from = origins(this.#elements, held).map((index, at) => {
      const isLeftOut = index !== undefined && !sent.includes(index);
      return isLeftOut && likeness(this.#elements[index], held[at]) < SURELY_SAME
        ? undefined
        : index;
    });
    const pairs = from.flatMap((index, at) =>
      index === undefined ? [] : [[index, held[at] ?? null] as const],
    );
    const extras = held.filter((_, at) => from[at] === undefined);
    return { sent, order: pairs.map(([index]) => index), stored: new Map(pairs), extras, sighting };
  }

  #pick(indexes: readonly number[]): Value[] {
    return indexes.map((index) => this.#elements[index] ?? null);
  }

  #show(indexes: readonly number[]): string {
    const isShort = !this.field.sensitive && this.field.type.element.kind !== "object";
    if (isShort) return this.#spell(this.#pick(indexes));
    return `[${indexes.map((index) => `#${index + 1}`).join(", ")}]`;
  }

  #spell(elements: readonly Value[]): string {
    return showValue(this.field.type, elements, this.field.sensitive);
  }
}

/** A number is a rank if the first and the last element swap it when they swap places. */
function numbersByPosition(readings: readonly ListObservation[], kept: readonly number[]): boolean {
  const [head = 0, tail = 0] = [kept[0], kept.at(-1)];
  const forth = readings.find(({ sent }) => sent[0] === head)?.stored;
  const back = readings.find(({ sent }) => sent[0] === tail)?.stored;
  return entriesOf(forth?.get(head)).some(([name, rank]) => {
    const isSame = (element: Value | undefined): boolean => {
      const other = member(element, name);
      return rank instanceof Decimal && other instanceof Decimal && rank.compare(other) === 0;
    };
    return isSame(back?.get(tail)) && !isSame(forth?.get(tail));
  });
}
