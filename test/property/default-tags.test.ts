import "../support/no-waiting.js";
import { expect, test } from "vitest";
import { mapRecord } from "../../src/definition/records.js";
import * as t from "../../src/runtime/builders.js";
import type { ApiClient } from "../../src/runtime/http/types.js";
import { withDefaultTags } from "../../src/runtime/lifecycle/default-tags.js";
import { UNKNOWN } from "../../src/runtime/values/value.js";
import type { Json } from "../support/index.js";
import { Dice } from "../support/lifecycle/dice.js";
import { operationsFor, SimulatedEngine } from "../support/lifecycle/simulated-engine.js";

// SEEDS=5000 searches further; SEEDS=17-17 replays one failure.
const [last = 80, first = 1] = (process.env.SEEDS?.split("-") ?? []).map(Number).reverse();

type Tags = Record<string, string>;

/** One object's life, in which defaults, its own tags and the server's all change. */
async function story(dice: Dice) {
  const [isList, isNested, omitsEmpty] = [dice.chance(40), dice.chance(40), dice.chance(50)];
  const shaped = (tags: Tags): Json => (isList ? dice.shuffle(Object.keys(tags)) : tags);
  const plain = (tags: Json = {}): Tags =>
    Array.isArray(tags) ? Object.fromEntries(tags.map((one) => [one, "1"])) : { ...tags };
  const some = (): Tags =>
    Object.fromEntries(
      ["a", "b", "c", "d"]
        .filter(() => dice.chance(35))
        .map((key) => [key, isList ? "1" : dice.pick(["1", "2"])]),
    );

  let held: Tags | undefined;
  const client: ApiClient = {
    globals: {},
    async send({ method, body }) {
      const json = body && JSON.parse(String(body.content));
      const sent = isNested ? json?.meta : json?.tags;
      if (sent !== undefined || method === "POST" || method === "PUT")
        held = plain((isNested ? sent?.tags : sent) ?? {});
      const tags =
        omitsEmpty && Object.keys(held ?? {}).length === 0 ? undefined : shaped(held ?? {});
      const text = JSON.stringify({ id: "1", ...(isNested ? { meta: { tags } } : { tags }) });
      return {
        status: 200,
        headers: {},
        text,
        label: "",
        url: new URL("http://127.0.0.1"),
        secrets: [],
      };
    },
  };
  const tags = t.optional<Json>(isList ? t.orderedSet(t.string()) : t.map(t.string()));
  const attributes = {
    id: t.computed(t.string(), { stable: true }),
    ...(isNested ? { meta: t.optional(t.object<Json>({ tags })) } : { tags }),
  };
  let [defaults, isUnknown]: [Tags, boolean] = [{}, false];
  let setting: Json = null;
  const names = {
    setting: "default_tags",
    attribute: isNested ? "meta.tags" : "tags",
    all: "tags_all",
  };
  const engine = new SimulatedEngine(
    attributes,
    client,
    operationsFor(dice.pick(["all", "changed"])),
    (resource) => {
      // Only the first process of a run plans with unknown settings.
      const value = isUnknown ? UNKNOWN : setting;
      isUnknown = false;
      return withDefaultTags(resource, names, () => value);
    },
  );
  const configOf = (own: Json) => ({
    id: null,
    tags_all: null,
    ...(isNested ? { meta: own === null ? null : { tags: own } } : { tags: own }),
  });

  let own: Tags | undefined;
  // An empty plan stores nothing, so the last real apply says what was configured.
  let [wasConfigured, added]: [boolean, string[]] = [false, []];
  for (let step = 0; step < 8; step++) {
    const { applied } = engine;
    if (dice.chance(50)) defaults = some();
    if (dice.chance(40)) own = dice.chance(60) ? some() : undefined;
    if (held && dice.chance(20)) held = { ...some(), [`theirs${step}`]: "1" };
    const before = held ?? {};
    const theirs = mapRecord(before, (value, key) =>
      key.startsWith("theirs") ? value : undefined,
    );
    setting = shaped(defaults);
    const config = configOf(own ? shaped(own) : null);
    isUnknown = dice.chance(15);
    await engine.apply(config, { atPlan: own && dice.chance(15) ? configOf(UNKNOWN) : config });

    if (own || wasConfigured) expect(held).toEqual({ ...defaults, ...own });
    else expect(held).toMatchObject({ ...theirs, ...defaults });
    const dropped = added.filter((key) => !(key in { ...defaults, ...own }));
    expect(dropped.filter((key) => key in (held ?? {}))).toEqual([]);
    if (engine.applied !== applied) wasConfigured = own !== undefined;
    added = Object.keys(defaults).filter((key) => !(key in before) || added.includes(key));
    added = added.filter((key) => !(key in (own ?? {})));
    expect(engine.diagnostics).toEqual([]);
    expect((await engine.plan(config)).action).toBe("none");
  }
}

test("default tags reach the server, settle at once, and break no rule of the engine", async () => {
  for (let seed = first; seed <= last; seed++) {
    await story(new Dice(seed)).catch((error: Error) => {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    });
  }
});
