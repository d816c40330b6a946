import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { generate, type GenerateOptions } from "../../src/generator/generate.js";
import { inRepository, scratchDir } from "../../test/support/paths.js";
import { run } from "../../test/support/programs.js";
import { packagedProvider, type Provider } from "../../test/support/providers.js";

/** The provider is what `package` makes for this machine. */
export async function fromSpec(options: Omit<GenerateOptions, "out">): Promise<Provider> {
  const dir = scratchDir("source");
  await generate({ ...options, out: dir, docs: false });
  return packagedProvider({ dir });
}

/** HashiCorp's provider is installed from conda-forge into .tools/ the first time. */
export async function vendorProvider(name: string, version: string): Promise<Provider> {
  const program = `terraform-provider-${name}`;
  const prefix = inRepository(`.tools/${program}-${version}`);
  const plugin = join(prefix, "plugins/registry.terraform.io/hashicorp", name, version);
  if (!existsSync(plugin)) {
    console.error(`Installing ${program} from conda-forge into .tools/`);
    const flags = ["--yes", "--no-deps", "-c", "conda-forge", "--override-channels"];
    await run("micromamba", ["create", "--prefix", prefix, ...flags, `${program}=${version}`]);
  }
  const [platform] = readdirSync(plugin);
  return { name, executable: join(plugin, platform, `${program}_v${version}`) };
}
