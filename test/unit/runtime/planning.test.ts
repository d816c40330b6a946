// Cases too rare for the quick set of random scenarios. `converge` holds each to the same laws.
import { expect, test } from "vitest";
import { Decimal, t } from "../../../src/runtime/index.js";
import type { Attributes, Identity } from "../../../src/definition/attribute.js";
import { Scenario } from "../../support/lifecycle/scenario.js";
import { CONDITIONAL, SCALARS, type Field } from "../../support/lifecycle/schemas.js";

const optional = (type: Field["type"], more: Partial<Field> = {}): Field => ({
  type,
  mode: "optional",
  ...more,
});
const elements = (attributes: Attributes, identity: Partial<Identity>) =>
  optional(t.orderedSet({ kind: "object", attributes }, identity));

function open(fields: Attributes, send: "all" | "changed" = "all") {
  const attributes = { id: t.computed(SCALARS.text), ...fields };
  const scenario = new Scenario(1, { attributes, send, omitsZeros: true });
  scenario.isWriteOnly = false;
  return scenario;
}

test("an element is found although the reply leaves out its key, a zero", async () => {
  const s = open({
    a: elements(
      { name: t.required(SCALARS.text), port: t.required(SCALARS.count) },
      { keys: ["name", "port"] },
    ),
  });
  await s.converge({
    id: null,
    a: [0, 1].map((port) => ({ name: "ant", port: Decimal.from(port) })),
  });
  expect(s.server.writes).toBe(1);
});

test("a value is sent again when its `when` rule stops applying", async () => {
  const s = open({ way: t.required(SCALARS.choice), target: optional(CONDITIONAL) }, "changed");
  for (const way of ["up", "down"]) await s.converge({ id: null, way, target: "ELK" });
  expect(s.server.stored?.target).toBe("ELK");
});

test("a reorder holds beside an empty value that the state has as null", async () => {
  const s = open({ a: optional(SCALARS.empty), b: optional(t.orderedSet(SCALARS.text)) });
  await s.converge({ id: null, a: null, b: ["ant", "bee"] });
  await s.converge({ id: null, a: "", b: ["bee", "ant"] });
  expect(s.server.writes).toBe(1);
});

test("a set's new element may spell out what the server made of another", async () => {
  const s = open({ a: elements({ b: optional(SCALARS.text, { default: "ant" }) }, { as: "set" }) });
  await s.converge({ id: null, a: [{ b: null }] });
  expect((await s.engine.plan({ id: null, a: [{ b: null }, { b: "ant" }] })).action).toBe("update");
});

test("a zero that is removed, and that replies leave out, is not reset by a full body", async () => {
  const s = open({ a: optional(SCALARS.text), b: optional(SCALARS.flag, { filled: true }) });
  await s.converge({ id: null, a: "ant", b: false });
  await s.converge({ id: null, a: "bee", b: null });
  expect(s.server.stored?.b).toBe(false);
});
