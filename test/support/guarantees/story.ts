import assert from "node:assert/strict";
import { inferProvider } from "../../../src/generator/infer/infer-provider.js";
import { ProviderError } from "../../../src/runtime/base/errors.js";
import type { Json } from "../engine-output.js";
import { Dice } from "../lifecycle/dice.js";
import { SimulatedEngine } from "../lifecycle/simulated-engine.js";
import { FIELDS, leavesOf, toConfig, Values } from "./configs.js";
import { drawHabits, MASK, Server } from "./server.js";
import { specFor } from "./spec.js";

const STEPS = 12;
/** What the server makes itself. */
const DERIVED = /^(fingerprint|version|members\.\w+\.seat|labels\.system\/owner|options\.timeout)$/;

/** One resource on one server, through random steps. Each is judged by the server's own store. */
export class Story {
  readonly dice: Dice;
  readonly values: Values;
  readonly server: Server;
  readonly engine: SimulatedEngine;
  /** As a request would hold it. */
  config: Json = { name: "mine" };
  /** What the provider has been told to manage, and not yet been able to clear. */
  #managed = new Set<string>();
  #others: Json[];
  #isImported = false;

  constructor(readonly seed: number) {
    this.dice = new Dice(seed);
    this.values = new Values(this.dice);
    this.server = new Server(drawHabits(this.dice));
    const spec = { document: specFor(this.server.habits), locate: () => ({ file: "", line: 1 }) };
    const [resource] = Object.values(inferProvider(spec as never).provider.resources);
    this.engine = new SimulatedEngine(resource!.attributes, this.server, resource!.operations);
    this.server.add({ name: "theirs", title: "not ours" });
    this.#others = structuredClone([...this.server.store.values()]);
  }

  async run() {
    const steps = [
      this.edit,
      this.edit,
      this.edit,
      this.remove,
      this.remove,
      this.changeOutside,
      this.changeOutside,
    ];
    const rare = [this.rename, this.import, this.outage, this.refusal, this.recreate];
    try {
      await this.create();
      for (let step = 0; step < STEPS; step++) {
        await this.dice.pick(this.dice.chance(25) ? rare : steps).call(this);
        this.#checkAlways();
      }
    } catch (error) {
      const told = [
        (error as Error).message,
        `seed ${this.seed}`,
        JSON.stringify(this.server.habits),
      ];
      throw new Error(
        [...told, ...this.server.log.slice(-14), JSON.stringify(this.ours)].join("\n"),
        { cause: error },
      );
    }
  }

  get ours(): Json {
    return [...this.server.store.values()].find(({ id }) => id !== this.#others[0].id);
  }

  async create() {
    this.config = { name: "mine" };
    for (const field of FIELDS)
      if (this.dice.chance(50)) this.config[field] = this.values.of(field);
    await this.#expectRefusal(
      { ...this.config, name: "theirs" },
      "1: a create took another's name",
    );
    assert.equal(this.engine.instance, null, "1: another's object is in the state");
    [this.#managed, this.#isImported] = [new Set(), false];
    await this.#apply();
  }

  async edit() {
    const field = this.dice.pick(FIELDS);
    this.config[field] = this.values.of(field, this.config[field]);
    await this.#apply();
  }

  async remove() {
    const [field] = this.dice.shuffle(FIELDS).filter((name) => name in this.config);
    this.config = Object.fromEntries(
      Object.entries(this.config).filter(([name]) => name !== field),
    );
    await this.#apply();
  }

  async rename() {
    if (this.server.habits.key === "name") {
      await this.#expectRefusal(
        { ...this.config, name: "theirs" },
        "1: a rename took another's name",
      );
    }
    this.config.name = `mine-${this.values.texts.push(this.values.text())}`;
    await this.#apply();
  }

  async changeOutside() {
    const { ours, dice, values } = this;
    const unlisted = () => {
      for (const holder of [ours, ours.cors, ours.members?.[0]])
        if (holder) holder.legacy = values.text();
    };
    const paths = [...leavesOf(ours).keys()].filter((path) =>
      /^(title|note|cors.origin|labels.t\w+|options.host)$/.test(path),
    );
    const field = dice.pick(["relay", "title", "limit", "cors", "members", "api_key"]);
    const isConfigured = (path: string) => leavesOf(this.config).has(path);
    this.server.log.push("outside");
    const isUnlisted = dice.chance(30);
    if (isUnlisted) unlisted();
    else if (dice.chance(50) && paths.length > 0) {
      const path = dice.pick(paths);
      const [outer, inner] = path.split(".") as [string, string?];
      (inner ? ours[outer] : ours)[inner ?? outer] = values.text();
      if (isConfigured(path)) assert.notEqual(await this.#plan(), "none", `4: no drift in ${path}`);
    } else if (dice.chance(30) && this.config.labels && ours.labels && !this.#isImported) {
      ours.labels.late = values.text();
      this.#managed.add("labels.late");
      assert.notEqual(await this.#plan(), "none", "4: no drift in a later key");
    } else if (
      !(field in this.config) &&
      !ours[field] &&
      !this.#isManaged(field) &&
      this.#canKeep(field)
    ) {
      ours[field] = values.of(field);
    }
    await this.edit();
  }

  async import() {
    this.server.log.push("import");
    this.engine.import(this.ours[this.server.habits.key]);
    [this.#managed, this.#isImported] = [new Set(), true];
    await this.edit();
  }

  async outage() {
    const before = this.engine.instance;
    this.server.outage = this.dice.pick(["proxy", "error", "empty"] as const);
    await assert.rejects(this.#plan(), ProviderError, `1: ${this.server.outage} passed for a read`);
    this.server.outage = undefined;
    assert.equal(this.engine.instance, before);
  }

  async refusal() {
    await this.#expectRefusal(
      { ...this.config, title: `refused-${this.values.text()}` },
      "no refusal",
    );
  }

  async recreate() {
    await this.engine.destroy();
    assert.equal(this.ours, undefined, "3: destroy left the object");
    // What depends on it is deleted next, so the reads must agree by now.
    const { status } = await this.server.send({
      method: "GET",
      path: `/things/${this.config.name}`,
      secrets: [],
    } as never);
    assert.equal(status, 404, "3: destroy ended before the object was gone");
    await this.create();
  }

  /** A secret that no read shows cannot be kept by an update that replaces all. */
  #canKeep(field: string) {
    const { secret, style } = this.server.habits;
    return field !== "api_key" || secret !== "hides" || style !== "replaces";
  }

  #isManaged(path: string) {
    return [...this.#managed].some((one) => one === path || one.startsWith(`${path}.`));
  }

  async #plan() {
    this.server.rest();
    return (await this.engine.plan(toConfig(this.engine.attributes, this.config))).action;
  }

  async #expectRefusal(config: Json, problem: string) {
    this.server.rest();
    await this.engine.apply(toConfig(this.engine.attributes, config), { mayFail: true });
    assert.ok(
      this.engine.diagnostics.some(({ severity }) => severity === "error"),
      problem,
    );
    this.#checkMessages();
  }

