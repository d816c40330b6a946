import { sourceOf } from "../../definition/operation.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { kindsOf, type Versions } from "../../definition/versioning.js";
import { someOf } from "../../generator/diagnostics/wording.js";
import type { InspectOptions } from "../../generator/inspect.js";
import { count } from "../../generator/util/count.js";
import { type ApiClient, parametersOf, Parents, ProviderError, redact } from "../../runtime/api.js";
import { type ObjectValue, valueAt, withValueAt } from "../../runtime/values/index.js";
import type { Reporter } from "../reporter.js";
import type {
  AuthorValues,
  Chosen,
  Interrupts,
  Leftover,
  ResourceSelection,
} from "../sandbox/index.js";
import { storedAttributes } from "../sandbox/kinds.js";
import { quietCall } from "../sandbox/object-calls.js";
import { isRefusal, reasonOf } from "../sandbox/refusals.js";
import { scratchRegistry } from "../sandbox/scratch-objects.js";
import { asState } from "../sandbox/values.js";
import { Budget, WRITES_PER_RESOURCE } from "./budget.js";
import { demote, type Findings, FindingsRecorder } from "./findings.js";
import { Model } from "./model.js";
import { flow, type ProbeProgress } from "./overlay-text.js";
import { probeTarget } from "./probe-target.js";
import { showsDrift } from "./proof.js";
import { kindTarget, type ProbeTarget } from "./targets.js";
import { type RunContext, TrialRunner } from "./trial-runner.js";
import { withdrawDeprecatedTwins } from "./twins.js";

export interface ProbeOptions extends Interrupts {
  readonly input: InspectOptions;
  readonly provider: ProviderDefinition;
  readonly selection: ResourceSelection;
  /** Their `suffix` is the mark of this run's names. */
  readonly values: AuthorValues;
  readonly client: ApiClient;
  readonly maxWrites: number | undefined;
  /** An earlier run, or the trial of the token, found this. */
  readonly earlier: ProbeProgress & Findings;
  readonly reporter: Reporter;
}

export interface ProbeResult extends Findings {
  /** These resources were experimented on. */
  readonly probed: readonly string[];
  readonly writes: number;
  readonly leftovers: readonly Leftover[];
  /** This field is set if the budget, an interruption or a failure left something untried. */
  readonly unfinished?: ProbeProgress | undefined;
  /** A run that ended early has the cause here. */
  readonly failure?: unknown;
}

/** The least share pays for an object, a few trials and the delete. */
const MIN_SHARE = 0.1;

/** The probe experiments on the chosen resources, and deletes what it made whatever happens. */
export async function probe(options: ProbeOptions): Promise<ProbeResult> {
  const run = new ProbeRun(options);
  const { findings, probed, finished } = run;
  const { registry, budget } = run.context;
  let failure: unknown;
  await run.all().catch((error: unknown) => (failure = error));
  for (const object of [...registry.objects].reverse()) await object.remove();
  await run.prove().catch((error: unknown) => {
    failure ??= error;
    const safe = findings.proposals.filter(({ witness }) => !witness);
    findings.proposals.splice(0, Infinity, ...safe);
  });
  for (const { name, reason } of options.selection.skipped) {
    new FindingsRecorder(findings, name).untried(`It was left alone: ${reason}.`);
  }
  const hide = (text: string): string => redact(text, [...registry.secrets]);
  const isWhole = options.selection.chosen.every(
    ({ name, wanted }) => !wanted || finished.has(name),
  );
  const fields = [...run.settled].flatMap(([name, wires]) =>
    finished.has(name) ? [] : [[name, Array.from(wires)] as const],
  );
  return {
    proposals: findings.proposals.map((one) => ({ ...one, evidence: one.evidence.map(hide) })),
    remarks: findings.remarks.map((one) => ({ ...one, text: hide(one.text) })),
    leftovers: registry.leftovers.map((one) => ({ ...one, id: hide(one.id) })),
    probed,
    writes: budget.spent,
    unfinished: isWhole
      ? undefined
      : { finished: [...finished], fields: Object.fromEntries(fields) },
    failure,
  };
}

