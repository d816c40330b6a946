import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { needsOf, verdictOf } from "../../src/lab/verify/result.js";
import { engines } from "../support/index.js";
import { giteaProgram } from "../support/servers/gitea.js";
import { powerDnsProgram } from "../support/servers/powerdns.js";
import { vaultProgram } from "../support/servers/vault.js";
import { startSandbox } from "./probe-servers.js";

// This is a part of what `npm run probe:table` measures.
const CASES = [
  {
    name: "gitea",
    program: giteaProgram,
    only: ["org_label", "org_actions_variable"],
    learnt: {
      "org_label.color x-normalize": ["trim", "hex-color"],
      "org_actions_variable.value readFrom": "data",
    },
    needed: "org_label.color x-normalize",
  },
  {
    name: "powerdns",
    program: powerDnsProgram,
    only: ["zone"],
    learnt: {
      "zone.name forceNew": true,
      "zone.kind x-normalize": [
        "lowercase",
        { aliases: { primary: "master", secondary: "slave" } },
      ],
      "zone.rrsets x-identifying-keys": { keys: ["name", "type"], extra: "ignore" },
      "zone.rrsets.records x-identifying-keys": ["content"],
      "zone.serial computed": true,
    },
    needed: "zone.serial computed",
  },
  {
    name: "vault",
    program: vaultProgram,
    only: ["sys_policies_acl", "identity_entity_id"],
    learnt: {
      "identity_entity_id.policies x-normalize": ["trim"],
      "identity_entity_id.policies x-identifying-keys": [],
    },
    needed: "identity_entity_id.policies x-identifying-keys",
  },
];

for (const { name, program, only, learnt, needed } of CASES) {
  // The second test builds on the first.
  describe.skipIf(!program)(`probe on a real ${name}, with no overlay of ours`, () => {
    const engine = engines[0].program;
    let sandbox: Awaited<ReturnType<typeof startSandbox>>;

    beforeAll(async () => {
      sandbox = await startSandbox(name);
      for (const [key, value] of Object.entries(sandbox.env)) vi.stubEnv(key, value);
    });
    afterAll(() => (vi.unstubAllEnvs(), sandbox?.stop()));

    test("it proves each resource within its budget, and leaves the server as it was", async () => {
      const before = await sandbox.inventory();
      const { verified, writes, leftovers } = await sandbox.probe(only, engine);
      expect(sandbox.learnt()).toMatchObject(learnt);
      expect(verified!.resources.flatMap(needsOf)).toEqual([]);
      expect(verified!.resources.map(verdictOf)).toEqual(only.map(() => "passed"));
      expect(writes).toBeLessThanOrEqual(150 * only.length);
      expect([leftovers, await sandbox.inventory()]).toEqual([[], before]);
    });

    test(`verify fails without ${needed}`, async () => {
      expect(verdictOf(await sandbox.verifyWithout(needed, engine))).toBe("failed");
    });
  });
}
