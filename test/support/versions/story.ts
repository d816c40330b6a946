import assert from "node:assert/strict";
import type { Json } from "../engine-output.js";
import { Dice } from "../lifecycle/dice.js";
import { type Blocks, GraphEngine } from "./engine.js";
import { type Content, SiteServer } from "./server.js";

type Configured = Record<"backends" | "groups", Record<string, Json>>;

/** A few edits of the last configuration. */
function edited(last: Configured, dice: Dice): Configured {
  const { backends, groups } = structuredClone(last);
  for (const name of ["a", "b", "c"].filter(() => dice.chance(45))) {
    const backend = (backends[name] ??= { name, host: "h0", zone: "z0" });
    const edits = [
      () => delete backends[name],
      () => (backend.host = `h${dice.below(3)}`),
      () => (backend.zone = `z${dice.below(3)}`),
      () => (backend.note = `n${dice.below(3)}`),
      () => delete backend.note,
    ];
    dice.pick(edits)();
  }
  for (const name of ["g", "h"].filter(() => dice.chance(30))) {
    if (dice.chance(30)) delete groups[name];
    else groups[name] = { name, backends: Object.keys(backends).filter(() => dice.chance(70)) };
  }
  for (const group of Object.values(groups))
    group.backends = group.backends.filter((one: string) => backends[one]);
  return { backends, groups };
}

function blocksOf(layout: string, { backends, groups }: Configured, activate = true): Blocks {
  const [backend, group] = [Object.values(backends), Object.values(groups)];
  if (layout === "nested") return { "site.it": { name: "shop", backend, group, activate } };
  const children = Object.entries({ backend, group }).flatMap(([kind, all]) =>
    all.map((one) => [`site_${kind}.${one.name}`, { site: "s", ...one }]),
  );
  return { ...Object.fromEntries(children), "site_activation.it": { site: "s" } };
}

/** Managed children are as configured, and all else is as it was live before. */
function expectMeant(configured: Configured, before: Content, after: Content) {
  const shown = Object.entries(after.backends).map(([name, { weight, note, ...rest }]) => {
    const old = before.backends[name];
    // A backend that is made anew has only what is configured.
    if (weight !== undefined) assert.equal(weight, old?.weight, `the weight of ${name}`);
    return [name, { ...rest, ...(note && { note }) }];
  });
  const content = { ...after, backends: Object.fromEntries(shown) };
  assert.deepEqual(content, { ...configured, rules: before.rules });
}

/**
 * One seed's life of a site: edits, reviews and reverts, faults at any call, and colleagues at work. It
 * returns how many versions the provider put live.
 */
export async function runStory(layout: string, resources: Json, seed: number) {
  const dice = new Dice(seed);
  const server = new SiteServer(dice);
  const engine = new GraphEngine(resources, server, dice);
  const configurations: Configured[] = [{ backends: {}, groups: {} }];
  let count = 0;

  async function apply(configured: Configured, faultRate: number, activate = true) {
    server.log.push(`${activate ? "apply" : "review"} ${JSON.stringify(configured)}`);
    server.faultRate = faultRate;
    const isDone = await engine.apply(blocksOf(layout, configured, activate), dice.chance(30));
    const wentLive = server.wentLive.splice(0);
    count += wentLive.length;
    assert.ok(wentLive.length <= Number(activate), "an apply activates once");
    for (const { before, after } of wentLive) expectMeant(configured, before, after);
    return isDone;
  }

  try {
    if (layout === "nested") await engine.import("site.it", "s");
    assert.ok(await apply(configurations[0], 0), engine.errors.join());
    for (let round = 0; round < 6; round++) {
      if (dice.chance(20)) server.activateOutside();
      const last = configurations.at(-1)!;
      const choices = [edited(last, dice), edited(last, dice), last, dice.pick(configurations)];
      configurations.push(dice.pick(choices));
      const isReviewed = layout === "nested" && dice.chance(30);
      await apply(configurations.at(-1)!, dice.pick([0, 2, 5]), !isReviewed);
      if (dice.chance(40)) server.editDraft();
    }
    const last = configurations.at(-1)!;
    assert.ok(await apply(last, 0), "an apply without faults succeeds");
    expectMeant(last, server.live, server.live);
    assert.deepEqual(await engine.plan(blocksOf(layout, last)), {}, "the next plan is empty");
    return count;
  } catch (error) {
    const story = [`${layout}, seed ${seed}`, ...server.log, (error as Error).message];
    throw new Error(story.join("\n"), { cause: error });
  }
}
