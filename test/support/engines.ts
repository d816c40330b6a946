import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { inRepository } from "./paths.js";
import { findProgram, run } from "./programs.js";

export interface Engine {
  name: string;
  program: string;
}

function findEngines(): Engine[] {
  const { ENGINE, REQUIRE_PROGRAMS, VITEST } = process.env;
  const found = (ENGINE ? [ENGINE] : ["tofu", "terraform"]).flatMap((name) => {
    const program = findProgram(name);
    return program ? [{ name, program }] : [];
  });
  // A second engine adds minutes, so the tests use it only where they must be complete.
  return VITEST && !REQUIRE_PROGRAMS ? found.slice(0, 1) : found;
}

/** For `describe.each(engines)("$name", (engine) => …)`. ENGINE=tofu picks one. */
export const engines = findEngines();

/** Installs OpenTofu into .tools/ when there is no engine. */
export async function ensureEngine() {
  if (findEngines().length > 0) return;
  const micromamba = findProgram("micromamba");
  if (!micromamba || process.env.ENGINE === "terraform") {
    console.error("Install OpenTofu (tofu) or Terraform, 1.11 or later, and put it on PATH.");
    process.exit(1);
  }
  console.error("Installing OpenTofu from conda-forge into .tools/");
  const prefix = inRepository(".tools/opentofu");
  const link = inRepository(".tools/bin/tofu");
  for (const leftOver of [prefix, link]) rmSync(leftOver, { recursive: true, force: true });
  const channel = ["-c", "conda-forge", "--override-channels"];
  await run(micromamba, ["create", "--yes", "--prefix", prefix, ...channel, "opentofu=1.11.5"]);
  mkdirSync(inRepository(".tools/bin"), { recursive: true });
  symlinkSync(`${prefix}/bin/tofu`, link);
  engines.push(...findEngines());
}