class ProbeRun {
  readonly findings: Findings;
  readonly probed: string[];
  readonly finished: Set<string>;
  readonly settled: Map<string, Set<string>>;
  readonly context: RunContext;
  readonly #wanted: readonly Chosen[];
  readonly #model: Model;
  readonly #client: ApiClient;
  readonly #shared = new Set<string>();
  /** There is one object of each resource that others lie in. It stays until the end. */
  readonly #parents = new Map<string, Promise<ObjectValue>>();
  readonly #runners = new Map<string, TrialRunner>();
  /** This many resources and kinds of children still need a share of the budget. */
  #remaining: number;

  constructor(private readonly options: ProbeOptions) {
    const { earlier, values, selection, maxWrites, reporter } = options;
    const isSettled = (resource: string, field = ""): boolean =>
      earlier.finished.includes(resource) || (own(earlier.fields, resource) ?? []).includes(field);
    this.findings = {
      proposals: [...earlier.proposals],
      remarks: earlier.remarks.filter(({ resource, field }) => isSettled(resource, field)),
    };
    this.finished = new Set(earlier.finished);
    this.probed = [...earlier.finished];
    this.settled = new Map(
      Object.entries(earlier.fields).map(([name, all]) => [name, new Set(all)]),
    );
    // Small resources come first, and leave what they do not need to the large ones.
    this.#wanted = selection.chosen
      .filter(({ name, wanted }) => wanted && !this.finished.has(name))
      .toSorted((left, right) => sizeOf(left.resource) - sizeOf(right.resource));
    this.#remaining = this.#wanted.reduce((sum, { resource }) => sum + sharesOf(resource), 0);
    const registry = scratchRegistry(values.suffix.slice(0, -3), options);
    const limit = maxWrites ?? WRITES_PER_RESOURCE * this.#remaining;
    const budget = new Budget(limit, () => registry.objects.size);
    let serial = 0;
    this.context = {
      mark: values.suffix,
      registry,
      budget,
      nextSerial: () => ++serial,
      onWrite: (label) => {
        reporter.progress(`Trying ${label}: ${budget.spent} of at most ${count(limit, "write")}`);
      },
    };
    this.#client = budget.counting(options.client);
    this.#model = new Model(options.input, this.findings, options.provider.resources);
  }

