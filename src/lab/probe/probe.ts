import { kindsOf, type Versions } from "../../definition/versioning.js";
import type { ApiClient } from "../../runtime/http/types.js";
import { ProviderError } from "../../runtime/base/errors.js";
import { type ObjectValue, valueAt, withValueAt } from "../../runtime/values/value.js";
import { parametersOf, Parents } from "../../runtime/versions/parents.js";
import { redact } from "../../runtime/wire/secrets.js";
import type { AuthorValues, Choice, Chosen, Interrupts, Leftover } from "../sandbox/index.js";
import { Bench } from "./bench.js";
import { type Findings, notebook } from "./findings.js";
import { probeTarget } from "./probe-target.js";
import { isRefusal, reasonOf } from "./refusals.js";
import type { Ledger } from "./scratch-objects.js";
import { asState } from "./settings.js";
import { kindTarget, ownAttributes, type Target } from "./targets.js";

export interface ProbeOptions extends Interrupts {
  readonly choice: Choice;
  readonly values: AuthorValues;
  /** Marks the names of this run's objects. */
  readonly suffix: string;
  readonly client: ApiClient;
  readonly onProgress?: (place: string) => void;
}

export interface ProbeResult extends Findings {
  /** The resources that were experimented on. */
  readonly probed: readonly string[];
  readonly writes: number;
  readonly leftovers: readonly Leftover[];
  /** What ended the run early, if anything did. */
  readonly failure?: unknown;
}

/** Experiments on the chosen resources, and deletes what it made whatever happens. */
export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const run = new Run(options);
  const { findings, ledger, probed } = run;
  let failure: unknown;
  try {
    for (const chosen of options.choice.chosen) if (chosen.wanted) await run.probe(chosen);
  } catch (error) {
    failure = error;
  }
  for (const object of [...ledger.objects].reverse()) await object.remove();
  for (const { name, reason } of options.choice.skipped) {
    notebook(findings, name).untried(`It was left alone: ${reason}.`);
  }
  const hide = (text: string): string => redact(text, [...ledger.secrets]);
  return {
    proposals: findings.proposals.map((one) => ({ ...one, evidence: one.evidence.map(hide) })),
    remarks: findings.remarks.map((one) => ({ ...one, text: hide(one.text) })),
    leftovers: ledger.leftovers.map((one) => ({ ...one, id: hide(one.id) })),
    probed,
    writes: ledger.writes,
    failure,
  };
}

class Run {
  readonly findings: Findings = { proposals: [], remarks: [] };
  readonly probed: string[] = [];
  readonly ledger: Ledger;
  /** One object of each resource that others lie in. It stays until the end. */
  readonly #parents = new Map<string, Promise<ObjectValue>>();
  readonly #benches = new Map<string, Bench>();

  constructor(private readonly options: ProbeOptions) {
    const { suffix, stop, abandon } = options;
    this.ledger = {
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

  async #experiment(target: Target): Promise<void> {
    const { suffix, onProgress } = this.options;
    const bench = new Bench(target, suffix, this.ledger);
    if (!bench.canRecreate && !target.kind) this.#benches.set(target.resource, bench);
    try {
      await probeTarget(bench, this.findings, (wire) => onProgress?.(`${target.resource}.${wire}`));
    } finally {
      // The one object that cannot be made again may yet be needed as a parent.
      if (bench.canRecreate) await bench.close();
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
      notebook(this.findings, resource, kind).untried(text);
    }
  }

  async #targetOf({ name, resource, given, links }: Chosen): Promise<Target> {
    const { attributes, operations, timeouts, versioning } = resource;
    let values = asState(attributes, given);
    for (const { attribute, parent, from } of links) {
      const held = valueAt(await this.#parent(parent), from.split(".")) ?? null;
      values = withValueAt(values, attribute.split("."), held);
    }
    const isInDraft = versioning?.role === "child";
    return {
      resource: name,
      attributes: ownAttributes(resource),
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
    const { choice, suffix } = this.options;
    const create = async (): Promise<ObjectValue> => {
      const chosen = choice.chosen.find((one) => one.name === name);
      if (!chosen) throw new ProviderError("No parent", `It needs a ${name} of its own.`);
      const bench =
        this.#benches.get(name) ??
        new Bench(await this.#targetOf(chosen), `${suffix}p`, this.ledger);
      return (await bench.subject()).object.state;
    };
    const parent = this.#parents.get(name) ?? create();
    this.#parents.set(name, parent);
    return parent;
  }

  /** A client for the draft that a new parent starts with. Nothing is ever activated. */
  async #inDraft(versions: Versions, parent: string): Promise<ApiClient> {
    const { client, stop } = this.options;
    const holder = parametersOf(versions, await this.#parent(parent));
    const { api } = new Parents(() => client).get(versions, holder);
    const [draft] = (await api.existingHistory({ signal: stop, report: () => undefined })).drafts;
    if (!draft) throw new ProviderError("No draft", `A new ${parent} has no draft to write to.`);
    return api.clientAt(draft.number)();
  }
}
