import { expect, test } from "vitest";
import { guardedUpgrades } from "../../../src/runtime/hooks/attach.js";
import { Decimal, t } from "../../../src/runtime/index.js";
import { decodePrivateState } from "../../../src/runtime/lifecycle/private-state.js";
import { upgradeState, withVersion } from "../../../src/runtime/lifecycle/upgrade.js";

const attributes = { id: t.computed(t.integer()), tags: t.computed(t.list(t.string())) };
const withHook = (hook: (stored: object) => object, version = 2) =>
  withVersion({ attributes, version, upgrades: guardedUpgrades("disk", { 1: hook }) });

test("a computed value of another shape is read again, but an id is never lost", () => {
  expect(upgradeState({ attributes }, { id: "7", tags: "a,b" }, 0)).toEqual({
    id: Decimal.from(7),
    tags: null,
  });
  expect(() => upgradeState({ attributes }, { id: "seven" }, 0)).toThrow(/another type for id/);
});

test("only the stored version's hook runs, and it may give plain numbers", () => {
  const schema = withHook(() => ({ id: 8 }));
  const ids = [0, 1, 2].map((version) => upgradeState(schema, { id: "7" }, version).id);
  expect(ids).toEqual([7, 8, 7].map((id) => Decimal.from(id)));
});

test("a hook that fails, or that no state can reach, is named", () => {
  const schema = withHook(() => Promise.resolve({}));
  expect(() => upgradeState(schema, {}, 1)).toThrow(/disk\.upgrades\[1\] failed.*async/);
  expect(() => withHook(() => ({}), 1)).toThrow(/schemaVersion to 2/);
});

test("a later version of the state or of the private state is refused", () => {
  expect(() => upgradeState({ attributes }, {}, 1)).toThrow(/version 1.*reads up to 0/);
  const instance = { state: {}, private: Buffer.from('{"format":3}') };
  expect(() => decodePrivateState(attributes, instance)).toThrow(/format 3.*reads up to 2/);
});