  async all(): Promise<void> {
    const { budget } = this.context;
    for (const [at, chosen] of this.#wanted.entries()) {
      const [before, after] = [budget.spent, this.#remaining - sharesOf(chosen.resource)];
      await this.#probe(chosen);
      this.#remaining = after;
      const writes = count(budget.spent - before, "write");
      this.options.reporter.warn(`[${at + 1}/${this.#wanted.length}] ${chosen.name}: ${writes}\n`);
    }
  }

  /** What could hide drift stays only if a plan with it shows a change that the server made. */
  async prove(): Promise<void> {
    for (const name of new Set(this.findings.proposals.flatMap((one) => one.resource ?? []))) {
      if (!own(this.options.provider.resources, name)) continue;
      const resource = await this.#model.resource(name);
      withdrawDeprecatedTwins(this.findings, name, resource.attributes);
      for (const proposal of this.findings.proposals.filter((one) => one.resource === name)) {
        const { field, key, value, witness } = proposal;
        const kind = Object.keys(kindsOf(resource.versioning)).find((one) =>
          field?.startsWith(`${one}.`),
        );
        if (!witness || (await showsDrift(storedAttributes(resource, kind), witness))) continue;
        const reason = `With ${key}: ${flow(value)}, a plan did not show a real change.`;
        demote(this.findings, proposal, "unexplained", reason);
      }
    }
  }

  async #probe(chosen: Chosen): Promise<void> {
    const { name, resource } = chosen;
    let isWhole = await this.#experiment(name, undefined, () => this.#targetOf(chosen));
    const { versioning } = resource;
    const kinds = this.probed.includes(name) ? Object.entries(kindsOf(versioning)) : [];
    for (const kind of kinds) {
      const childOf = async (): Promise<ProbeTarget | undefined> =>
        versioning &&
        kindTarget(
          await this.#targetOf(chosen),
          resource,
          kind,
          await this.#inDraft(versioning.versions, name),
        );
      isWhole = (await this.#experiment(name, kind[0], childOf)) && isWhole;
    }
    if (isWhole) this.finished.add(name);
  }

  /** The result says whether nothing is left that more writes could show. */
  async #experiment(
    name: string,
    kind: string | undefined,
    targetOf: () => Promise<ProbeTarget | undefined>,
  ): Promise<boolean> {
    const { budget } = this.context;
    const notes = new FindingsRecorder(this.findings, name, kind);
    const fields = this.settled.get(name) ?? new Set();
    this.settled.set(name, fields);
    budget.divide(this.#remaining--, MIN_SHARE * WRITES_PER_RESOURCE);
    if (!budget.allows(1 / 3)) {
      notes.untried("The budget was spent. --resume goes on.");
      return false;
    }
    let runner: TrialRunner | undefined;
    try {
      const target = await targetOf();
      if (!target) return true;
      runner = this.#runners.get(target.label) ?? this.#runnerFor(target, targetOf);
      await runner.subject();
      if (!this.probed.includes(name)) this.probed.push(name);
      const rest = await probeTarget(runner, this.findings, { fields, shared: this.#shared });
      const wires = rest.map(({ wire }) => wire);
      if (rest.length > 0)
        notes.untried(`The budget ended before ${someOf(wires)}. --resume goes on.`);
      return rest.length === 0;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      notes.untried(`There was no object to try it on. --values can help. ${reasonOf(error)}`);
      return false;
    } finally {
      if (runner?.canRecreate && !this.options.stop.aborted) await runner.close();
    }
  }

  /** The one object that cannot be made again serves both the experiments and the children. */
  #runnerFor(target: ProbeTarget, targetOf: () => Promise<ProbeTarget | undefined>): TrialRunner {
    const notes = new FindingsRecorder(this.findings, target.resource);
    const retarget = async (): Promise<ProbeTarget> => (await targetOf()) ?? target;
    const runner = new TrialRunner(target, this.context, notes, retarget);
    if (!runner.canRecreate) this.#runners.set(target.label, runner);
    return runner;
  }

  async #targetOf({ name, given, links }: Chosen): Promise<ProbeTarget> {
    const resource = await this.#model.resource(name);
    const { attributes, operations, timeouts, versioning } = resource;
    let values = asState(attributes, given);
    for (const { attribute, parent, from } of links) {
      const held = valueAt(await this.#parent(parent), from) ?? null;
      values = withValueAt(values, attribute, held);
    }
    const isInDraft = versioning?.role === "child";
    return {
      resource: name,
      label: name,
      attributes: storedAttributes(resource),
      operations,
      list: listOf(this.options.provider, resource),
      timeouts,
      client: isInDraft
        ? await this.#inDraft(versioning.versions, versioning.parent)
        : this.#client,
      given: values,
      updates: asState(attributes, this.options.values.updates.get(name) ?? {}),
      linked: links.map(({ attribute }) => attribute),
      isInDraft,
    };
  }

  #parent(name: string): Promise<ObjectValue> {
    const create = async (): Promise<ObjectValue> => {
      const chosen = this.options.selection.chosen.find((one) => one.name === name);
      if (!chosen) throw new ProviderError("No parent", `It needs a ${name} of its own.`);
      const targetOf = (): Promise<ProbeTarget> => this.#targetOf(chosen);
      const runner = this.#runners.get(name) ?? this.#runnerFor(await targetOf(), targetOf);
      return (await runner.subject()).object.state;
    };
    const parent = this.#parents.get(name) ?? create();
    this.#parents.set(name, parent);
    return parent;
  }

  /** The client writes to the draft that a new parent starts with. Nothing is ever activated. */
  async #inDraft(versions: Versions, parent: string): Promise<ApiClient> {
    const holder = parametersOf(versions, await this.#parent(parent));
    const { api } = new Parents(() => this.#client).get(versions, holder);
    const [draft] = (await api.existingHistory(quietCall(this.options.stop))).drafts;
    if (!draft) throw new ProviderError("No draft", `A new ${parent} has no draft to write to.`);
    return api.clientAt(draft.number)();
  }
}

function sizeOf({ attributes }: ResourceDefinition): number {
  return JSON.stringify(attributes).length;
}

function sharesOf({ versioning }: ResourceDefinition): number {
  return 1 + Object.keys(kindsOf(versioning)).length;
}

/** The list is of the collection that the create adds to, and is addressed as the create is. */
function listOf(
  { dataSources = {} }: ProviderDefinition,
  { operations: { create } }: ResourceDefinition,
): ProbeTarget["list"] {
  const wanted = create && sourceOf(create).replace(/^\w+/, "GET");
  const lists = Object.values(dataSources).flatMap((one) => ("list" in one ? [one.list] : []));
  const list = lists.find((one) => sourceOf(one) === wanted);
  return list && create && { ...list, path: create.path, query: {}, headers: create.headers };
}
