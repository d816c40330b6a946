import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, type Provider } from "../support/index.js";
import { hasKubernetes, startKubernetes } from "../support/servers/kubernetes.js";
import { providerFromServer } from "../support/servers/provider.js";
import { expectNoChange, handWritten, shareWritten, workspaceOf } from "./migration.js";

const specPath = "/openapi/v2";
const only = ["namespace", "config_map", "secret", "role"];
const theirs = handWritten("kubernetes");
let kubernetes: Awaited<ReturnType<typeof startKubernetes>>;
let ours: Provider;

/** `extra` adds an attribute, a key or a block to each object. */
function configuration(mark: string, extra: boolean) {
  const also = (text: string) => (extra ? text : "");
  const metadata = (more = "") =>
    `metadata {\nname = "app"\nlabels = { mark = "${mark}" }\n${more}\n}`;
  const inApp = metadata("namespace = kubernetes_namespace_v1.it.metadata[0].name");
  return `
    resource "kubernetes_namespace_v1" "it" {
      ${metadata(also('annotations = { owner = "web" }'))}
      timeouts { delete = "2m" }
    }
    resource "kubernetes_config_map" "it" {
      ${inApp}
      data = { banner = "${mark}" }
      ${also('binary_data = { blob = "AAE=" }')}
    }
    resource "kubernetes_secret_v1" "it" {
      ${metadata()}
      data = { password = "${mark}" ${also(', user = "ann"')} }
    }
    resource "kubernetes_secret" "mixed" {
      ${inApp}
      data        = { text = "${mark}" }
      binary_data = { blob = "AAE=" }
    }
    resource "kubernetes_role_v1" "it" {
      ${inApp}
      dynamic "rule" {
        for_each = ["pods" ${also(', "services"')}]
        content {
          api_groups = [""]
          resources  = [rule.value]
          verbs      = ["list", "get"]
        }
      }
    }
    output "ids" { value = [kubernetes_role_v1.it.id, kubernetes_secret_v1.it.metadata[0].uid] }`;
}

const PATHS = {
  namespace: "/api/v1/namespaces/app",
  map: "/api/v1/namespaces/app/configmaps/app",
  secret: "/api/v1/namespaces/default/secrets/app",
  mixed: "/api/v1/namespaces/app/secrets/app",
  role: "/apis/rbac.authorization.k8s.io/v1/namespaces/app/roles/app",
};

async function held() {
  const entries = Object.entries(PATHS).map(async ([name, path]) =>
    (await kubernetes.status(path)) === 200 ? [[name, await kubernetes.call("GET", path)]] : [],
  );
  return Object.fromEntries((await Promise.all(entries)).flat());
}

describe.skipIf(!hasKubernetes || !theirs)(
  "in the place of HashiCorp's Kubernetes provider",
  () => {
    beforeAll(async () => {
      kubernetes = await startKubernetes();
      ours = await providerFromServer(kubernetes, {
        name: "kubernetes",
        specPath,
        only,
        layers: ["kubernetes-migration"],
      });
    });
    afterAll(() => kubernetes?.stop());

    test("migrate writes at least 80% of the overlay", async () => {
      expect(
        await shareWritten(theirs!, await kubernetes.call("GET", specPath), only),
      ).toBeGreaterThanOrEqual(0.8);
    });

    test.each(engines)("ours takes over configuration and state under $name", async (engine) => {
      const { endpoint: host, token, ca } = kubernetes;
      const workspace = workspaceOf(engine, theirs!, { host, token, cluster_ca_certificate: ca });
      await workspace.apply(configuration("one", true));
      const before = await held();

      workspace.use(ours);
      // The server holds both maps of the mixed secret in one.
      await expectNoChange(workspace, [/has keys in (binary_)?data, /]);

      const edited = await workspace.apply(configuration("two", false));
      expect(Object.values(edited.actions)).toEqual(Array(5).fill("update"));
      expect(edited.warnings).toEqual([]);
      const after = await held();
      for (const name of Object.keys(PATHS)) {
        expect(after[name].metadata).toMatchObject({
          uid: before[name].metadata.uid,
          labels: { mark: "two" },
        });
      }
      expect(after.namespace.metadata.annotations).toBeUndefined();
      expect([after.map.data, after.map.binaryData]).toEqual([{ banner: "two" }, undefined]);
      expect(after.secret.data).toEqual({ password: btoa("two") });
      expect(after.mixed.data).toEqual({ text: btoa("two"), blob: "AAE=" });
      expect(after.role.rules).toMatchObject([{ resources: ["pods"] }]);
      await expectNoChange(workspace);

      const less = configuration("two", false).replace(
        /resource "kubernetes_config_map"[^]*?(?=resource)/,
        "",
      );
      expect((await workspace.apply(less)).actions).toEqual({
        "kubernetes_config_map.it": "delete",
      });
      expect(await held()).not.toHaveProperty("map");
      await workspace.apply(configuration("two", false));
      expect(workspace.state()["kubernetes_config_map.it"].id).toBe("app/app");

      await workspace.destroy();
      expect(await held()).toEqual({});
    });
  },
);
