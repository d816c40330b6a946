import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import {
  type Json,
  type ObjectValue,
  parseJson,
  stringifyJson,
} from "../../runtime/values/index.js";
import { hclFile, type HclObject, hclString } from "../../generator/samples/index.js";
import { type Engine, type EngineDiagnostic, type EngineEvent, runEngine } from "./engine.js";

export const PROVIDER_FILE = "provider.tf";
const STATE_FILE = "terraform.tfstate";
const PLAN_FILE = "last.tfplan";

export interface Setup {
  readonly engine: Engine;
  /** The name is the provider's. */
  readonly name: string;
  readonly executable: string;
  readonly settings: HclObject;
  readonly env: NodeJS.ProcessEnv;
  /** This signal ends a running engine at once. */
  readonly abandon: AbortSignal;
}

export interface EngineOutcome {
  readonly errors: readonly EngineDiagnostic[];
  readonly warnings: readonly EngineDiagnostic[];
  /** Each address has its planned action. */
  readonly actions: ReadonlyMap<string, string>;
}

export interface EnginePlanChange {
  readonly before: ObjectValue | null;
  readonly after: ObjectValue | null;
  readonly after_unknown: ObjectValue;
}

interface StateFile {
  readonly resources: readonly {
    readonly type: string;
    readonly name: string;
    readonly instances: readonly { readonly attributes: ObjectValue }[];
  }[];
}

/** A workspace is a folder with a configuration and its state. The engine needs no `init` and no download. */
export class Workspace {
  readonly #env: NodeJS.ProcessEnv;

  constructor(
    readonly dir: string,
    private readonly setup: Setup,
  ) {
    const { name, executable, settings, env } = setup;
    const source = `verify.test/local/${name}`;
    mkdirSync(dir, { recursive: true });
    const override = `${hclString(source)} = ${hclString(dirname(executable))}`;
    this.#write("cli.tfrc", `provider_installation {\n dev_overrides {\n  ${override}\n }\n}\n`);
    const required = { type: "required_providers", attributes: { [name]: { source } } };
    const provider = { type: "provider", labels: [name], attributes: settings };
    this.#write(PROVIDER_FILE, hclFile([{ type: "terraform", blocks: [required] }, provider]));
    // The author's own, such as TF_WORKSPACE and TF_CLI_ARGS, would lead the engine elsewhere.
    const inherited = Object.entries(env).filter(([key]) => !/^TF_(?!LOG)/.test(key));
    this.#env = {
      ...Object.fromEntries(inherited),
      PATH: [dirname(process.execPath), env.PATH].join(delimiter),
      TF_CLI_CONFIG_FILE: join(dir, "cli.tfrc"),
      TF_IN_AUTOMATION: "1",
      TF_INPUT: "0",
      CHECKPOINT_DISABLE: "1",
    };
  }

  /** The result is another folder, whose state is a copy of the objects that `keeps` accepts. */
  fork(name: string, keeps: (address: string) => boolean): Workspace {
    const fork = new Workspace(join(dirname(this.dir), name), this.setup);
    fork.#saveState(this.#stateFile(), keeps);
    return fork;
  }

  /** This method replaces the configuration with one file for each address. */
  configure(files: ReadonlyMap<string, string>): void {
    for (const file of readdirSync(this.dir)) {
      if (file.endsWith(".tf") && file !== PROVIDER_FILE) rmSync(join(this.dir, file));
    }
    for (const [address, text] of files) this.#write(`${address}.tf`, text);
  }

  /** The result holds the stored attributes, by address. */
  state(): Map<string, ObjectValue> {
    const resources = this.#stateFile()?.resources ?? [];
    return new Map(
      resources.flatMap(({ type, name, instances: [instance] }) =>
        instance ? [[`${type}.${name}`, instance.attributes] as const] : [],
      ),
    );
  }

  forget(addresses: readonly string[]): void {
    const forgotten = new Set(addresses);
    this.#saveState(this.#stateFile(), (address) => !forgotten.has(address));
  }

  /** The engine runs `plan`, `apply` or `destroy`. A failure in silence still gives an error. */
  async run(
    [command = "", ...flags]: readonly string[],
    signal: AbortSignal,
    onEvent?: (event: EngineEvent) => void,
  ): Promise<EngineOutcome> {
    const events: EngineEvent[] = [];
    const args = [command, "-json", command === "plan" ? `-out=${PLAN_FILE}` : "-auto-approve"];
    const { succeeded, stderr } = await this.#run([...args, ...flags], signal, (line) => {
      if (!line.startsWith("{") || !line.endsWith("}")) return;
      const event = JSON.parse(line) as EngineEvent;
      events.push(event);
      onEvent?.(event);
    });
    const diagnostics = events.flatMap(({ diagnostic }) => diagnostic ?? []);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    if (!succeeded && errors.length === 0) {
      errors.push({ severity: "error", summary: "The engine failed", detail: stderr });
    }
    const changes = events.flatMap(({ type, change }) =>
      type === "planned_change" && change ? [[change.resource.addr, change.action] as const] : [],
    );
    const warnings = diagnostics.filter(({ severity }) => severity === "warning");
    return { errors, warnings, actions: new Map(changes) };
  }

  /** The result is what the engine says if it cannot even load the provider. */
  async startupError(signal: AbortSignal): Promise<string | undefined> {
    this.configure(new Map());
    const { succeeded, stderr } = await this.#run(["validate", "-no-color"], signal, () => null);
    return succeeded ? undefined : stderr.trim();
  }

  /** The result holds the last plan's values, by address. */
  async plannedChanges(signal: AbortSignal): Promise<Map<string, EnginePlanChange>> {
    let text = "{}";
    await this.#run(["show", "-json", PLAN_FILE], signal, (line) => {
      if (line.startsWith("{") && line.endsWith("}")) text = line;
    });
    const { resource_changes: changes = [] } = parseJson(text) as {
      resource_changes?: { address: string; change: EnginePlanChange }[];
    };
    return new Map(changes.map(({ address, change }) => [address, change]));
  }

  #run(
    args: readonly string[],
    signal: AbortSignal,
    onLine: (line: string) => void,
  ): ReturnType<typeof runEngine> {
    const { engine, abandon: kill } = this.setup;
    return runEngine(engine, args, { cwd: this.dir, env: this.#env, signal, kill, onLine });
  }

  #stateFile(): StateFile | undefined {
    const file = join(this.dir, STATE_FILE);
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    return text === "" ? undefined : (parseJson(text) as unknown as StateFile);
  }

  #saveState(state: StateFile | undefined, keeps: (address: string) => boolean): void {
    if (!state) return;
    const resources = state.resources.filter(({ type, name }) => keeps(`${type}.${name}`));
    this.#write(STATE_FILE, stringifyJson({ ...state, resources } as unknown as Json));
  }

  #write(file: string, text: string): void {
    writeFileSync(join(this.dir, file), text);
  }
}