  async #apply() {
    this.server.rest();
    this.server.log.push(`apply ${JSON.stringify(this.config)}`);
    const old = structuredClone(this.ours);
    const { action } = await this.engine.apply(toConfig(this.engine.attributes, this.config));
    const said = this.engine.diagnostics
      .map(({ summary, detail }) => `${summary}: ${detail}`)
      .join("\n");
    this.server.log.push(said);
    this.#checkMessages();
    if (action === "none") return;
    const [before, now, wanted] = [leavesOf(old), leavesOf(this.ours), leavesOf(this.config)];
    // A configured map, document or list is ours as a whole, and so is a variant that is given up.
    const isOwned = (path: string) => {
      const [field = "", key] = path.split(".");
      const isGone = !this.config[field] && this.#isManaged(field);
      if (field === "dest")
        return isGone || (this.config.dest && this.config.dest.kind !== old.dest.kind);
      if (field === "members")
        return isGone || (this.config.members && !wanted.has(`members.${key}.login`));
      return isGone || (["labels", "options"].includes(field) && field in this.config);
    };
    const removed = [...before.keys()].filter(
      (path) =>
        !wanted.has(path) && !DERIVED.test(path) && (this.#managed.has(path) || isOwned(path)),
    );
    for (const [path, value] of before) {
      if (
        wanted.has(path) ||
        removed.includes(path) ||
        DERIVED.test(path) ||
        this.config[path] === false
      )
        continue;
      const isAnnounced = /may erase a secret/.test(said) && /api_key|password/.test(path);
      if (!isAnnounced) assert.equal(now.get(path), value, `2: ${path} changed unplanned`);
    }
    assert.ok(![...now.values()].includes(MASK), "2: a mask was written");

    const wrong = [...wanted]
      .filter(([path, value]) => now.get(path) !== value)
      .map(([path]) => path);
    const left = removed.filter((path) => now.has(path));
    const isVisible = (path: string) =>
      this.#managed.has(path) && !/^dest.(url|bucket)|legacy$/.test(path);
    const untrue = [...wrong, ...left.filter(isVisible)];
    const isWarned = /stored something else|ignored a removal/.test(said);
    const isDiff = (await this.#plan()) !== "none";
    if (untrue.length > 0)
      assert.ok(isWarned && isDiff, `3: nothing says that ${untrue.join()} is not as planned`);
    if (wrong.length + left.length === 0)
      assert.ok(!isWarned && !isDiff, "3: a false warning or diff");
    const { ignoresNull, ignoresNote } = this.server.habits;
    const isExcused = (path: string) => ignoresNull || (ignoresNote && path === "note");
    assert.deepEqual(
      [...wrong, ...left].filter((path) => !isExcused(path)),
      [],
      "2: the update did not do all",
    );
    const falses = Object.keys(this.config).filter((field) => this.config[field] === false);
    const present = ["labels", "options"]
      .filter((field) => field in this.config)
      .map((field) => `${field}.`);
    this.#managed = new Set([...wanted.keys(), ...left.filter(isVisible), ...falses, ...present]);
    assert.equal(
      this.engine.applied.fingerprint,
      this.ours.fingerprint,
      "3: a stale computed value",
    );
  }

  #checkMessages() {
    const said = JSON.stringify(this.engine.diagnostics);
    assert.deepEqual(
      this.values.texts.filter((text) => said.includes(text)),
      [],
      "5: a value was printed",
    );
  }

  #checkAlways() {
    const all = [...this.server.store.values()];
    assert.deepEqual(
      all.filter((one) => one !== this.ours),
      this.#others,
      "1: another's object changed",
    );
    const { token } = this.engine.instance!.state;
    if (!this.#isImported)
      assert.equal(token, this.ours.token, "5: a secret that was shown once is lost");
  }
}
