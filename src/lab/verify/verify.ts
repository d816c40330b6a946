import { type ProviderDefinition, withSettingNames } from "../../definition/provider.js";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "../../release/build/build.js";
import { unpackExecutable } from "../../release/package/unpack.js";
import { withCustomRules } from "../custom-rules.js";
import type { InspectOptions } from "../../generator/inspect.js";
import { askConsent, checkEndpoint, chooseResources, readValues } from "../sandbox/index.js";
import { renderLeftovers, runSuffix, withInterrupts } from "../sandbox/index.js";
import type {
  ResourceSelection,
  ChooseOptions,
  Leftover,
  SandboxOptions,
} from "../sandbox/index.js";
import type { Reporter } from "../reporter.js";
import { count } from "../../generator/util/count.js";
import { Destroyer } from "./destroy.js";
import { findEngine } from "./engine.js";
import { readGenerated } from "./generated.js";
import { TestObject, type InstanceOptions, instancesOf } from "./instance.js";
import { type ResourceResult, STEPS, type VerifyResult } from "./result.js";
import { type OnProgress, type Run, startRun } from "./run.js";
import { runSteps } from "./steps/index.js";
import { findHooks } from "../../generator/hooks/find-hooks.js";
import { directClient, mockTarget, serverTarget } from "./target.js";
import { Workspace } from "./workspace.js";

export interface VerifyOptions extends InspectOptions, SandboxOptions {
  /** `generate` wrote this folder. */
  readonly dir: string;
  /** The default is a mock of the spec. */
  readonly endpoint?: string;
  readonly engine?: string;
  /** This zip from `package` is tested, in place of a new build. */
  readonly packaged?: string;
  /** The working folder is kept. */
  readonly keep?: boolean;
}

/** The suffix is the same in every run, so that a failure against the mock can be repeated. */
const MOCK_SUFFIX = "tmock";

/** The result is undefined if the author declines. It throws a `DiagnosticError` on bad input. */
export async function verify(
  options: VerifyOptions,
  reporter: Reporter,
): Promise<VerifyResult | undefined> {
  const { endpoint, yes } = options;
  const isMock = endpoint === undefined;
  if (!isMock) checkEndpoint(endpoint);
  const engine = findEngine(options.engine);
  reporter.progress("Reading the spec");
  const generated = await readGenerated(options.dir, options);
  reporter.report(generated.diagnostics);

  const { name } = generated;
  const suffix = isMock ? MOCK_SUFFIX : runSuffix();
  const values = readValues(options.values, generated.provider, suffix);
  const provider = withCustomRules(generated.provider);
  const naming = { provider: name, values, suffix };
  const selection = choose(provider, options, naming);
  const isIdle = selection.chosen.length === 0;
  if (!isMock && !isIdle && !(await askConsent(reporter, { endpoint, selection, yes }))) return;
  const instances = instancesOf(selection.chosen, naming);
  const amount = count(selection.chosen.filter(({ wanted }) => wanted).length, "resource");
  reporter.warn(
    `Verifying ${amount} under ${engine.version}, against ${endpoint ?? "the mock"}.\n`,
  );

  return withInterrupts(reporter, async (interrupts) => {
    const folder = mkdtempSync(join(tmpdir(), "openapi-to-provider-verify-"));
    const leftovers: Leftover[] = [];
    const target = isMock
      ? await mockTarget(generated, values.provider)
      : serverTarget(generated, endpoint, values.provider);
    try {
      const out = join(folder, "bin");
      const executable =
        options.packaged === undefined
          ? (await build({ dir: generated.dir, out })).executable
          : unpackExecutable(options.packaged, name, out);
      const settings = withSettingNames(provider, target.settings);
      const setup = { ...target, settings, engine, name, executable, abandon: interrupts.abandon };
      const workspace = new Workspace(join(folder, "run"), setup);
      const run = startRun(suffix, {
        ...interrupts,
        workspace,
        instances,
        isMock,
        provider: name,
        dataSources: provider.dataSources ?? {},
        client: directClient(target, interrupts.abandon),
        hasHooks: findHooks(generated.dir) !== undefined,
        onProgress: progressOn(reporter),
      });
      await test(run, leftovers);
      const resources = resultsOf(selection, instances);
      return { provider: name, resources, leftovers, interrupted: interrupts.stop.aborted };
    } finally {
      await target.close();
      reporter.warn(renderLeftovers(leftovers));
      if (options.keep) keep(folder, instances, reporter);
      else rmSync(folder, { recursive: true, force: true });
    }
  });
}

function choose(
  provider: ProviderDefinition,
  options: VerifyOptions,
  naming: InstanceOptions,
): ResourceSelection {
  const { only, singletons, undeletable } = options;
  const limits: Partial<ChooseOptions> =
    options.endpoint === undefined
      ? { singletons: true, undeletable: true, inventParents: true }
      : {
          singletons,
          undeletable,
          refuse: (candidate) =>
            new TestObject(candidate, "subject", 0, naming).isSurelyNew()
              ? undefined
              : "no unique key can be invented, so it could overwrite an object (--values)",
        };
  return chooseResources(provider, { ...limits, only, values: naming.values });
}

/** The test cleans up, and adds to `leftovers`, also when a step throws. */
async function test(run: Run, leftovers: Leftover[]): Promise<void> {
  try {
    await runSteps(run);
  } finally {
    const destroyer = new Destroyer(run);
    await destroyer.all().finally(() => {
      if (!run.isMock) leftovers.push(...destroyer.leftovers());
    });
  }
}

/** This function prints a line for each step, and at a terminal a count within it. */
function progressOn(reporter: Reporter): OnProgress {
  let current = "";
  return (step, done, total) => {
    const label = `[${STEPS.indexOf(step) + 1}/${STEPS.length}] ${step}`;
    if (step !== current) reporter.warn(`${label}: ${count(total, "resource")}\n`);
    current = step;
    reporter.progress(`  ${done} of ${total}`);
  };
}

function keep(folder: string, instances: readonly TestObject[], reporter: Reporter): void {
  const configs = join(folder, "configurations");
  mkdirSync(configs);
  for (const { address, config } of instances) {
    writeFileSync(join(configs, `${address}.tf`), config);
  }
  reporter.warn(`The last configuration of each object is in ${configs}\n`);
}

function resultsOf(
  { skipped }: ResourceSelection,
  instances: readonly TestObject[],
): ResourceResult[] {
  const tested = instances
    .filter(({ role }) => role === "subject")
    .map(({ chosen: { name }, steps, gaps, notes }) => ({ name, steps, gaps, notes }));
  const untouched = { steps: {}, gaps: [], notes: [] };
  const others = skipped.map(({ name, reason }) => ({ name, ...untouched, skipped: reason }));
  return [...tested, ...others].sort((left, right) => (left.name < right.name ? -1 : 1));
}
