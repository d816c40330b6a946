import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { engines, Workspace, type Json, type Provider } from "../support/index.js";
import { hasKubernetes, startKubernetes } from "../support/servers/kubernetes.js";
import { providerFromServer } from "../support/servers/provider.js";
import { testWholeLife, type Subject } from "./whole-life.js";

let kubernetes: Awaited<ReturnType<typeof startKubernetes>>;
let provider: Provider;

interface Sketch extends Pick<Subject, "holds" | "hasExtra" | "secret"> {
  /** The path of its collection, with NS for that of a namespace. */
  at: string;
  hcl(extra: boolean): string;
}

/** Each is named `app`, and has its mark in a label. */
function subject(kind: string, { at, hcl, ...rest }: Sketch): Subject {
  const isNamespaced = at.includes("NS");
  const path = `${at.replace("NS", "namespaces/app")}/app`;
  const read = async () =>
    (await kubernetes.status(path)) === 200 ? kubernetes.call("GET", path) : undefined;
  return {
    ...rest,
    type: `kubernetes_${kind}`,
    hcl: (
      mark,
      extra,
    ) => `${isNamespaced ? "namespace = kubernetes_namespace.this.metadata.name" : ""}
      metadata = {
        name = "app"
        labels = { mark = "${mark}" }
        ${extra && /namespace|claim/.test(kind) ? 'annotations = { owner = "web" }' : ""}
      }
      ${hcl(extra)}`,
    markIn: ({ metadata }) => metadata.labels.mark,
    read,
    drift: ({ metadata: { resourceVersion, labels, ...metadata }, ...object }) =>
      kubernetes.call("PUT", path, {
        ...object,
        metadata: { ...metadata, labels: { ...labels, mark: "drift" } },
      }),
    remove: () => kubernetes.call("DELETE", `${path}?propagationPolicy=Background`),
    importId: () => (isNamespaced ? "app/app" : "app"),
  };
}

const pod = (more = "") =>
  `containers = [{ name = "main", image = "registry.example.test/app:1"\n${more}\n}]`;
const RBAC = "/apis/rbac.authorization.k8s.io/v1/NS";

const SUBJECTS = [
  subject("namespace", {
    at: "/api/v1/namespaces",
    hcl: () => "",
    hasExtra: ({ metadata }) => metadata.annotations?.owner === "web",
  }),
  subject("config_map", {
    at: "/api/v1/NS/configmaps",
    hcl: (extra) =>
      `data = { banner = "*** hi ***" }\n${extra ? 'binary_data = { b = "AAE=" }' : ""}`,
    holds: { data: { banner: "*** hi ***" } },
    hasExtra: (object) => "binaryData" in object,
  }),
  subject("secret", {
    at: "/api/v1/NS/secrets",
    hcl: (extra) => `string_data = { password = "made-up" ${extra ? ', user = "ann"' : ""} }`,
    holds: { data: { password: btoa("made-up") } },
    hasExtra: ({ data }) => "user" in data,
  }),
  subject("service_account", {
    at: "/api/v1/NS/serviceaccounts",
    hcl: (extra) => (extra ? "automount_service_account_token = true" : ""),
    hasExtra: (object) => "automountServiceAccountToken" in object,
  }),
  subject("role", {
    at: `${RBAC}/roles`,
    hcl: (extra) => `rules = [{ api_groups = [""], resources = ["pods"], verbs = ["get", "list"]
      ${extra ? 'resource_names = ["one"]' : ""} }]`,
    holds: { rules: [{ verbs: ["get", "list"] }] },
    hasExtra: ({ rules }) => "resourceNames" in rules[0],
  }),
  subject("role_binding", {
    at: `${RBAC}/rolebindings`,
    hcl: (
      extra,
    ) => `role_ref = { api_group = "rbac.authorization.k8s.io", kind = "Role", name = "app" }
      ${extra ? 'subjects = [{ kind = "User", name = "ann" }]' : ""}`,
    hasExtra: (object) => "subjects" in object,
  }),
  subject("service", {
    at: "/api/v1/NS/services",
    hcl: (extra) => `spec = {
      ports = [{ name = "a", port = 80, target_port = "8080" }, { name = "b", port = 81, target_port = "http" }]
      ${extra ? 'type = "NodePort"\nsession_affinity = "ClientIP"' : ""}\n}`,
    holds: { spec: { ports: [{ targetPort: 8080 }, { targetPort: "http" }] } },
    hasExtra: ({ spec }) => spec.type === "NodePort" || spec.sessionAffinity === "ClientIP",
  }),
  subject("deployment", {
    at: "/apis/apps/v1/NS/deployments",
    hcl: (extra) => `spec = {
      selector = { match_labels = { app = "web" } }
      ${extra ? "replicas = 2" : 'strategy = { type = "Recreate" }'}
      template = {
        metadata = { labels = { app = "web" } }
        spec = { ${pod(`resources = { limits = { cpu = "0.5", memory = "1024Mi" } }
          ${extra ? 'liveness_probe = { http_get = { port = "8080" } }' : ""}`)} }
      }
    }`,
    holds: {
      spec: { template: { spec: { containers: [{ resources: { limits: { cpu: "500m" } } }] } } },
    },
    hasExtra: ({ spec }) =>
      spec.replicas === 2 ||
      "rollingUpdate" in spec.strategy ||
      "livenessProbe" in spec.template.spec.containers[0],
  }),
  subject("job", {
    at: "/apis/batch/v1/NS/jobs",
    hcl: (extra) => `spec = {
      template = { spec = { restart_policy = "Never", ${pod()} } }
      ${extra ? "backoff_limit = 2" : ""}\n}`,
    hasExtra: ({ spec }) => spec.backoffLimit === 2,
  }),
  subject("persistent_volume_claim", {
    at: "/api/v1/NS/persistentvolumeclaims",
    hcl: () =>
      `spec = { access_modes = ["ReadWriteOnce"], resources = { requests = { storage = "1024Mi" } } }`,
    holds: { spec: { resources: { requests: { storage: "1Gi" } } }, status: { phase: "Pending" } },
    hasExtra: ({ metadata }) => metadata.annotations?.owner === "web",
  }),
  subject("resource_quota", {
    at: "/api/v1/NS/resourcequotas",
    hcl: (extra) => `spec = { hard = { configmaps = "1000" ${extra ? ', secrets = "50"' : ""} } }`,
    holds: { spec: { hard: { configmaps: "1k" } } },
    hasExtra: ({ spec }) => "secrets" in spec.hard,
  }),
  subject("storage_class", {
    at: "/apis/storage.k8s.io/v1/storageclasses",
    hcl: (extra) =>
      `provisioner_value = "example.test/disk"\n${extra ? 'mount_options = ["noatime"]' : ""}`,
    hasExtra: (object) => "mountOptions" in object,
  }),
];

