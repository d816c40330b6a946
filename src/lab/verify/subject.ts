import { setTimeout as sleep } from "node:timers/promises";
import type { Attributes } from "../../definition/attribute.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { kindsOf } from "../../definition/versioning.js";
import { firstLines } from "../../generator/diagnostics/wording.js";
import { valueOf } from "../../generator/samples/hcl.js";
import type { HclBlock, HclObject } from "../../generator/samples/index.js";
import { type Call, ProviderError, RESET_CODE, withTimeLimit } from "../../runtime/api.js";
import {
  Decimal,
  durationMs,
  type ObjectValue,
  valueAt,
  withValueAt,
} from "../../runtime/values/index.js";
import { eventually, LAG_PAUSES, quietCall } from "../sandbox/object-calls.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";
import { asState } from "../sandbox/values.js";
import { describe } from "./batch.js";
import { differences } from "./differences.js";
import { type Field, namesOf } from "../sandbox/fields.js";
import { holds, isWithheld, show } from "./holds.js";
import { Identifiers } from "./identifiers.js";
import type { TestObject } from "./instance.js";
import type { EngineCommand, RoundResult, Rounds } from "./rounds.js";
import type { Run } from "./run.js";
import { readableKinds, type ServerRead, ServerObject } from "./server-object.js";

/** A step throws this to fail. */
export class StepFailure extends Error {}

const MAX_LINES = 10;
const MAX_WARNINGS = 3;
const MAX_QUOTED = 300;
/** No other values would help against 401 and 429. */
const REFUSAL = /^The API refused the request: .*? returned (?!401|429)\d+\./s;

/** A message shows only the first few lines. */
export function listed(lines: readonly string[]): string {
  return ["", ...firstLines(lines, MAX_LINES)].join("\n  ");
}

/** The steps work on an object through this, by the engine and behind its back. */
export class StepContext {
  readonly resource: ResourceDefinition;
  readonly attributes: Attributes;
  /** The server took a value for each of these, and showed it where the definition says it does. */
  readonly tested = new Set<Field>();
  /** An update has changed these. */
  updated: readonly Field[] = [];
  /** The configuration has given these up. */
  removed: readonly Field[] = [];
  /** The last apply gave this configuration all its values. */
  fullest: HclObject = {};
  /** Hooks change how the object is read, so the state must stand in for the server. */
  isBehindHooks = false;
  /** The plan was not empty, or failed, when the values were written in another spelling. */
  respellFailure: Error | undefined;
  /** The server gave this after the create. */
  first: ServerRead | undefined;
  state: ObjectValue = {};
  readonly identifiers = new Identifiers();
  readonly #server: ServerObject;
  #warnings: readonly string[] = [];

  constructor(
    readonly instance: TestObject,
    readonly run: Run,
    private readonly rounds: Rounds,
  ) {
    this.resource = instance.chosen.resource;
    this.attributes = this.resource.attributes;
    this.#server = new ServerObject(this.resource, run.client);
  }

  get fields(): readonly Field[] {
    return this.instance.values.fields;
  }

  /** These fields have a value in the present configuration. */
  get configured(): Field[] {
    return this.fields.filter(({ path }) => valueOf(this.instance.current, path) !== undefined);
  }

  /** The text says why nothing can be done to the object behind the provider's back, if that is so. */
  get outOfReach(): string | undefined {
    const role = this.resource.versioning?.role;
    if (role === "child" || role === "activation") return "It lies in a version.";
    return this.isBehindHooks ? "Only its hooks can reach it." : undefined;
  }

  /** The children of a versioned parent lie in versions, which only the provider writes. */
  isInReach({ path: [name = ""] }: Field): boolean {
    return !own(kindsOf(this.resource.versioning), name);
  }

  isHidden(field: Field, { object }: ServerRead): boolean {
    const [name = ""] = field.path;
    const kind = own(kindsOf(this.resource.versioning), name);
    return (
      isWithheld(field, object) ||
      (!!kind && !readableKinds(this.resource).some((one) => one.name === name))
    );
  }

