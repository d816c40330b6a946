import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { generate } from "../../src/index.js";
import { runProbe } from "../../src/lab/probe/run-probe.js";
import { verify } from "../../src/lab/verify/verify.js";
import { inRepository, scratchDir } from "../support/paths.js";
import { annotationsIn, yamlFile } from "../support/probe.js";
import { startGitea } from "../support/servers/gitea.js";
import { startKubernetes } from "../support/servers/kubernetes.js";
import { startMeilisearch } from "../support/servers/meilisearch.js";
import { startPowerDns } from "../support/servers/powerdns.js";
import type { Server } from "../support/servers/server.js";
import { startVault } from "../support/servers/vault.js";

interface Recipe {
  start(): Promise<Server & { ca?: string }>;
  /** The server gives its spec here, unless it is a file. */
  spec: string;
  overlays?: string[];
  /** The tests of that server manage these resources. */
  resources: string[];
  /** This object is there before the probe. */
  bystander: [path: string, body: object];
  /** These reads show all that the probe could leave or change. */
  inventory: string[];
}

const publishedMeilisearch = join(process.env.OPENAPI_CORPUS ?? "", "meilisearch.yaml");

export const RECIPES: Record<string, Recipe> = {
  gitea: {
    start: startGitea,
    spec: "/../../swagger.v1.json",
    resources: [
      ...["org", "repo", "team", "org_hook", "org_label", "repo_label", "repo_milestone"],
      ...["org_actions_variable", "repo_actions_variable", "user_actions_variable"],
    ],
    bystander: ["/orgs", { username: "bystander" }],
    inventory: [
      "/admin/orgs",
      "/repos/search",
      "/orgs/bystander/labels",
      "/user/actions/variables",
    ],
  },
  powerdns: {
    start: startPowerDns,
    spec: "/../docs",
    overlays: [inRepository("specs/overlays/powerdns-write.yaml")],
    resources: ["zone"],
    bystander: ["/servers/localhost/zones", { name: "bystander.test.", kind: "Native" }],
    inventory: ["/servers/localhost/zones", "/servers/localhost/zones/bystander.test."],
  },
  meilisearch: {
    start: startMeilisearch,
    spec: existsSync(publishedMeilisearch)
      ? publishedMeilisearch
      : inRepository("test/real/meilisearch.yaml"),
    resources: ["index", "index_settings", "key"],
    bystander: ["/keys", { actions: ["search"], indexes: ["*"], expiresAt: null }],
    inventory: ["/indexes", "/keys"],
  },
  vault: {
    start: startVault,
    spec: "/sys/internal/specs/openapi?generic_mount_paths=true",
    resources: [
      ...["sys_auth", "sys_mount", "sys_policies_acl", "auth_role", "auth_user", "role", "data"],
      ...["auth_token_role", "identity_entity_id", "identity_group_id"],
    ],
    bystander: ["/identity/entity", { name: "bystander" }],
    inventory: [
      ...["/sys/auth", "/sys/mounts", "/identity/entity/name/bystander"],
      ...[
        ...["/sys/policies/acl", "/auth/approle/role", "/auth/userpass/users", "/pki/roles"],
        ...["/auth/token/roles", "/identity/entity/id", "/identity/group/id", "/secret/metadata"],
      ].map((path) => `${path}?list=true`),
    ],
  },
  kubernetes: {
    start: startKubernetes,
    spec: "/openapi/v2",
    resources: [
      ...["namespace", "config_map", "secret", "service_account", "role", "role_binding"],
      ...["service", "deployment", "job", "persistent_volume_claim", "resource_quota"],
      "storage_class",
    ],
    bystander: ["/api/v1/namespaces", { metadata: { name: "bystander" } }],
    inventory: ["/api/v1/namespaces", "/apis/storage.k8s.io/v1/storageclasses"],
  },
};

/** Starts a server with a bystander on it. `print` gets all that the commands say. */
export async function startSandbox(name: string, print: (text: string) => void = () => undefined) {
  const recipe = RECIPES[name];
  const server = await recipe.start();
  const prefix = name.toUpperCase();
  const env = { [`${prefix}_TOKEN`]: server.token, [`${prefix}_CA_CERTIFICATE`]: server.ca ?? "" };
  const folder = scratchDir(name);
  const spec = existsSync(recipe.spec) ? recipe.spec : join(folder, "spec.json");
  if (spec !== recipe.spec)
    writeFileSync(spec, JSON.stringify(await server.call("GET", recipe.spec)));
  await server.call("POST", ...recipe.bystander);

  const values = inRepository("specs/values", `${name}.yaml`);
  const [out, overlays] = [join(folder, "probed.yaml"), recipe.overlays ?? []];
  const options = { spec, name, endpoint: server.endpoint, values, yes: true, singletons: true };
  const reporter = { print, warn: print, report: () => undefined, progress: () => undefined };
  const read = async (path: string) => {
    if ((await server.status(path)) === 404) return null;
    // A reply may hold the id of its request, or the version of the whole store.
    const reply = await server.call("GET", path);
    return reply.items ?? reply.data ?? reply;
  };
  return {
    env,
    values,
    stop: () => server.stop(),
    inventory: () => Promise.all(recipe.inventory.map(read)),
    learnt: () => annotationsIn(out),
    async probe(only = recipe.resources, engine?: string) {
      return (await runProbe({ ...options, overlays, only, out, engine }, reporter))!;
    },
    /** Verifies one resource under what was learnt, less one annotation as `learnt` names it. */
    async verifyWithout(annotation: string, engine?: string) {
      const overlay = parse(readFileSync(out, "utf8"));
      overlay.actions = overlay.actions.filter(
        (action: object) => !(annotation in annotationsIn(yamlFile({ actions: [action] }))),
      );
      const input = { ...options, overlays: [...overlays, yamlFile(overlay)] };
      const [dir, resource] = [scratchDir("source"), annotation.split(/[. ]/)[0]];
      await generate({ ...input, only: recipe.resources, out: dir, docs: false });
      return (await verify({ ...input, dir, only: [resource], engine }, reporter))!.resources[0];
    },
  };
}
