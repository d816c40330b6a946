import { kindsOf, type Versions } from "../../definition/versioning.js";
import { type ApiClient, parametersOf, Parents, ProviderError, redact } from "../../runtime/api.js";
import { type ObjectValue, valueAt, withValueAt } from "../../runtime/values/index.js";
import type {
  AuthorValues,
  ResourceSelection,
  Chosen,
  Interrupts,
  Leftover,
} from "../sandbox/index.js";
import { storedAttributes } from "../sandbox/stored-attributes.js";
import { TrialRunner } from "./trial-runner.js";
import { type Findings, recorderFor } from "./findings.js";
import { probeTarget } from "./probe-target.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";
import type { ScratchRegistry } from "./scratch-objects.js";
import { asState } from "./trial-input.js";
import { kindTarget, type ProbeTarget } from "./targets.js";

export interface ProbeOptions extends Interrupts {
  readonly selection: ResourceSelection;
  readonly values: AuthorValues;
  /** It marks the names of this run's objects. */
  readonly suffix: string;
  readonly client: ApiClient;
  readonly onProgress?: (place: string) => void;
}

export interface ProbeResult extends Findings {
  /** The resources that were experimented on. */
  readonly probed: readonly string[];
  readonly writes: number;
  readonly leftovers: readonly Leftover[];
  /** This is what ended the run early, if anything did. */
  readonly failure?: unknown;
}

/** It experiments on the chosen resources, and deletes what it made whatever happens. */
export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const run = new ProbeRun(options);
  const { findings, registry, probed } = run;
  let failure: unknown;
  try {
    for (const chosen of options.selection.chosen) if (chosen.wanted) await run.probe(chosen);
  } catch (error) {
    failure = error;
  }
  for (const object of [...registry.objects].reverse()) await object.remove();
  for (const { name, reason } of options.selection.skipped) {
    recorderFor(findings, name).untried(`It was left alone: ${reason}.`);
  }
  const hide = (text: string): string => redact(text, [...registry.secrets]);
  return {
    proposals: findings.proposals.map((one) => ({ ...one, evidence: one.evidence.map(hide) })),
    remarks: findings.remarks.map((one) => ({ ...one, text: hide(one.text) })),
    leftovers: registry.leftovers.map((one) => ({ ...one, id: hide(one.id) })),
    probed,
    writes: registry.writes,
    failure,
  };
}

class ProbeRun {
  readonly findings: Findings = { proposals: [], remarks: [] };
  readonly probed: string[] = [];
  readonly registry: ScratchRegistry;
  /** One object of each resource that others lie in. It stays until the end. */
  readonly #parents = new Map<string, Promise<ObjectValue>>();
  readonly #runners = new Map<string, TrialRunner>();

  constructor(private readonly options: ProbeOptions) {
    const { suffix, stop, abandon } = options;
    this.registry = {
      suffix,
      stop,
      abandon,
      objects: new Set(),
      leftovers: [],
      secrets: new Set(),
      writes: 0,
    };
  }

  async probe(chosen: Chosen): Promise<void> {
    const { name, resource } = chosen;
    const kinds = Object.entries(kindsOf(resource.versioning));
    await this.#unlessRefused(name, undefined, async () => {
      const target = await this.#targetOf(chosen);
      await this.#experiment(target);
      this.probed.push(name);
      if (!resource.versioning || kinds.length === 0) return;
      const client = await this.#inDraft(resource.versioning.versions, name);
      for (const kind of kinds) {
        const child = kindTarget(target, resource, kind, client);
        await this.#unlessRefused(name, kind[0], async () => {
          if (child) await this.#experiment(child);
        });
      }
    });
  }

  async #experiment(target: ProbeTarget): Promise<void> {
    const { suffix, onProgress } = this.options;
    const runner = new TrialRunner(target, suffix, this.registry);
    if (!runner.canRecreate && !target.kind) this.#runners.set(target.resource, runner);
    try {
      await probeTarget(runner, this.findings, (wire) =>
        onProgress?.(`${target.resource}.${wire}`),
      );
    } finally {
      // The one object that cannot be made again may yet be needed as a parent.
      if (runner.canRecreate) await runner.close();
    }
  }

  async #unlessRefused(
    resource: string,
    kind: string | undefined,
    work: () => Promise<void>,
  ): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const text = `There was no object to try it on. --values can help. ${reasonOf(error)}`;
      recorderFor(this.findings, resource, kind).untried(text);
    }
  }

  async #targetOf({ name, resource, given, links }: Chosen): Promise<ProbeTarget> {
    const { attributes, operations, timeouts, versioning } = resource;
    let values = asState(attributes, given);
    for (const { attribute, parent, from } of links) {
      const held = valueAt(await this.#parent(parent), from.split(".")) ?? null;
      values = withValueAt(values, attribute.split("."), held);
    }
    const isInDraft = versioning?.role === "child";
    return {
      resource: name,
      attributes: storedAttributes(resource),
      operations,
      timeouts,
      client: isInDraft
        ? await this.#inDraft(versioning.versions, versioning.parent)
        : this.options.client,
      given: values,
      updates: asState(attributes, this.options.values.updates.get(name) ?? {}),
      linked: links.map(({ attribute }) => attribute),
      isInDraft,
    };
  }

  #parent(name: string): Promise<ObjectValue> {
    const { selection, suffix } = this.options;
    const create = async (): Promise<ObjectValue> => {
      const chosen = selection.chosen.find((one) => one.name === name);
      if (!chosen) throw new ProviderError("No parent", `It needs a ${name} of its own.`);
      const runner =
        this.#runners.get(name) ??
        new TrialRunner(await this.#targetOf(chosen), `${suffix}p`, this.registry);
      return (await runner.subject()).object.state;
    };
    const parent = this.#parents.get(name) ?? create();
    this.#parents.set(name, parent);
    return parent;
  }

  /** The client writes to the draft that a new parent starts with. Nothing is ever activated. */
  async #inDraft(versions: Versions, parent: string): Promise<ApiClient> {
    const { client, stop } = this.options;
    const holder = parametersOf(versions, await this.#parent(parent));
    const { api } = new Parents(() => client).get(versions, holder);
    const [draft] = (await api.existingHistory({ signal: stop, report: () => undefined })).drafts;
    if (!draft) throw new ProviderError("No draft", `A new ${parent} has no draft to write to.`);
    return api.clientAt(draft.number)();
  }
}
