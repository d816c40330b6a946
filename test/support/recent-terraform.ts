import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { engines } from "./engines.js";
import { inRepository } from "./paths.js";
import { required } from "./required.js";

function isRecent(program: string) {
  const env = { CHECKPOINT_DISABLE: "1" };
  const version = execFileSync(program, ["version"], { env, stdio: "pipe" }).toString();
  return Number(/v1\.(\d+)/.exec(version)?.[1]) >= 14;
}

/** A Terraform with identities, queries and actions, if any. The one on PATH may be older. */
export const [recentTerraform] = engines
  .filter(({ name }) => name === "terraform")
  .flatMap(({ name, program }) => {
    const found = [program, inRepository(".tools/bin/terraform")].filter(existsSync).find(isRecent);
    return required(found, "Terraform 1.14 or later") ? [{ name, program: found }] : [];
  });
