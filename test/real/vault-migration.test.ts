import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, type Provider } from "../support/index.js";
import { providerFromServer } from "../support/servers/provider.js";
import type { Server } from "../support/servers/server.js";
import { startVault, vaultProgram } from "../support/servers/vault.js";
import { expectNoChange, handWritten, shareWritten, workspaceOf } from "./migration.js";

const specPath = "/sys/internal/specs/openapi?generic_mount_paths=true";
const theirs = handWritten("vault");
let vault: Server;
let ours: Provider;

/** `extra` adds an optional attribute to each object that has one. */
function configuration(mark: string, extra: boolean) {
  const also = (line: string) => (extra ? line : "");
  return `
    resource "vault_policy" "it" {
      name   = "readers"
      policy = "path \\"${mark}\\" { capabilities = [\\"read\\"] }"
    }
    resource "vault_auth_backend" "it" {
      type = "approle"
      path = "team/ci"
    }
    resource "vault_approle_auth_backend_role" "it" {
      backend        = vault_auth_backend.it.path
      role_name      = "ci"
      token_policies = ["${mark}", vault_policy.it.id]
      ${also("token_ttl = 3600")}
    }
    resource "vault_approle_auth_backend_role" "plain" { role_name = "plain" }
    resource "vault_generic_endpoint" "user" {
      path                 = "auth/userpass/users/ann"
      ignore_absent_fields = true
      data_json            = jsonencode({ password = "made-up", token_policies = ["${mark}"] })
    }
    resource "vault_identity_entity" "it" {
      name     = "ann"
      metadata = { mark = "${mark}" }
      ${also('policies = ["zeta", "alpha"]')}
    }
    resource "vault_identity_group" "it" {
      name     = "crew"
      depends_on = [vault_identity_entity.it]
      metadata = { mark = "${mark}" }
      ${also("member_entity_ids = [vault_identity_entity.it.id]")}
    }
    resource "vault_mount" "it" {
      path        = "team/kv"
      type        = "kv"
      options     = { version = "2" }
      description = "${mark}"
      ${also("default_lease_ttl_seconds = 3600")}
    }
    resource "vault_token_auth_backend_role" "it" {
      role_name        = "batch"
      allowed_policies = ["${mark}"]
    }
    resource "vault_pki_secret_backend_role" "it" {
      backend = "pki"
      name    = "web"
      ou      = ["${mark}"]
    }
    output "ids" {
      value = [vault_approle_auth_backend_role.it.id, vault_approle_auth_backend_role.it.role_id,
        vault_mount.it.id, vault_mount.it.accessor, vault_identity_group.it.id]
    }`;
}

const PATHS = {
  policy: "/sys/policies/acl/readers",
  role: "/auth/team/ci/role/ci",
  plain: "/auth/approle/role/plain",
  user: "/auth/userpass/users/ann",
  entity: "/identity/entity/name/ann",
  group: "/identity/group/name/crew",
  mount: "/sys/mounts/team/kv",
};

async function held() {
  const entries = Object.entries(PATHS).map(async ([name, path]) =>
    (await vault.status(path)) === 200 ? [[name, (await vault.call("GET", path)).data]] : [],
  );
  return Object.fromEntries((await Promise.all(entries)).flat());
}

describe.skipIf(!vaultProgram || !theirs)("in the place of HashiCorp's Vault provider", () => {
  beforeAll(async () => {
    vault = await startVault();
    ours = await providerFromServer(vault, {
      name: "vault",
      specPath,
      layers: ["vault-migration"],
    });
  });
  afterAll(() => vault?.stop());

  test("migrate writes at least 80% of the overlay", async () => {
    const only = ["policy", "*mount", "*_role", "entity", "group"];
    expect(
      await shareWritten(theirs!, await vault.call("GET", specPath), only),
    ).toBeGreaterThanOrEqual(0.8);
  });

  test.each(engines)("ours takes over configuration and state under $name", async (engine) => {
    const address = new URL(vault.endpoint).origin;
    const workspace = workspaceOf(engine, theirs!, {
      address,
      token: vault.token,
      skip_child_token: true,
    });
    await workspace.apply(configuration("one", true));
    const before = await held();

    workspace.use(ours);
    await expectNoChange(workspace, [/omits key_bits, signature_bits,/, /omits tune,/]);

    // No apply of ours has run, and yet it knows which attributes were configured.
    const edited = await workspace.apply(configuration("two", false));
    expect(new Set(Object.values(edited.actions))).toEqual(new Set(["update"]));
    expect(edited.warnings).toEqual([]);
    expect(await held()).toMatchObject({
      policy: { policy: expect.stringContaining("two") },
      role: { token_policies: ["readers", "two"], token_ttl: 0, bind_secret_id: true },
      plain: before.plain,
      user: { token_policies: ["two"] },
      entity: { id: before.entity.id, metadata: { mark: "two" }, policies: [] },
      group: { id: before.group.id, metadata: { mark: "two" }, member_entity_ids: [] },
      mount: { uuid: before.mount.uuid, description: "two", config: { default_lease_ttl: 0 } },
    });
    await vault.call("POST", "/auth/userpass/login/ann", { password: "made-up" });
    await expectNoChange(workspace);

    const less = configuration("two", false).replace(/resource .* "plain" .*/, "");
    expect((await workspace.apply(less)).actions).toEqual({
      "vault_approle_auth_backend_role.plain": "delete",
    });
    expect(await held()).not.toHaveProperty("plain");

    await vault.call("POST", PATHS.plain, { token_ttl: 0 });
    await workspace.apply(`${configuration("two", false)}
      import {\nto = vault_approle_auth_backend_role.plain\nid = "auth/approle/role/plain"\n}`);
    expect(workspace.state()["vault_approle_auth_backend_role.plain"].id).toBe(
      "auth/approle/role/plain",
    );

    await workspace.destroy();
    expect(await held()).toEqual({});
  });
});
