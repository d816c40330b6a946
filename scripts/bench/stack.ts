import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { engines } from "../../test/support/engines.js";
import { scratchDir } from "../../test/support/paths.js";
import type { Provider } from "../../test/support/providers.js";
import { type Settings, Workspace } from "../../test/support/workspace.js";
import { measureProgram, Meter } from "./measure.js";
import type { Sample } from "./row.js";

/** A stack is a configuration with its state, under one provider. */
export class Stack {
  readonly #workspace: Workspace;
  readonly #meter = new Meter();

  constructor(
    private readonly provider: Provider,
    settings: object,
  ) {
    const { name } = provider;
    const slot = { name, executable: join(scratchDir("bin"), `terraform-provider-${name}`) };
    this.#workspace = new Workspace(engines[0], slot, settings as Settings);
  }

  /** Everything in `hcl` is created, and what was applied before is left on the server. */
  create(hcl: string): Promise<Sample> {
    rmSync(join(this.#workspace.dir, "terraform.tfstate"), { force: true });
    this.#workspace.write(hcl);
    return this.#run("apply", "-auto-approve");
  }

  /** The plan must be empty. */
  plan(): Promise<Sample> {
    return this.#run("plan", "-detailed-exitcode");
  }

  /** The time is the CPU time of the provider's own processes. */
  async providerShareOfPlan(): Promise<Sample> {
    const sample = await this.plan();
    return { ...sample, seconds: sample.cpuSeconds };
  }

  /** The elapsed time is the engine's. The CPU time and the memory are the provider's. */
  async #run(...args: string[]): Promise<Sample> {
    const { engine, dir: cwd, env, provider: slot } = this.#workspace;
    const words = [...this.#meter.command, this.provider.executable].map((word) => `'${word}'`);
    writeFileSync(slot.executable, `#!/bin/sh\nexec ${words.join(" ")}\n`, { mode: 0o755 });
    const { seconds } = await measureProgram(engine.program, [...args, "-no-color"], { cwd, env });
    return { ...this.#meter.take(), seconds };
  }
}