  /** The result has the state's shape, and the values that come from parents. */
  asState(values: HclObject = this.instance.current): ObjectValue {
    return this.instance.parents.reduce(
      (all, { link: { attribute } }) =>
        withValueAt(all, attribute, valueAt(this.state, attribute) ?? null),
      asState(this.attributes, values),
    );
  }

  async engine(command: EngineCommand, blocks?: readonly HclBlock[]): Promise<RoundResult> {
    const outcome = await this.rounds.request(this.instance, command, blocks);
    if (command !== "create" && command !== "apply") return outcome;
    const state = outcome.state.get(this.instance.address);
    if (state) this.state = stateShaped(this.attributes, state);
    this.#warnings = outcome.warnings;
    if (outcome.errors.length > 0) return outcome;
    this.identifiers.applied(outcome.action, this.state);
    const reset = outcome.warnings.find((one) => one.endsWith(RESET_CODE));
    if (reset !== undefined) this.#judgeReset(reset);
    return outcome;
  }

  /** A JSON Patch cannot send all, and a server may refuse a whole object for its fixed fields. */
  #judgeReset(warning: string): void {
    const lead = "An update reset other fields, which were wrong until a second write.";
    const sendsFixed = Object.values(this.attributes).some(
      ({ forceNew, wire, sentOn }) => forceNew && wire !== false && sentOn === undefined,
    );
    if (!sendsFixed && !this.resource.operations.update?.jsonPatch) {
      throw new StepFailure(`${lead} The resource needs send: all.\n\n${warning}`);
    }
    const note = `${lead} The server may not take send: all in its place.`;
    if (!this.instance.notes.includes(note)) this.instance.notes.push(note);
  }

  /** The step fails if the engine does. */
  async succeed(command: EngineCommand, blocks?: readonly HclBlock[]): Promise<RoundResult> {
    const outcome = await this.engine(command, blocks);
    if (outcome.errors.length > 0) throw failureOf(outcome);
    return outcome;
  }

  /** A refusal gives the server's words, and the configuration is as before. Any other error fails. */
  async tryApply(values: HclObject, mayRefuse = !this.run.isMock): Promise<RoundResult | string> {
    const before = this.instance.current;
    this.instance.current = values;
    const outcome = await this.engine("apply");
    if (outcome.errors.length === 0) return outcome;
    this.instance.current = before;
    const words = mayRefuse ? refusalIn(outcome) : undefined;
    if (words === undefined) throw failureOf(outcome);
    return words;
  }

  async expectEmptyPlan(): Promise<void> {
    const { action, change, follows } = await this.succeed("plan");
    if (action === undefined || follows) return;
    const found = change ? differences(this.attributes, change) : [];
    throw this.planFailure(action, found);
  }

  planFailure(action: string, found: readonly { text: string }[]): StepFailure {
    return this.failure(
      action === "create"
        ? "The plan is not empty: a read does not find the object."
        : `The plan is not empty (${action}):${listed(found.map(({ text }) => text))}`,
    );
  }

  /** The provider's warnings at the last apply follow the message, since they name the remedy. */
  failure(message: string): StepFailure {
    const paragraphs = this.#warnings.slice(0, MAX_WARNINGS).flatMap((one) => one.split("\n\n"));
    return new StepFailure([message, ...new Set(paragraphs)].join("\n\n"));
  }

  /** The result is null if the server has no object at this address. */
  async readAt(at: ObjectValue): Promise<ServerRead | null> {
    if (this.isBehindHooks) return { object: at, json: null };
    return this.#direct("read", (call) => this.#server.read(at, call));
  }

  async read(isAwaited: (reading: ServerRead) => boolean = () => true): Promise<ServerRead> {
    let reading = await this.readAt(this.state);
    for (const pause of this.run.isMock ? [] : LAG_PAUSES) {
      if (reading && isAwaited(reading)) break;
      await sleep(pause);
      reading = await this.readAt(this.state);
    }
    if (!reading) throw this.failure("The server does not have the object that the state names.");
    return reading;
  }

  /** The step fails unless the server holds what is configured. */
  async expectHeld(): Promise<ServerRead> {
    const wanted = this.asState();
    const unmet = (reading: ServerRead): Field[] =>
      this.configured.filter(
        (one) =>
          !this.isHidden(one, reading) && !holds(this.attributes, one, wanted, reading.object),
      );
    const reading = await this.read((one) => unmet(one).length === 0);
    const lines = unmet(reading).map(
      (one) => `${one.name}: ${show(one, reading.object)}, not ${show(one, wanted)}`,
    );
    if (lines.length === 0) return reading;
    throw this.failure(`The server does not hold what is configured:${listed(lines)}`);
  }

  /** The fields get these values behind the provider's back. A refusal gives the server's words. */
  async writeOutside(fields: readonly Field[], values: HclObject): Promise<string | undefined> {
    const [state, paths] = [this.asState(values), fields.map(({ path }) => path)];
    try {
      await this.#direct("update", (call) => this.#server.write(this.state, state, paths, call));
      return undefined;
    } catch (error) {
      if (isRefusal(error)) return reasonOf(error);
      throw error;
    }
  }

  /** The result says whether the object is then gone. */
  async deleteOutside(at = this.state): Promise<boolean> {
    await this.#direct("delete", (call) => this.#server.delete(at, call));
    return eventually(async () => !(await this.readAt(at)));
  }

  /** A note names each field that the server refused, with its words. */
  noteRefused(what: string, refused: ReadonlyMap<Field, string>): void {
    if (refused.size === 0) return;
    this.instance.notes.push(`The server refused ${what}:${refusalLines(refused)}`);
  }

  #direct<T>(action: "read" | "update" | "delete", work: (call: Call) => Promise<T>): Promise<T> {
    const limit = this.run.timeout ?? this.resource.timeouts?.[action] ?? "20m";
    const reason = (): Error => new StepFailure(`A direct ${action} took over ${limit}.`);
    return withTimeLimit(quietCall(this.run.stop), durationMs(limit) ?? Infinity, reason, work);
  }
}

