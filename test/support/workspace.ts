import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { parseJson, readChanges, readOutcome } from "./engine-output.js";
import type { Change, Json, Outcome } from "./engine-output.js";
import type { Engine } from "./engines.js";
import { scratchDir } from "./paths.js";
import { start } from "./programs.js";
import type { Provider } from "./providers.js";

export interface Plan extends Outcome {
  changes: Record<string, Change>;
  /** The plan as a user reads it. It costs one more run of the engine. */
  text(): Promise<string>;
}

/** The provider block. `endpoint` is required, so that no test calls a spec's own server. */
export type Settings = { endpoint: string } & Record<string, unknown>;

/** A folder with a configuration and its state, under one engine and one provider. */
export class Workspace {
  readonly dir = scratchDir("workspace");
  /** The engine's whole environment. */
  readonly env: Record<string, string>;
  #plans = 0;

  constructor(
    readonly engine: Engine,
    readonly provider: Provider,
    settings: Settings,
  ) {
    const source = `example.test/test/${provider.name}`;
    this.use(provider);
    const required = { terraform: { required_providers: { [provider.name]: { source } } } };
    this.write(JSON.stringify(required), "required.tf.json");
    this.configure(settings);
    this.env = {
      PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
      HOME: this.dir,
      TF_CLI_CONFIG_FILE: join(this.dir, "cli.tfrc"),
      TF_IN_AUTOMATION: "1",
      TF_INPUT: "0",
      CHECKPOINT_DISABLE: "1",
      GOGC: process.env.GOGC ?? "100",
      [`${provider.name}_RETRY_DELAY`.toUpperCase().replaceAll("-", "_")]: "2ms",
    };
  }

  /** Puts another executable in the provider's place. */
  use({ name, executable }: Provider) {
    const override = `"example.test/test/${name}" = ${JSON.stringify(dirname(executable))}`;
    this.write(`provider_installation {\n dev_overrides {\n ${override}\n }\n}\n`, "cli.tfrc");
  }

  /** Replaces the provider block. */
  configure(settings: Settings) {
    const block = { provider: { [this.provider.name]: settings } };
    this.write(JSON.stringify(block), "provider.tf.json");
  }

  write(content: string, file = "main.tf") {
    writeFileSync(join(this.dir, file), content);
    return this;
  }

  read(file: string) {
    return readFileSync(join(this.dir, file), "utf8");
  }

  /** Starts the engine as the leader of a process group, which is what Ctrl-C signals. */
  spawn(...args: string[]) {
    return start(this.engine.program, args, { cwd: this.dir, env: this.env, detached: true });
  }

  /** Runs any command, and does not judge its exit status. */
  run(...args: string[]) {
    return start(this.engine.program, args, { cwd: this.dir, env: this.env }).finished;
  }

  /** Applies the configuration, after replacing it with `hcl` if that is given. */
  async apply(hcl?: string, ...flags: string[]) {
    return succeeded(await this.#json(hcl, "apply", "-auto-approve", ...flags));
  }

  async failingApply(hcl?: string, ...flags: string[]) {
    return failed(await this.#json(hcl, "apply", "-auto-approve", ...flags));
  }

  async destroy() {
    return succeeded(await this.#json(undefined, "destroy", "-auto-approve"));
  }

  async plan(hcl?: string, ...flags: string[]): Promise<Plan> {
    const { outcome, show } = await this.#savePlan(hcl, flags);
    const changes = readChanges(await show("-json"));
    return { ...outcome, changes, text: () => show("-no-color") };
  }

  async failingPlan(hcl?: string, ...flags: string[]) {
    return failed(await this.#json(hcl, "plan", ...flags));
  }

  async expectEmptyPlan(hcl?: string, ...flags: string[]) {
    const { outcome, show } = await this.#savePlan(hcl, flags);
    if (Object.keys(outcome.actions).length > 0) {
      assert.fail(`The plan is not empty:\n${await show("-no-color")}`);
    }
    return outcome;
  }

  /** The `import` command, for a resource that the configuration has. */
  async import(address: string, id: string) {
    await this.#text("import", "-no-color", address, id);
  }

  /** Writes import blocks for ids by address, and plans with `-generate-config-out`. */
  async generateConfig(ids: Record<string, string>) {
    const blocks = Object.entries(ids).map(
      ([address, id]) => `import {\n to = ${address}\n id = ${JSON.stringify(id)}\n}\n`,
    );
    this.write(blocks.join(""), "imports.tf");
    const plan = await this.#json(undefined, "plan", "-generate-config-out=generated.tf");
    return { ...succeeded(plan), config: this.read("generated.tf") };
  }

  /** The state file's attributes, by address. */
  state(): Record<string, Json> {
    if (!existsSync(join(this.dir, "terraform.tfstate"))) return {};
    const resources: Json[] = parseJson(this.read("terraform.tfstate")).resources;
    return Object.fromEntries(
      resources.flatMap(({ mode, type, name, instances }) =>
        instances.map(({ index_key: key, attributes }: Json) => {
          const index = key === undefined ? "" : `[${JSON.stringify(key)}]`;
          return [`${mode === "data" ? "data." : ""}${type}.${name}${index}`, attributes];
        }),
      ),
    );
  }

  /** Drops the state and leaves the remote objects, ready for an import. */
  forget() {
    rmSync(join(this.dir, "terraform.tfstate"));
  }

  async #savePlan(hcl: string | undefined, flags: string[]) {
    const file = `${++this.#plans}.tfplan`;
    const outcome = succeeded(await this.#json(hcl, "plan", `-out=${file}`, ...flags));
    return { outcome, show: (format: string) => this.#text("show", format, file) };
  }

  async #json(hcl: string | undefined, command: string, ...flags: string[]) {
    if (hcl !== undefined) this.write(hcl);
    return readOutcome(await this.run(command, "-json", ...flags));
  }

  async #text(...args: string[]) {
    const { status, stdout, output } = await this.run(...args);
    assert.ok(status === 0, output);
    return stdout;
  }
}

function succeeded(outcome: Outcome) {
  assert.ok(outcome.status === 0, outcome.errors.join("\n\n") || outcome.output);
  return outcome;
}

/** A failure that the engine blames on the provider is never the expected one. */
function failed(outcome: Outcome) {
  assert.ok(outcome.status === 1, `Expected a failure:\n${outcome.output}`);
  const errors = outcome.errors.join("\n\n");
  assert.doesNotMatch(errors, /bug in the provider|Plugin did not respond/, errors);
  return outcome;
}
