import assert from "node:assert/strict";
import type { ApiClient } from "../../../src/runtime/http/types.js";
import { HttpRemote } from "../../../src/runtime/remote/http-remote.js";
import type { Operations } from "../../../src/definition/operation.js";
import { manageResource } from "../../../src/runtime/lifecycle/managed-resource.js";
import { withPriorValues } from "../../../src/runtime/lifecycle/prior-values.js";
import type { ProviderDiagnostic } from "../../../src/runtime/base/errors.js";
import type { Instance, ManagedResource } from "../../../src/runtime/lifecycle/types.js";
import type { Attributes, ObjectType } from "../../../src/definition/attribute.js";
import { hasUnknown, type ObjectValue } from "../../../src/runtime/values/value.js";
import { actionOf, incompatible, invalidPlan, throughEngine } from "../engine-rules.js";

export function operationsFor(send: "all" | "changed"): Operations {
  const path = "/things/{id}";
  return {
    create: { method: "POST", path: "/things" },
    read: { method: "GET", path },
    update: { method: send === "all" ? "PUT" : "PATCH", path },
    delete: { method: "DELETE", path },
    send,
  };
}

/** Calls one resource as an engine does, and fails where an engine would blame the provider. */
export class SimulatedEngine {
  readonly root: ObjectType;
  instance: Instance | null = null;
  /** The state as the last apply gave it, before any refresh. */
  applied: ObjectValue = {};
  /** Of the last plan or apply. */
  diagnostics: ProviderDiagnostic[] = [];
  readonly #call = {
    signal: new AbortController().signal,
    report: (diagnostic: ProviderDiagnostic) => this.diagnostics.push(diagnostic),
  };
  #note: Uint8Array | undefined;
  readonly #notes = {
    read: async () => this.#note,
    write: async (_: unknown, note: Uint8Array) => void (this.#note = note),
    remove: async () => void (this.#note = undefined),
  };

  constructor(
    readonly attributes: Attributes,
    private readonly client: ApiClient,
    private readonly operations = operationsFor("all"),
    private readonly wrap = (resource: ManagedResource) => resource,
  ) {
    this.root = { kind: "object", attributes: this.#launch().schema.attributes };
  }

  accepts(config: ObjectValue) {
    const problems: ProviderDiagnostic[] = [];
    this.#launch().validate(config, { writeOnly: true }, { report: (one) => problems.push(one) });
    return problems.length === 0;
  }

  import(id: string) {
    this.instance = this.#launch().import(id, this.#call);
  }

  async plan(config: ObjectValue) {
    this.diagnostics = [];
    const provider = this.#launch();
    this.instance &&= this.#stored(await provider.read(this.instance, this.#call));
    const plan = await this.#plan(provider, this.instance, config);
    return plan.action === "replace"
      ? { ...(await this.#plan(provider, null, config)), action: plan.action }
      : plan;
  }

  /**
   * `atPlan` is what the first plan sees of the configuration. Under `ignore_changes` both plans
   * see `config`, and apply sees `atApply`.
   */
  async apply(config: ObjectValue, { atPlan = config, atApply = config, mayFail = false } = {}) {
    const first = await this.plan(atPlan);
    if (first.action === "none") return first;
    const provider = this.#launch();
    if (first.action === "replace") await provider.destroy(this.instance!, this.#call);
    const prior = first.action === "update" ? this.instance : null;
    const planned = await this.#plan(provider, prior, config);
    assert.deepEqual(incompatible(this.root, first.state, planned.state), [], "final plan");
    assert.notEqual(planned.action, "replace", "an update became a replacement");
    if (planned.action === "none") return first;

    const change = {
      prior: prior?.state ?? null,
      planned,
      config: throughEngine(this.root, atApply),
    };
    this.instance = this.#stored(await provider.apply(change, this.#call));
    const errors = this.diagnostics.filter(({ severity }) => severity === "error");
    if (mayFail && errors.length > 0) return first;
    assert.deepEqual(errors, []);
    this.applied = this.instance!.state;
    assert.deepEqual(incompatible(this.root, planned.state, this.instance!.state), [], "result");
    return first;
  }

  async destroy() {
    await this.#launch().destroy(this.instance!, this.#call);
    this.instance = null;
  }

  /** A new provider process. */
  #launch() {
    const remote = new HttpRemote(this.attributes, this.operations, () => this.client);
    return withPriorValues(
      this.wrap(manageResource({ attributes: this.attributes }, remote)),
      this.#notes,
    );
  }

  #stored(instance: Instance | null) {
    assert.ok(!hasUnknown(instance?.state), "an unknown in the state");
    return instance && { ...instance, state: throughEngine(this.root, instance.state) };
  }

  async #plan(provider: ManagedResource, instance: Instance | null, written: ObjectValue) {
    const [prior, config] = [instance?.state ?? null, throughEngine(this.root, written)];
    const plan = await provider.plan(instance, config, this.#call);
    const planned = throughEngine(this.root, plan.state);
    assert.deepEqual(invalidPlan(this.root.attributes, { prior, config, planned }), [], "plan");
    const action = actionOf(prior, planned, plan.requiresReplace);
    return { ...plan, prior, state: planned, action };
  }
}
