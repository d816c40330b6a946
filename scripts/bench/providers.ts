import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "../../src/release/build/build.js";
import { generate, type GenerateOptions } from "../../src/generator/generate.js";
import { inRepository, scratchDir } from "../../test/support/paths.js";
import { run } from "../../test/support/programs.js";
import { packagedProvider, type Provider, providerAt } from "../../test/support/providers.js";

export const PEER = "terraform-provider-restapi";
const PEER_VERSION = "3.0.0";

/** What `build` and `package` make. */
export const FORMS = ["script", "executable"] as const;
export type Forms = Record<(typeof FORMS)[number], Provider>;

export async function bothForms(dir: string): Promise<Forms> {
  const { executable: script } = await build({ dir, out: scratchDir("bin") });
  return { script: providerAt(script), executable: await packagedProvider({ dir }) };
}

export async function fromSpec(options: Omit<GenerateOptions, "out">): Promise<Forms> {
  const out = scratchDir("source");
  await generate({ ...options, out, docs: false });
  return bothForms(out);
}

let widgets: Promise<Forms> | undefined;

export function widgetsProvider(): Promise<Forms> {
  return (widgets ??= fromSpec({ spec: join(import.meta.dirname, "widgets.yaml"), name: "bench" }));
}

/** Installs it from conda-forge into .tools/ the first time. */
export async function peerProvider(): Promise<Provider> {
  const prefix = inRepository(".tools/restapi");
  const plugin = join(prefix, "plugins/registry.terraform.io/hashicorp/restapi", PEER_VERSION);
  if (!existsSync(plugin)) {
    console.error(`Installing ${PEER} from conda-forge into .tools/`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["-c", "conda-forge", "--override-channels"];
    const wanted = `${PEER}=${PEER_VERSION}`;
    await run("micromamba", ["create", "--yes", "--prefix", prefix, ...channel, wanted]);
  }
  const [platform] = readdirSync(plugin);
  return { name: "restapi", executable: join(plugin, platform, `${PEER}_v${PEER_VERSION}`) };
}
