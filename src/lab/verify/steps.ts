import { isDeepStrictEqual } from "node:util";
import { mapRecord } from "../../definition/records.js";
import {
  Expression,
  type HclBlock,
  hclFile,
  type HclObject,
} from "../../generator/samples/index.js";
import { isUndeletable } from "../sandbox/index.js";
import { concerns, describe, type Job, runJob } from "./batch.js";
import { differences } from "./differences.js";
import type { EngineDiagnostic } from "./engine.js";
import type { Instance } from "./instance.js";
import { unlistedKinds } from "./kinds.js";
import type { Step } from "./result.js";
import { equivalent, readable, reversedWhere } from "./rewrite.js";
import type { Run } from "./run.js";
import type { EngineOutcome, Workspace } from "./workspace.js";

type ValuesOf = (subject: Instance) => HclObject;

const MAX_DIFFERENCES = 10;
/** No other values would help against 401 and 429. */
const REFUSAL = /^The API refused the request: .*? returned (?!401|429)\d+\./s;

const created: ValuesOf = ({ values }) => values.created();

/** Takes every subject through the steps before destroy. One that fails a step leaves the run. */
export class Steps {
  /** The subjects whose configuration is now that of the update. */
  readonly #updated = new Set<Instance>();
  readonly #current: ValuesOf = (one) =>
    this.#updated.has(one) ? one.values.updated() : one.values.created();

  constructor(private readonly run: Run) {}

  async all(): Promise<void> {
    await this.#create();
    await this.#expectEmptyPlan("plan", this.#subjects(), created);
    await this.#respell();
    await this.#update();
    await this.#import();
  }