/** Fields that were refused in the same words share a line. */
export function refusalLines(refused: ReadonlyMap<Field, string>): string {
  const lines = [...new Set(refused.values())].map((words) => {
    const fields = [...refused.keys()].filter((one) => refused.get(one) === words);
    const message = /"message":\s*"((?:[^"\\]|\\.)+)/.exec(words)?.[1] ?? words;
    return `${namesOf(fields)}: ${message.replace(/\s+/g, " ").trim().slice(0, MAX_QUOTED)}`;
  });
  return listed(lines);
}

/** The engine's state holds a list that is shown as a map as an object. */
export function stateShaped(attributes: Attributes, stored: ObjectValue): ObjectValue {
  const asText = (_: string, value: unknown): unknown =>
    value instanceof Decimal ? String(value) : value;
  return asState(attributes, JSON.parse(JSON.stringify(stored, asText)) as object);
}

/** The result has the server's words, if other values are worth a try. */
export function refusalIn({ errors }: RoundResult): string | undefined {
  return errors
    .map(describe)
    .find((one) => REFUSAL.test(one))
    ?.replace(REFUSAL, "");
}

export function failureOf({ errors, parent }: RoundResult): StepFailure {
  const prefix = parent ? `It needs ${parent.chosen.name}, which failed. ` : "";
  return new StepFailure(prefix + [...new Set(errors.map(describe))].join("\n\n"));
}

/** A step fails on an error of a direct call as on its own findings. */
export function messageOf(error: unknown): string | undefined {
  if (error instanceof StepFailure) return error.message;
  return error instanceof ProviderError ? `${error.summary}: ${error.detail}` : undefined;
}
