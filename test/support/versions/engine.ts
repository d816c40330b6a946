import assert from "node:assert/strict";
import { mapRecord } from "../../../src/definition/records.js";
import { ProviderError } from "../../../src/runtime/base/errors.js";
import { createService } from "../../../src/runtime/provider/provider-service.js";
import { UNKNOWN } from "../../../src/runtime/values/value.js";
import type { Json } from "../engine-output.js";
import { actionOf } from "../engine-rules.js";
import { toConfig } from "../guarantees/configs.js";
import type { Dice } from "../lifecycle/dice.js";
import type { SiteServer } from "./server.js";

/** By "type.label". A flat configuration's activation lists all the others. */
export type Blocks = Record<string, Json>;

/** The old half of a replacement has an address that ends so, until it is deleted. */
const DEPOSED = ".deposed";

const isActivation = (address: string) => address.endsWith("_activation.it");

/** Runs several resources as an engine does: one process to plan, and another to apply. */
export class GraphEngine {
  readonly state: Record<string, Json> = {};
  errors: string[] = [];
  warnings: string[] = [];
  /** How many of the activation's refresh and plan come before a removed child's refresh and plan. */
  lateness: readonly [refresh: number, plan: number] | undefined;
  /** Only these addresses are planned, as with `-target`. */
  targets: string[] | undefined;
  #serial = 0;
  dataDir = process.env.TF_DATA_DIR;
  endpoint = "http://127.0.0.1";
  readonly #tainted = new Set<string>();

  constructor(
    private readonly resources: Json,
    private readonly server: SiteServer,
    private readonly dice: Dice,
  ) {}