  #subjects(): Instance[] {
    return this.run.instances.filter(({ role, hasFailed }) => role === "subject" && !hasFailed);
  }

  async #create(): Promise<void> {
    const job = this.#job("create", this.#subjects(), created);
    const blame: Job["blame"] = (instance, errors) => {
      const refusal = this.#refusal(errors);
      // A second try replaces what the first one left.
      const wouldPileUp = (): boolean =>
        isUndeletable(instance.chosen.resource) && this.run.workspace.state().has(instance.address);
      if (refusal === undefined || wouldPileUp() || !instance.values.easeCreate(refusal)) {
        job.blame(instance, errors);
      }
    };
    const finish: Job["finish"] = (members) => {
      for (const member of members) member.steps.create = { status: "passed" };
    };
    const observe: Job["observe"] = (outcome) => {
      job.observe?.(outcome);
      this.run.noteLostCreates(outcome.errors);
    };
    const args = (): string[] => ["apply", "-refresh=false"];
    await runJob({ ...job, args, blame, finish, observe }, this.#subjects());
  }

  async #respell(): Promise<void> {
    const respelt: ValuesOf = ({ values }) => equivalent(values.attributes, values.created());
    const members = this.#having("respell", "It has no ordered set and no rule.", (one) => {
      return !isDeepStrictEqual(respelt(one), created(one));
    });
    await this.#expectEmptyPlan("respell", members, respelt);
  }

  async #update(): Promise<void> {
    const isChanged = ({ values }: Instance): boolean =>
      !isDeepStrictEqual(values.updated(), values.created());
    const members = this.#having("update", "Nothing of it changes in place.", (one) => {
      return isChanged(one) || one.components.some((child) => !child.hasFailed && isChanged(child));
    });
    for (const member of members) this.#updated.add(member);
    const job = this.#job("update", members, this.#current);
    const actions = new Map<string, string>();
    await runJob(
      {
        ...job,
        args: (isRepeat) => ["apply", `-refresh=${String(!isRepeat)}`],
        observe(outcome) {
          job.observe?.(outcome);
          for (const [address, action] of outcome.actions) actions.set(address, action);
        },
        blame: (instance, errors) => {
          const isEased = this.#refusal(errors) !== undefined && instance.values.easeUpdate();
          if (!isEased || !isChanged(instance)) job.blame(instance, errors);
        },
      },
      members,
    );
    for (const member of members.filter(({ hasFailed }) => !hasFailed)) {
      const problem = this.#updateProblem(member, actions.get(member.address));
      if (problem !== undefined && !this.run.stop.aborted) this.run.fail(member, "update", problem);
    }
    await this.#expectEmptyPlan("update", members, this.#current);
  }

  #updateProblem({ values, components }: Instance, action: string | undefined): string | undefined {
    if (action === "replace") return "A change that should be made in place replaced the object.";
    const onlyMoved = isDeepStrictEqual(
      reversedWhere("movable", values.attributes, values.updated()),
      values.created(),
    );
    const isMissed = action === undefined && !onlyMoved && components.length === 0;
    return isMissed ? "The configuration changed, but no update was planned." : undefined;
  }

  /** Into a state that has only the parents, with the configuration that made the objects. */
  async #import(): Promise<void> {
    const members = this.#subjects();
    const state = this.run.workspace.state();
    const workspace = this.run.workspace.fork("import", (address) => address.endsWith(".parent"));
    const blocksOf = (one: Instance, present: ReadonlySet<Instance>): HclBlock[] => {
      const id = one.importId(state.get(one.address) ?? {}) ?? "";
      const unlisted = unlistedKinds(one.chosen.resource);
      const values = mapRecord(
        readable(one.values.attributes, this.#current(one)),
        (value, name) => (unlisted.includes(name) ? undefined : value),
      );
      const attributes = { to: new Expression(one.address), id };
      return [one.block(values, present), { type: "import", attributes }];
    };
    const job = this.#job("import", members, this.#current, blocksOf);
    const finish: Job["finish"] = (some, outcome) =>
      this.#judge("import", workspace, some, outcome);
    await runJob({ ...job, workspace, finish }, members);
  }

  async #expectEmptyPlan(step: Step, members: Instance[], valuesOf: ValuesOf): Promise<void> {
    const finish: Job["finish"] = (some, outcome) =>
      this.#judge(step, this.run.workspace, some, outcome);
    await runJob({ ...this.#job(step, members, valuesOf), finish }, members);
  }

  async #judge(
    step: Step,
    workspace: Workspace,
    members: readonly Instance[],
    { actions }: EngineOutcome,
  ): Promise<void> {
    const actionOf = ({ address }: Instance): string | undefined =>
      actions.get(address) === "import" ? undefined : actions.get(address);
    const changes = members.some(actionOf) ? await workspace.plannedChanges(this.run.stop) : null;
    if (this.run.stop.aborted) return;
    for (const member of members) {
      const [action, change] = [actionOf(member), changes?.get(member.address)];
      const found = change ? differences(member.values.attributes, change) : [];
      const isExcused = step === "import" && found.some(({ unreadable }) => unreadable);
      const shown = found.filter((one) => !isExcused || !(one.unreadable || one.isReorder));
      const isExpected = action === "update" && found.length > 0 && shown.length === 0;
      // An activation follows its children, and each of them answers for itself.
      const follows = member.components.some(actionOf);
      if (action === undefined || isExpected || follows) {
        member.steps[step] = { status: "passed" };
        continue;
      }
      const lines = shown.slice(0, MAX_DIFFERENCES).map(({ text }) => `\n  ${text}`);
      const summary =
        action === "create"
          ? "The plan is not empty: a read does not find the object."
          : `The plan is not empty (${action}):${lines.join("")}`;
      this.run.fail(member, step, [summary, ...member.warnings].join("\n\n"));
    }
  }

  /** The subjects that pass the test. The step has nothing to do for the others. */
  #having(step: Step, message: string, test: (subject: Instance) => boolean): Instance[] {
    if (this.run.stop.aborted) return [];
    const members = new Set(this.#subjects().filter(test));
    for (const subject of this.#subjects()) {
      if (!members.has(subject)) subject.steps[step] = { status: "empty", message };
    }
    return [...members];
  }

  /** The server's words, if other values are worth a try. The mock takes all that the spec allows. */
  #refusal(errors: readonly EngineDiagnostic[]): string | undefined {
    const text = errors.map(describe).find((one) => REFUSAL.test(one));
    return this.run.isMock ? undefined : text?.replace(REFUSAL, "");
  }

  /** A plan, unless the caller says otherwise. */
  #job(
    step: Step,
    all: readonly Instance[],
    valuesOf: ValuesOf,
    blocksOf?: (subject: Instance, present: ReadonlySet<Instance>) => HclBlock[],
  ): Job {
    const { run } = this;
    const textOf = (one: Instance, present: ReadonlySet<Instance>): string => {
      if (one.role === "subject" && blocksOf) return hclFile(blocksOf(one, present));
      const values = one.role === "subject" ? valuesOf(one) : created(one);
      return hclFile([one.block(values, present, run.timeout)]);
    };
    return {
      workspace: run.workspace,
      signal: run.stop,
      args: () => ["plan"],
      config(members) {
        const components = members.flatMap((one) => one.components.filter((it) => !it.hasFailed));
        const present = new Set([...members, ...components].flatMap((one) => one.lineage()));
        for (const one of present) one.config = textOf(one, present);
        return new Map([...present].map(({ address, config }) => [address, config]));
      },
      blame(instance, errors) {
        run.fail(instance, step, [...new Set(errors.map(describe))].join("\n\n"));
      },
      pending: ({ hasFailed }) => !hasFailed,
      observe({ warnings, actions }) {
        if (step !== "create" && step !== "update") return;
        for (const one of all.filter(({ address }) => actions.has(address))) {
          const found = warnings.filter((warning) => concerns(warning, one)).map(describe);
          if (found.length > 0) one.warnings = found;
        }
      },
      onEvent: run.progress(step, all),
    };
  }
}
