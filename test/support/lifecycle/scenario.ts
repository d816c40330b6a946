import assert from "node:assert/strict";
import type { Attributes, Type } from "../../../src/definition/attribute.js";
import type { Path } from "../../../src/definition/json.js";
import type { ObjectValue } from "../../../src/runtime/values/value.js";
import { memberType, spelling } from "../engine-rules.js";
import { Dice } from "./dice.js";
import { hasTwinsInSet, holds } from "./oracle.js";
import { randomSchema, SCALARS } from "./schemas.js";
import { Server } from "./server.js";
import { operationsFor, SimulatedEngine } from "./simulated-engine.js";
import { edited, randomValue } from "./values.js";
import { inSecretForm, withSecretForms } from "./write-only.js";

/** Ends a scenario in which no provider could do right. */
class Undecidable extends Error {}

interface Setting {
  attributes: Attributes;
  send: "all" | "changed";
  omitsZeros: boolean;
}

/** A random resource, its server and its configuration. */
export class Scenario {
  readonly dice: Dice;
  readonly server: Server;
  readonly engine: SimulatedEngine;
  readonly root;
  /** What happened, for the message of a failure. */
  readonly story: string[] = [];
  config: ObjectValue;
  /** The configuration of the last apply that changed something. */
  applied: ObjectValue;
  isWriteOnly: boolean;

  constructor(seed: number, fixed: Partial<Setting> = {}) {
    const dice = (this.dice = new Dice(seed));
    const {
      attributes = randomSchema(dice),
      send = dice.pick(["all", "changed"] as const),
      omitsZeros = dice.chance(25),
    } = fixed;
    this.isWriteOnly = dice.chance(40);
    this.root = { kind: "object", attributes } as const;
    this.server = new Server(dice, this.root, omitsZeros);
    this.engine = new SimulatedEngine(
      withSecretForms(attributes),
      this.server,
      operationsFor(send),
    );
    this.story.push(
      `send ${send}, omits zeros ${String(this.server.omitsZeros)}`,
      JSON.stringify(attributes),
    );
    this.applied = this.config = this.#valid(() => randomValue(dice, this.root) as ObjectValue);
  }

  /** The configuration after one or two edits. */
  edit() {
    if (this.dice.chance(15)) this.isWriteOnly = !this.isWriteOnly;
    const once = (config: ObjectValue) => edited(this.dice, this.root, config);
    return this.#valid(() => once(this.dice.chance(30) ? once(this.config) : this.config));
  }

  /** Afterwards the server holds the configuration, and the next plan is empty. */
  async converge(config: ObjectValue, atPlan = config) {
    this.story.push(`apply  ${spelling(this.written(config))}`);
    if (atPlan !== config) this.story.push(`seen   ${spelling(atPlan)}`);
    const plan = await this.engine.apply(this.written(config), { atPlan: this.written(atPlan) });
    this.config = config;
    if (plan.action !== "none") this.applied = config;
    this.story.push(
      `${plan.action} ${spelling(plan.state)}`,
      `server ${spelling(this.server.stored)}`,
    );
    if (hasTwinsInSet(this.root, this.server.stored)) throw new Undecidable();
    // A removal that only null could carry out, or one to a value that the server chose again.
    const kept = this.engine.diagnostics.filter(({ summary }) => summary.endsWith("a removal"));
    if (kept.length > 0 && kept.every(({ path }) => this.#mayStay(path!))) throw new Undecidable();
    assert.ok(holds(this.root, config, this.server.stored), "the server lacks something");
    const warnings = this.engine.diagnostics.filter(
      ({ summary }) =>
        !/^(The plan|Values are|Imported values|What was never|This update may|The server resets)/.test(
          summary,
        ),
    );
    assert.deepEqual(warnings, [], "a false warning");
    await this.expectEmptyPlan(config);
    return plan;
  }

  async expectEmptyPlan(config: ObjectValue) {
    const { action, prior, state } = await this.engine.plan(this.written(config));
    assert.equal(
      action,
      "none",
      `a false diff\nconfig ${spelling(config)}\nprior  ${spelling(prior)}\nplan   ${spelling(state)}`,
    );
  }

  /** A configuration as the engine sees it. */
  written(config: ObjectValue) {
    return inSecretForm(this.engine.root, config, this.isWriteOnly) as ObjectValue;
  }

  #mayStay(path: Path) {
    const last = path.reduce<Type>(
      (type, step) => (type.kind === "list" ? type.element : memberType(type, String(step))),
      this.root,
    );
    return last.kind === "object" || last === SCALARS.count || last === SCALARS.choice;
  }

  #valid(make: () => ObjectValue) {
    for (;;) {
      const config = make();
      if (this.engine.accepts(this.written(config))) return config;
    }
  }
}

/** Applies a random configuration, and checks a property from there. A failure tells its story. */
export async function runScenario(seed: number, property: (scenario: Scenario) => Promise<void>) {
  const scenario = new Scenario(seed);
  try {
    await scenario.converge(scenario.config);
    await property(scenario);
  } catch (error) {
    if (error instanceof Undecidable) return;
    const story = [(error as Error).message, `seed ${String(seed)}`, ...scenario.story];
    throw new Error(story.join("\n"), { cause: error });
  }
}
