import assert from "node:assert/strict";
import { holdsSecret } from "../../../src/definition/attribute-facts.js";
import { pick } from "../../../src/definition/records.js";
import { configFor } from "../../../src/runtime/lifecycle/generate-config.js";
import { hasAttribute } from "../../../src/definition/attribute-facts.js";
import * as v from "../../../src/runtime/values/value.js";
import { spelling } from "../engine-rules.js";
import { holds, isCleared, isExtra, isSecret, spotsOf, type Spot } from "./oracle.js";
import type { Scenario } from "./scenario.js";
import { CONDITIONAL, SCALARS } from "./schemas.js";
import { edited, reworded, withUnknown } from "./values.js";

const ROUNDS = 3;

/** Each starts from an applied configuration. Every plan and apply is held to the engines' rules. */
export const PROPERTIES: Record<string, (scenario: Scenario) => Promise<void>> = {
  async "another order or spelling is no diff"(s) {
    for (let round = 0; round < ROUNDS; round++) {
      await s.expectEmptyPlan(reworded(s.dice, s.root, s.config) as v.ObjectValue);
      await s.converge(s.edit());
    }
  },

  async "an edit is applied, clears what it removes, and leaves the rest alone"(s) {
    for (let round = 0; round < ROUNDS; round++) {
      const [old, before, form, config] = [s.applied, s.server.stored, s.isWriteOnly, s.edit()];
      const plan = await s.converge(reworded(s.dice, s.root, config) as v.ObjectValue);
      if (plan.action === "replace" || form !== s.isWriteOnly) continue;
      const versions = [old, config, before, s.server.stored, plan.state, s.engine.instance!.state];
      for (const spot of spotsOf(s.root, versions)) checkEdit(s, spot);
    }
  },

  async "a plan with an unknown holds whatever that becomes"(s) {
    for (let round = 0; round < ROUNDS; round++) {
      const config = reworded(
        s.dice,
        s.root,
        s.dice.chance(50) ? s.edit() : s.config,
      ) as v.ObjectValue;
      await s.converge(config, withUnknown(s.dice, s.root, config));
    }
  },

  async "a change on the server is a diff if it touches the configuration, and is repaired"(s) {
    for (let round = 0; round < ROUNDS; round++) {
      const drifted = edited(s.dice, s.root, s.server.stored!);
      if (!s.engine.accepts(s.written(drifted))) continue;
      const before = s.server.stored;
      s.server.overwrite(drifted);
      s.story.push(`drift  ${spelling(s.server.stored)}`);
      // No read shows a change to a secret.
      if (secretsIn(s, before) !== secretsIn(s, s.server.stored)) return;
      const isIntact = holds(s.root, s.config, s.server.stored);
      // Nor can a read tell a zero that is left out from one that is gone.
      if (!isIntact && holds(s.root, s.config, s.server.stored, true)) return;
      // A server that changes a create-only list would do so in a new object too.
      const fixed = pick(
        s.root.attributes,
        (_, one) => one.sentOn === "create" && one.type.kind === "list" && !holdsSecret(one),
      );
      const configured = pick(s.config, (name) => name in fixed);
      if (!holds({ ...s.root, attributes: fixed }, configured, s.server.stored)) {
        const plan = await s.engine.plan(s.written(s.config));
        assert.equal(plan.action, "update", "a replacement, or no diff");
        return;
      }
      const { action } = await s.converge(s.config);
      if (isIntact && !s.server.omitsZeros)
        assert.equal(action, "none", "a false diff after drift");
    }
  },

  async "an attribute under ignore_changes is left alone"(s) {
    const name = s.dice.pick(["a", "b"]);
    const field = s.root.attributes[name];
    if (
      !field ||
      field.sensitive ||
      hasAttribute(field.type, (one) => isSecret(one) || !!one.writeOnly)
    )
      return;
    const { prior } = await s.engine.plan(s.written(s.config));
    const [config, before] = [s.written(s.edit()), s.server.stored!];
    if ((await s.engine.plan({ ...config, [name]: prior![name]! })).action !== "update") return;
    await s.engine.apply({ ...config, [name]: prior![name]! }, { atApply: config });
    s.story.push(`ignore ${name} in ${spelling(config)}`, `server ${spelling(s.server.stored)}`);
    const held = configFor(s.root.attributes, before)[name]!;
    assert.ok(holds(field.type, held, s.server.stored![name], true, before), `${name} was changed`);
  },

  async "an import is followed by an empty plan, or else by one apply"(s) {
    s.engine.import(s.server.stored!.id as string);
    const isAllShown =
      !s.server.omitsZeros &&
      !hasAttribute(s.root, (one) => isSecret(one) || one.type === SCALARS.empty);
    const config = reworded(s.dice, s.root, s.config) as v.ObjectValue;
    if (isAllShown) await s.expectEmptyPlan(config);
    await s.converge(config);
  },
};

/** One part of the resource, before and after an update. */
function checkEdit(s: Scenario, { path, type, field, values, isCreateOnly }: Spot) {
  const [was, is, held, holding, planned, state] = values;
  if (was === undefined || is === undefined) return;
  const isVolatile = !path.includes("[") && hasAttribute(type, (one) => !!one.volatile);
  if (was !== null && spelling(was) === spelling(is) && !isVolatile) {
    assert.ok(!v.hasUnknown(planned), `${path} is untouched, but unknown`);
  }
  if (path.endsWith(".id")) {
    assert.deepEqual([holding, planned, state], [held, held, held], `${path} moved`);
  }
  if (type.kind === "list" && type.identity?.extra === "ignore" && is !== null) {
    const extras = (list?: v.Value) => v.elementsOf(list).filter(isExtra).length;
    assert.ok(extras(holding) >= extras(held), `${path} lost an extra`);
  }
  if (field?.mode !== "optional" || is !== null) return;

  if (was !== null && !isCreateOnly) assert.ok(isCleared(field, holding), `${path} is not cleared`);
  const isShown = !isSecret(field) && !s.server.omitsZeros && held !== "";
  if (was === null && isShown && v.isScalar(held) && type !== CONDITIONAL) {
    assert.ok(holds(type, held, holding), `${path} is the server's, but changed`);
  }
}

function secretsIn(s: Scenario, stored: v.Value | undefined) {
  return hasAttribute(s.root, isSecret) ? spelling(stored) : "";
}
