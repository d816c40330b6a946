import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { providerFromServer } from "../support/servers/provider.js";
import type { Server } from "../support/servers/server.js";
import { startVault, vaultProgram } from "../support/servers/vault.js";
import { testWholeLife, type Subject } from "./whole-life.js";

let vault: Server;
let provider: Provider;
let bareProvider: Provider;

type Sketch = Omit<Subject, "hcl" | "read" | "drift" | "remove" | "importId"> & {
  path: string;
  id?: string;
  hcl(mark: string): string;
  extra: string;
  drifted: object;
  writeAt?: string;
  deleteAt?: string;
};

function subject({ path, id, hcl, extra, drifted, writeAt, deleteAt, ...rest }: Sketch): Subject {
  return {
    ...rest,
    hcl: (mark, withExtra) => `${hcl(mark)}\n${withExtra ? extra : ""}`,
    read: async () =>
      (await vault.status(path)) === 200 ? (await vault.call("GET", path)).data : undefined,
    drift: () => vault.call("POST", writeAt ?? path, drifted),
    remove: () => vault.call("DELETE", deleteAt ?? path),
    importId: (object) => id ?? object.id,
  };
}

const policy = (mark: string) => `path "${mark}" { capabilities = ["read"] }`;
const mount = (type: string, at: string, kind: string) =>
  subject({
    type,
    path: `/sys/${at}/team/a`,
    id: "team%2Fa",
    hcl: (mark) => `path = "team/a"\ntype = "${kind}"\ndescription = "${mark}"`,
    extra: `config = { default_lease_ttl = "1h", listing_visibility = "unauth" }`,
    markIn: ({ description }) => description,
    hasExtra: ({ config }) =>
      config.default_lease_ttl === 3600 || config.listing_visibility === "unauth",
    writeAt: `/sys/${at}/team/a/tune`,
    drifted: { description: "drift" },
  });
const identity = (noun: string) =>
  subject({
    type: `vault_${noun}`,
    path: `/identity/${noun}/name/crew`,
    hcl: (mark) => `name = "crew"\nmetadata = { mark = "${mark}" }`,
    extra: `policies = ["zeta", "alpha"]`,
    markIn: ({ metadata }) => metadata.mark,
    hasExtra: ({ policies }) => policies?.length === 2,
    drifted: { metadata: { mark: "drift" } },
  });

const SUBJECTS = [
  mount("vault_auth_mount", "auth", "approle"),
  mount("vault_mount", "mounts", "transit"),
  identity("entity"),
  identity("group"),
  subject({
    type: "vault_policy",
    path: "/sys/policies/acl/readers",
    id: "readers",
    // It has no optional attribute, so a rule is what is removed.
    hcl: (mark) => `name = "Readers"\npolicy = <<-RULES\n${policy(mark)}`,
    extra: policy("extra"),
    markIn: (object) => /"(\w+)"/.exec(object.policy)?.[1],
    hasExtra: (object) => object.policy.includes("extra"),
    drifted: { policy: policy("drift") },
  }),
  subject({
    type: "vault_approle_role",
    path: "/auth/approle/role/ci",
    id: "approle/ci",
    hcl: (mark) => `approle_mount_path = "approle"\nrole_name = "ci"\ntoken_policies = ["${mark}"]
      token_max_ttl = "2h"\ntoken_bound_cidrs = ["192.0.2.1/32"]\nlocal_secret_ids = false`,
    extra: `token_ttl = "1h"\ntoken_num_uses = 3`,
    holds: { token_max_ttl: 7200, token_bound_cidrs: ["192.0.2.1"] },
    markIn: (object) => object.token_policies.join(),
    hasExtra: (object) => object.token_ttl + object.token_num_uses > 0,
    drifted: { token_policies: ["drift"] },
  }),
  subject({
    type: "vault_user",
    path: "/auth/userpass/users/ann",
    id: "userpass/ann",
    hcl: (
      mark,
    ) => `userpass_mount_path = "userpass"\nusername = "ann"\npassword = "made-up-password"
      policies = ["${mark}"]`,
    extra: `token_ttl = "90m"`,
    markIn: (object) => object.token_policies.join(),
    hasExtra: (object) => object.token_ttl === 5400,
    drifted: { policies: ["drift"] },
  }),
  subject({
    type: "vault_kv_secret",
    path: "/secret/data/app/db",
    id: "secret/app%2Fdb",
    hcl: (mark) =>
      `secret_mount_path = "secret"\npath = "app/db"\ndata = jsonencode({\nmark = "${mark}"`,
    extra: `extra = "made-up"`,
    markIn: ({ data }) => data.mark,
    hasExtra: ({ data }) => "extra" in data,
    drifted: { data: { mark: "drift" } },
    deleteAt: "/secret/metadata/app/db",
    secret: (mark) => `data = jsonencode({ mark = "${mark}" })`,
  }),
  subject({
    type: "vault_token_role",
    path: "/auth/token/roles/batch",
    id: "batch",
    hcl: (mark) =>
      `role_name = "batch"\npath_suffix = "${mark}"\nallowed_policies = ["Zeta", "alpha"]`,
    extra: `token_period = "1h"\nrenewable = false`,
    holds: { allowed_policies: ["alpha", "zeta"] },
    markIn: (object) => object.path_suffix,
    hasExtra: (object) => object.token_period > 0 || !object.renewable,
    drifted: { path_suffix: "drift" },
  }),
  subject({
    type: "vault_pki_role",
    path: "/pki/roles/web",
    id: "pki/web",
    hcl: (mark) =>
      `pki_mount_path = "pki"\nname = "web"\nou = ["${mark}"]\nttl = "24h"\nallow_subdomains = true`,
    extra: `key_type = "ec"\nkey_bits = 384`,
    holds: { ttl: 86400, allow_subdomains: true },
    markIn: ({ ou }) => ou.join(),
    hasExtra: (object) => object.key_type === "ec" || object.key_bits !== 2048,
    drifted: { ou: ["drift"] },
  }),
].map((one): Subject => {
  const end = { vault_policy: "\nRULES", vault_kv_secret: "\n})" }[one.type] ?? "";
  return { ...one, hcl: (mark, extra) => one.hcl(mark, extra) + end };
});