  async import(address: string, id: string) {
    this.state[address] = (await this.#launch()(address)).import(id, this.#call);
  }

  /** The action for each resource that has one. Undefined if the plan failed. */
  async plan(blocks: Blocks) {
    [this.errors, this.warnings] = [[], []];
    const open = this.#launch();
    const refreshed = { ...this.state };
    const actions: Record<string, string> = {};
    const refresh = async (address: string) => {
      const stored = refreshed[address];
      refreshed[address] = stored && (await (await open(address)).read(stored, this.#call));
      if (!refreshed[address]) delete refreshed[address];
    };
    const plan = async (address: string) => {
      const [resource, prior] = [await open(address), refreshed[address]];
      if (!blocks[address]) {
        if (prior) resource.planDestroy?.(prior);
        if (prior) actions[address] = "delete";
        return;
      }
      const revision = (one: string) => (actions[one] ? UNKNOWN : refreshed[one].state.revision);
      const config = this.#config(resource, blocks, address, revision);
      const isTainted = prior && this.#tainted.has(address);
      const plan = await resource.plan(isTainted ? null : (prior ?? null), config, this.#call);
      const action = actionOf(prior?.state ?? null, plan.state, plan.requiresReplace);
      if (action === "replace") await resource.plan(null, config, this.#call);
      if (action !== "none") actions[address] = isTainted ? "replace" : action;
    };
    const steps = (this.targets ?? Object.keys({ ...this.state, ...blocks })).flatMap((address) => {
      // Nothing orders the plans of removed resources before the activation's, so a late one is a fault.
      const isLate = () => this.server.faultRate > 0 && this.dice.chance(30);
      const late = blocks[address] ? [0, 0] : (this.lateness ?? (isLate() ? [2, 2] : [0, 0]));
      const turns = isActivation(address) ? [0.5, 1.5] : late;
      return [refresh, plan].map((step, at) => ({ turn: turns[at], run: () => step(address) }));
    });
    for (const { run } of steps.sort((one, other) => one.turn - other.turn))
      if (!(await this.#attempt(run))) return undefined;
    for (const address of Object.keys(this.state)) delete this.state[address];
    Object.assign(this.state, refreshed);
    return actions;
  }

  /** With `deletesLast`, removed and replaced children have `create_before_destroy`. */
  async apply(blocks: Blocks, deletesLast: boolean) {
    const actions = await this.plan(blocks);
    this.server.log.push(`  plan: ${JSON.stringify(actions)}`);
    return actions ? this.applySaved(blocks, actions, deletesLast) : false;
  }

  async applySaved(blocks: Blocks, actions: Record<string, string>, deletesLast: boolean) {
    const open = this.#launch();
    const addresses = this.dice.shuffle(Object.keys(actions).filter((one) => !isActivation(one)));
    const late = addresses.filter(
      (one) => actions[one] === "delete" && (deletesLast || one.endsWith(DEPOSED)),
    );
    const failed = new Set<string>();
    const run = async (address: string) => {
      const old = `${address}.${++this.#serial}${DEPOSED}`;
      if (deletesLast && actions[address] === "replace") {
        Object.assign(actions, { [address]: "create", [old]: "delete" });
        this.state[old] = this.state[address];
        delete this.state[address];
        late.push(old);
      }
      if (!(await this.#attempt(() => this.#change(open, blocks, address, actions[address]))))
        failed.add(address);
      if (this.state[old] && !this.state[address]) {
        this.state[address] = this.state[old];
        delete this.state[old];
      }
    };
    const early = addresses.filter((one) => !late.includes(one));
    const width = this.dice.pick([1, 2, 10]);
    for (let at = 0; at < early.length; at += width)
      await Promise.all(early.slice(at, at + width).map(run));
    for (const address of failed.size === 0 ? Object.keys(actions).filter(isActivation) : [])
      await run(address);
    for (const address of failed.size === 0 ? late : []) await run(address);
    return failed.size === 0;
  }

  async #change(open: Json, blocks: Blocks, address: string, action: string) {
    const resource = await open(address);
    if (action === "delete" || action === "replace") {
      await resource.destroy(this.state[address], this.#call);
      if (this.server.isKilled) return;
      delete this.state[address];
      this.#tainted.delete(address);
      if (action === "delete") return;
    }
    const prior = this.state[address] ?? null;
    const config = this.#config(resource, blocks, address, (one) => this.state[one].state.revision);
    const planned = await resource.plan(prior, config, this.#call);
    const errors: Json[] = [];
    const report = (one: Json) => one.severity === "error" && errors.push(one);
    const change = { prior: prior?.state ?? null, planned, config };
    const result = await resource.apply(change, { ...this.#call, report });
    if (this.server.isKilled) return;
    if (result) this.state[address] = result;
    if (result && !prior && errors.length > 0) this.#tainted.add(address);
    else if (!prior) this.#tainted.delete(address);
    for (const { summary, detail } of errors) {
      assert.notEqual(summary, "Internal provider error", detail);
      throw new ProviderError(summary, detail);
    }
  }

  #config(resource: Json, blocks: Blocks, address: string, revision: (one: string) => Json) {
    const config = toConfig(resource.schema.attributes, blocks[address]);
    if (!isActivation(address)) return config;
    const children = Object.keys(blocks).filter((one) => !isActivation(one));
    return { ...config, components: children.map(revision) };
  }

  async #attempt(work: () => Promise<void>) {
    try {
      if (!this.server.isKilled) await work();
      return !this.server.isKilled;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      this.errors.push(error.message);
      this.server.log.push(`  error: ${error.message.replace(/\s+/g, " ")}`);
      return false;
    }
  }

  readonly #call = {
    signal: new AbortController().signal,
    report: ({ summary, detail }: Json) => void this.warnings.push(`${summary}: ${detail}`),
  };

  #launch() {
    this.server.isKilled = false;
    process.env.TF_DATA_DIR = this.dataDir;
    // A provider that is killed here runs on, and must not touch its notes any more.
    const send = (request: Json) =>
      this.server.send(request).finally(() => {
        if (this.server.isKilled) process.env.TF_DATA_DIR = `${this.dataDir}/killed`;
      });
    const service = createService({
      name: "x",
      resources: mapRecord(this.resources, (one: Json) => async () => ({ default: one })),
      adaptClient: () => ({ globals: {}, send }),
    });
    service.configure({ endpoint: this.endpoint }, this.#call);
    return (address: string): Promise<Json> => service.resource(`x_${address.split(".")[0]}`);
  }
}