describe.skipIf(!hasKubernetes)("a real Kubernetes", () => {
  beforeAll(async () => {
    kubernetes = await startKubernetes();
    provider = await providerFromServer(kubernetes, {
      name: "kubernetes",
      specPath: "/openapi/v2",
      layers: ["kubernetes-default-labels"],
    });
  });
  afterAll(() => kubernetes?.stop());

  describe.each(engines)("under $name", (engine) => {
    let workspace: Workspace | undefined;
    const open = () => {
      const { endpoint, token, ca } = kubernetes;
      return (workspace ??= new Workspace(engine, provider, {
        endpoint,
        token,
        ca_certificate: ca,
      }));
    };
    testWholeLife(SUBJECTS, open);

    test("default labels reach each object, beside those that the server adds", async () => {
      const { endpoint, token, ca } = kubernetes;
      const settings = { endpoint, token, ca_certificate: ca };
      const workspace = new Workspace(engine, provider, {
        ...settings,
        default_labels: { team: "ops", env: "prod" },
      });
      const name = `labelled-${engine.name}`;
      const paths = [`/api/v1/namespaces/${name}`, `/api/v1/namespaces/${name}/configmaps/app`];
      const held = () =>
        Promise.all(
          paths.map(async (path) => (await kubernetes.call("GET", path)).metadata.labels),
        );
      const own = { "kubernetes.io/metadata.name": name };
      await workspace.apply(`
        resource "kubernetes_namespace" "this" { metadata = { name = "${name}" } }
        resource "kubernetes_config_map" "this" {
          namespace = kubernetes_namespace.this.metadata.name
          metadata  = { name = "app", labels = { env = "dev" } }
        }`);
      expect(await held()).toEqual([
        { ...own, team: "ops", env: "prod" },
        { team: "ops", env: "dev" },
      ]);
      await workspace.expectEmptyPlan();
      workspace.configure({ ...settings, default_labels: { env: "test" } });
      expect((await workspace.apply()).warnings).toEqual([]);
      expect(await held()).toEqual([{ ...own, env: "test" }, { env: "dev" }]);
      await workspace.expectEmptyPlan();
    });

    test("an update keeps an annotation that a controller added, and sees a new label", async () => {
      const path = "/api/v1/namespaces/default/configmaps/shared";
      const map = (value: string) => `resource "kubernetes_config_map" "this" {
        namespace = "default"
        metadata = { name = "shared", labels = { a = "1" }, annotations = { mine = "${value}" } }\n}`;
      const add = async (key: string) => {
        const object: Json = await kubernetes.call("GET", path);
        object.metadata[key].theirs = "x";
        await kubernetes.call("PUT", path, object);
      };
      await open().apply(map("1"));
      await add("annotations");
      await open().expectEmptyPlan();
      await open().apply(map("2"));
      expect((await kubernetes.call("GET", path)).metadata.annotations).toEqual({
        mine: "2",
        theirs: "x",
      });
      await add("labels");
      expect((await open().plan()).actions).toEqual({ "kubernetes_config_map.this": "update" });
      await open().destroy();
    });
  });
});
