import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { inspect } from "../../../src/generator/inspect.js";
import { CdnApi } from "../../fakes/cdn-api.js";
import { DeviousApi, deviousSpec } from "../../fakes/devious-api.js";
import { DirectoryApi } from "../../fakes/directory-api.js";
import type { FakeApi } from "../../fakes/fake-api.js";
import { HostingApi } from "../../fakes/hosting-api.js";
import { LogsApi } from "../../fakes/logs-api.js";
import { inRepository } from "../../support/paths.js";
import { annotationsIn, runProbe, withoutAnnotations, yamlFile } from "../../support/probe.js";

const bare = (name: string) => withoutAnnotations(inRepository("specs", `${name}.yaml`));

/** Probes a fake, and checks that the overlay applies to the spec. */
async function learn(api: FakeApi, spec: string, overlays: string[] = [], ...flags: string[]) {
  await api.start();
  onTestFinished(() => api.stop());
  const layers = overlays.flatMap((file) => ["--overlay", file]);
  const { out, status, stdout, stderr } = await runProbe(
    spec,
    "acme",
    api.endpoint,
    ...layers,
    ...flags,
  );
  expect(status, stderr).toBe(0);
  const { provider, diagnostics } = await inspect({ spec, overlays: [...overlays, out] });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return { found: annotationsIn(out), text: readFileSync(out, "utf8"), stdout, provider };
}

test("it finds unordered lists, their keys and added elements", async () => {
  const api = new DirectoryApi();
  const { found, text } = await learn(api, bare("directory"));
  expect(found).toEqual({
    "group.accounts x-identifying-keys": ["uuid"],
    "group.accounts.uuid x-normalize": ["lowercase"],
    "group.invitations x-identifying-keys": [],
    "group.tags x-identifying-keys": [],
    "policy.grants x-identifying-keys": ["subject.kind", "subject.name"],
    "policy.grants.actions x-identifying-keys": [],
    "policy.labels x-identifying-keys": { keys: [], extra: "ignore" },
    "policy.quotas x-identifying-keys": ["name"],
    "policy.rules x-identifying-keys": [],
    "policy.rules.conditions x-identifying-keys": [],
    "policy.rules.conditions.values x-identifying-keys": [],
  });
  expect(text.match(/^ {2}#.*\n {2}- target/gm)).toHaveLength(Object.keys(found).length);
  expect(text).toContain('the server adds [{ key = "origin", value = "api" }]');
  expect([api.groups.size, api.policies.size]).toEqual([0, 0]);
});

test("it finds the rules of fields whose spec says nothing of their content", async () => {
  const { found, text } = await learn(new HostingApi(), bare("hosting"), [], "--max-writes", "400");
  expect(found).toEqual({
    "database.allowedNetworks x-identifying-keys": [],
    "database.allowedNetworks x-normalize": ["lowercase", "ip"],
    "database.backupInterval x-normalize": ["duration"],
    "database.contact x-normalize": ["lowercase"],
    "database.engineVersion x-normalize": ["version"],
    "database.name x-normalize": ["trim", "lowercase"],
    "database.parameters x-normalize": ["json"],
    "database.records x-identifying-keys": [],
    "database.records.name x-normalize": ["dns-name"],
    "database.records.value x-normalize": [
      { when: { type: ["AAAA"] }, then: ["lowercase", "ip"] },
      { when: { type: ["CNAME"] }, then: ["dns-name"] },
    ],
  });
  expect(text).toMatch(/^# +database.region: .*"example\d*", but it read "regions\/example/m);
});

test("it finds a word that clears a field, and repeats nothing that the spec says", async () => {
  const { found } = await learn(new LogsApi(), bare("logs"));
  expect(found).toEqual({ "sink.filter x-normalize": [{ unset: "none" }] });
  expect((await learn(new LogsApi(), inRepository("specs/logs.yaml"))).found).toEqual({});
});

test("it proposes nothing that would hide a real change, and says what it saw", async () => {
  const { found, stdout, provider } = await learn(new DeviousApi(), yamlFile(deviousSpec));
  expect(found).toEqual({
    "thing.note ignore": true,
    "thing.record.value x-normalize": [{ when: { type: ["HOST"] }, then: ["lowercase"] }],
  });
  expect(provider.resources.thing.attributes.note.mode).toBe("carried");
  for (const remark of [
    /email: No safe rule .*@EXAMPLE.TEST" came back as .*@example.test/,
    /format: No safe rule .*"FORM" came back as "json"/,
    /access: No safe rule .*"read" came back as "none"/,
    /frozen: It reads as "on" whatever the update sends/,
    /stack: .* remember the order/,
    /steps: .* remember the order/,
    /history: .* taking an element out had no such effect/,
    /events: .* adds \["issue_comment"\], but not to any list/,
    /source.name: Only some alternatives/,
    /owner_id: It may name another object/,
  ]) {
    expect(stdout).toMatch(remark);
  }
});

test.each([
  ["nested", [], "service.", "service"],
  [
    "flat",
    [inRepository("specs/overlays/cdn-flat.yaml")],
    "service_",
    "service_{domain,healthcheck}",
  ],
])("it tries %s children in a draft, and activates nothing", async (_, overlays, prefix, only) => {
  const api = new CdnApi();
  const { found } = await learn(api, bare("cdn"), overlays, "--only", only);
  expect(found).toMatchObject({
    [`${prefix}domain.name x-normalize`]: ["lowercase"],
    [`${prefix}healthcheck.expected_statuses x-identifying-keys`]: [],
  });
  const lines = api.takeWrites().map(({ line }) => line);
  expect(lines.filter((line) => /activate|clone/.test(line))).toEqual([]);
  expect(lines.at(-1)).toMatch(/^DELETE \/services\/\w+$/);
});
