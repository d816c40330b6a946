import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { generate } from "../../src/index.js";
import {
  engines,
  inRepository,
  providerFromSpec,
  scratchDir,
  Workspace,
} from "../support/index.js";
import { annotationsIn, cli, runProbe, withoutAnnotations, yamlFile } from "../support/probe.js";
import { giteaProgram, startGitea } from "../support/servers/gitea.js";
import { powerDnsProgram, startPowerDns } from "../support/servers/powerdns.js";
import type { Server } from "../support/servers/server.js";
import { required } from "../support/required.js";

const [engine] = engines;

const gitea = {
  name: "gitea",
  program: giteaProgram,
  start: startGitea,
  specPath: "/../../swagger.v1.json",
  overlays: ["gitea", "gitea-team-units"],
  only: ["org", "org_hook", "org_label", "repo", "team"],
  settings: {},
  /** An object that is there before, and the reads that show all that the server holds. */
  bystander: ["/orgs", { username: "bystander" }] as const,
  inventory: ["/admin/orgs", "/repos/search", "/orgs/bystander/labels"],
  leastToRun: {},
  falseDiff: { only: "org_label", shows: /plan is not empty.*\n +color: / },
  /** Where what is learnt is not what our overlays say. */
  otherwise: {
    "org_hook.events x-normalize": ["lowercase"],
    "org_label.color x-normalize": ["trim", "hex-color"],
    "team.units x-normalize": ["lowercase"],
  },
  config: (pick: Pick) => `
resource "gitea_org" "it" {
  username = "acme"
  email    = "${pick("ops", "ops2")}@example.test"
}
resource "gitea_org_label" "it" {
  org   = gitea_org.it.username
  name  = "bug"
  color = "${pick("#ff00aa", "#ff00ab")}"
}
resource "gitea_team" "it" {
  org        = gitea_org.it.username
  name       = "crew"
  permission = "read"
  units      = ["repo.wiki", "${pick("repo.code", "repo.pulls")}"]
}
resource "gitea_org_hook" "it" {
  org    = gitea_org.it.username
  type   = "gitea"
  active = false
  events = ["push", "${pick("create", "delete")}"]
  config = { url = "http://127.0.0.1/hook", content_type = "json" }
}`,
  changes: {
    "gitea_org.it": ["email"],
    "gitea_org_hook.it": ["events.1"],
    "gitea_org_label.it": ["color"],
    "gitea_team.it": ["units.1"],
  },
};

const rrset = (name: string, type: string, content: string, ttl = 300) =>
  JSON.stringify({ name: `${name}.acme.test.`, type, ttl, records: [{ content }] });
const zones = "/servers/localhost/zones";

const powerdns = {
  name: "powerdns",
  program: powerDnsProgram,
  start: startPowerDns,
  specPath: "/../docs",
  overlays: ["powerdns"],
  only: ["zone"],
  settings: { server_id: "localhost" },
  bystander: [zones, { name: "bystander.test.", kind: "Native" }] as const,
  inventory: [zones, `${zones}/bystander.test.`],
  // Without these two it would fail before any request: at generate, and at the kind "primary".
  leastToRun: {
    zone: {
      attributes: {
        rrsets: { "x-identifying-keys": ["name", "type"] },
        kind: { "x-normalize": { aliases: { primary: "Master" } } },
      },
    },
  },
  falseDiff: { only: "zone", shows: /plan is not empty.*\n +rrsets/ },
  otherwise: {
    "zone.masters x-normalize": ["ip"],
    "zone.rrsets.records.content x-normalize": [{ when: { type: ["AAAA"] }, then: ["ip"] }],
  },
  config: (pick: Pick) => `
resource "powerdns_zone" "it" {
  name    = "acme.test."
  kind    = "${pick("primary", "secondary")}"
  catalog = "${pick("a", "b")}.catalog.test."
  masters = ["${pick("::1", "::2")}"]
  rrsets = [
    ${rrset("a", "AAAA", pick("2001:db8::a", "2001:db8::a0"))},
    ${rrset("b", "TXT", pick('"Hello"', '"hello"'))},
    ${rrset("c", "A", "192.0.2.1", pick(300, 301))},
    ${rrset(pick("d", "d2"), "A", "192.0.2.1")},
    ${rrset("e", pick("CNAME", "PTR"), "a.acme.test.")},
  ]
}
resource "powerdns_zone" "other" {
  name = "${pick("other", "other2")}.test."
  kind = "Native"
}`,
  changes: {
    "powerdns_zone.it": [
      "catalog",
      "kind",
      "masters.0",
      "rrsets.0.records.0.content",
      "rrsets.1.records.0.content",
      "rrsets.2.ttl",
      "rrsets.3.name",
      "rrsets.4.type",
    ],
    "powerdns_zone.other": ["name"],
  },
};

