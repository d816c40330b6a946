import { chmodSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { parse } from "yaml";
import { writeFiles } from "../support/files.js";
import { newKeyring } from "../support/gpg.js";
import { engines, scratchDir } from "../support/index.js";
import { run, start } from "../support/programs.js";

/**
 * Commits a repository, and runs each step of its workflows in a clone, for the tag v2.0.0. This
 * machine stands in for the steps that install Node and the engine, and a script for `gh`.
 */
export async function runWorkflows(repository: string, key: string, owner: NodeJS.ProcessEnv) {
  const git = (...args: string[]) => run("git", args, { cwd: repository });
  await git("init");
  await git("add", ".");
  await git("-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "-m", "Start");
  // At another depth, no relative path leads to where it did.
  const cwd = join(scratchDir("runner"), "work/clone");
  await git("clone", ".", cwd);

  const secrets = {
    "secrets.GPG_PRIVATE_KEY": await run("gpg", ["--armor", "--export-secret-keys", key], {
      env: owner,
    }),
    "secrets.GPG_PASSPHRASE": "",
    "github.token": "unused",
  };
  const keyring = await newKeyring();
  onTestFinished(keyring.remove);
  const bin = writeFiles(scratchDir("bin"), { gh: '#!/bin/sh\nprintf "%s\\n" "$@"\n' });
  chmodSync(join(bin, "gh"), 0o755);
  const runner = {
    ...keyring.env,
    PATH: [bin, dirname(engines[0].program), process.env.PATH].join(delimiter),
    npm_config_cache: scratchDir("cache"),
    npm_config_audit: "false",
    GITHUB_REF_NAME: "v2.0.0",
  };

  let last = "";
  for (const name of ["ci", "release"]) {
    const { jobs } = parse(readFileSync(join(cwd, `.github/workflows/${name}.yml`), "utf8"));
    for (const step of Object.values<{ steps }>(jobs).flatMap(({ steps }) => steps)) {
      if (!step.run) continue;
      const given = Object.entries<string>(step.env ?? {}).map(([variable, text]) => [
        variable,
        text.replace(/\$\{\{ (.+) \}\}/, (_, secret) => secrets[secret]),
      ]);
      const env = { ...runner, ...Object.fromEntries(given) };
      const { status, output } = await start("bash", ["-e", "-c", step.run], { cwd, env }).finished;
      expect(status, `${step.run}\n${output}`).toBe(0);
      expect(output).not.toContain("EBADENGINE");
      last = output;
    }
  }
  return { dist: join(cwd, "dist"), released: last.split("\n") };
}