/** With no overlay the names come from the paths, and values are written as Vault reads them. */
const BARE_NAMES = {
  vault_auth_mount: "sys_auth",
  vault_mount: "sys_mount",
  vault_entity: "identity_entity_id",
  vault_group: "identity_group_id",
  vault_policy: "sys_policies_acl",
  vault_approle_role: "auth_role",
  vault_user: "auth_user",
  vault_kv_secret: "data",
  vault_token_role: "auth_token_role",
  vault_pki_role: "role",
};
const RESPELLINGS = [
  [/metadata = (\{.*\})/, "metadata = jsonencode($1)"],
  [/"[zZ]eta", "alpha"/, '"alpha", "zeta"'],
  ["Readers", "readers"],
  ["/32", ""],
  // An import plans the spec's default for an omitted attribute, and Vault keeps neither of these.
  ["pki_mount_path", "signature_bits = 256\n$&"],
  [/(approle|userpass)_mount_path/, 'token_type = "default"\n$&'],
  [/"(\d+)([hm])"/g, (_, count, unit) => `"${count * (unit === "h" ? 3600 : 60)}"`],
];
const BARE_SUBJECTS = SUBJECTS.map((one): Subject => ({
  ...one,
  type: `vault_${BARE_NAMES[one.type]}`,
  hcl: (mark) =>
    RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), one.hcl(mark, true)),
  secret: one.secret && ((mark) => `data = jsonencode({ mark = "${mark}", extra = "made-up" })`),
  keepsExtra: true,
}));

describe.skipIf(!vaultProgram)("a real Vault", () => {
  beforeAll(async () => {
    vault = await startVault();
    const specPath = "/sys/internal/specs/openapi?generic_mount_paths=true";
    provider = await providerFromServer(vault, { name: "vault", specPath });
    const only = Object.values(BARE_NAMES);
    bareProvider = await providerFromServer(vault, { name: "vault", specPath, only, isBare: true });
  });
  afterAll(() => vault?.stop());

  describe.each(engines.slice(0, 1))("with no overlay, under $name", (engine) => {
    let workspace: Workspace | undefined;
    const settings = () => ({ endpoint: vault.endpoint, token: vault.token });
    testWholeLife(
      BARE_SUBJECTS,
      () => (workspace ??= new Workspace(engine, bareProvider, settings())),
    );
  });

  describe.each(engines)("under $name", (engine) => {
    let workspace: Workspace | undefined;
    const open = () =>
      (workspace ??= new Workspace(engine, provider, {
        endpoint: vault.endpoint,
        token: vault.token,
      }));
    testWholeLife(SUBJECTS, open);

    test("an update keeps what was set outside, and a password that it cannot see", async () => {
      const user = (ttl: string) => `resource "vault_user" "this" {
        userpass_mount_path = "userpass"\nusername = "bob"\npassword = "made-up-password"\ntoken_ttl = "${ttl}"\n}`;
      await open().apply(user("1h"));
      await vault.call("POST", "/auth/userpass/users/bob", { token_num_uses: 7 });
      await open().apply(user("2h"));
      const { auth }: Json = await vault.call("POST", "/auth/userpass/login/bob", {
        password: "made-up-password",
      });
      expect(auth).toMatchObject({ lease_duration: 7200, num_uses: 7 });
      await open().destroy();
    });
  });
});