/** Gives a value, or the one that is a small but real change to it. */
type Pick = <T>(before: T, after: T) => T;

for (const real of [gitea, powerdns]) {
  // Each step builds on the first.
  describe.skipIf(!real.program)(`probe on a real ${real.name}`, () => {
    const { name, only } = real;
    const ours = real.overlays.map((file) => inRepository("specs/overlays", `${file}.yaml`));
    const values = inRepository("specs/values", `${name}.yaml`);
    const each = (flag: string, all: string[]) => all.flatMap((one) => [flag, one]);
    const inventory = () => Promise.all(real.inventory.map((path) => server.call("GET", path)));
    const isProbed = (annotation: string) => only.includes(annotation.split(/[. ]/)[0]);
    let server: Server;
    let spec: string, learnt: string, bare: string[], before: unknown;

    beforeAll(async () => {
      server = await real.start();
      vi.stubEnv(`${name.toUpperCase()}_TOKEN`, server.token);
      spec = join(scratchDir("spec"), `${name}.json`);
      writeFileSync(spec, JSON.stringify(await server.call("GET", real.specPath)));
      bare = ours.map(withoutAnnotations);
      await server.call("POST", real.bystander[0], real.bystander[1]);
      before = await inventory();
    });
    afterAll(async () => {
      vi.unstubAllEnvs();
      await server?.stop();
    });

    async function verify(overlay: string, resources: string[]) {
      const [out, overlays] = [scratchDir("source"), [...bare, overlay]];
      await generate({ spec, name, overlays, only, out, docs: false });
      const flags = ["--spec", spec, "--endpoint", server.endpoint, "--values", values, "--yes"];
      const lists = [...each("--overlay", overlays), ...each("--only", resources)];
      return cli("verify", out, ...flags, ...lists, "--engine", engine.program);
    }

    test("it finds the annotations again, and leaves the server as it was", async () => {
      const flags = [...each("--overlay", bare), ...each("--only", only), "--values", values];
      const { status, stderr, out } = await runProbe(spec, name, server.endpoint, ...flags);
      expect(status, stderr).toBe(0);
      learnt = out;
      expect(await inventory()).toEqual(before);

      const [known, found] = [Object.assign({}, ...ours.map(annotationsIn)), annotationsIn(out)];
      expect(Object.keys(known).filter((key) => isProbed(key) && !(key in found))).toEqual([]);
      const others = Object.entries(found).filter(
        ([key, one]) => !isDeepStrictEqual(one, known[key]),
      );
      expect(Object.fromEntries(others)).toEqual(real.otherwise);
    });

    const withoutValues = required(process.env.PROBE_WITHOUT_VALUES, "PROBE_WITHOUT_VALUES=1");
    // The records of a DNS zone cannot be invented.
    test.runIf(withoutValues && real === gitea)("it finds them with no values too", async () => {
      const flags = [...each("--overlay", bare), ...each("--only", only)];
      const { status, stderr, out } = await runProbe(spec, name, server.endpoint, ...flags);
      expect(status, stderr).toBe(0);
      expect(await inventory()).toEqual(before);
      const known = Object.keys(Object.assign({}, ...ours.map(annotationsIn))).filter(isProbed);
      expect(Object.keys(annotationsIn(out))).toEqual(expect.arrayContaining(known));
    });

    test("verify passes with what was learnt, and fails without it", async () => {
      const passed = await verify(learnt, only);
      expect(passed.status, passed.stdout + passed.stderr).toBe(0);

      const update = { "x-terraform": { resources: real.leastToRun } };
      const least = yamlFile({ overlay: "1.0.0", actions: [{ target: "$", update }] });
      const failed = await verify(least, [real.falseDiff.only]);
      expect(failed).toMatchObject({
        status: 1,
        stdout: expect.stringMatching(real.falseDiff.shows),
      });
      expect(await inventory()).toEqual(before);
    });

    test("a small change to each field with a learnt annotation is planned", async () => {
      const provider = await providerFromSpec({ spec, name, overlays: [...bare, learnt], only });
      const { endpoint, token } = server;
      const workspace = new Workspace(engine, provider, { endpoint, token, ...real.settings });
      await workspace.apply(real.config((value) => value));
      const { changes } = await workspace.plan(real.config((_, changed) => changed));
      for (const [address, paths] of Object.entries(real.changes)) {
        expect(changes[address].changed).toEqual(expect.arrayContaining(paths));
      }
    });
  });
}
