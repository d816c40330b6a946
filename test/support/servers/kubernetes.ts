import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../files.js";
import { scratchDir } from "../paths.js";
import { findProgram, start, type Started } from "../programs.js";
import { freePort, launch, newSecret } from "./server.js";

const [etcd, apiServer, controllers] = ["etcd", "kube-apiserver", "kube-controller-manager"].map(
  findProgram,
);
export const hasKubernetes = Boolean(etcd && apiServer && controllers);

const CONTROLLERS =
  "namespace,garbagecollector,serviceaccount,deployment,replicaset,job,pvc-protection,resourcequota";

const flags = (values: object) =>
  Object.entries(values).map(([name, value]) => `--${name}=${value}`);

/** An API server with etcd and a few controllers. Nothing runs pods. */
export async function startKubernetes() {
  const [port, token] = [await freePort(), newSecret()];
  const [store, peer] = [await freePort(), await freePort()].map(
    (one) => `http://127.0.0.1:${one}`,
  );
  const [endpoint, cwd] = [`https://127.0.0.1:${port}`, scratchDir("kubernetes")];
  const caFile = join(cwd, "certs/apiserver.crt");
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFiles(cwd, {
    "sa.key": privateKey.export({ type: "pkcs1", format: "pem" }) as string,
    "tokens.csv": `${token},admin,admin,system:masters\n`,
    kubeconfig: JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": "test",
      clusters: [{ name: "test", cluster: { server: endpoint, "certificate-authority": caFile } }],
      users: [{ name: "test", user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    }),
  });

  const options = { cwd, env: { HOME: cwd } };
  const helpers: Started[] = [];
  const stopHelpers = () =>
    Promise.all(helpers.map(({ child, finished }) => (child.kill("SIGKILL"), finished)));
  const etcdFlags = flags({
    "data-dir": "etcd",
    "unsafe-no-fsync": true,
    "listen-client-urls": store,
    "advertise-client-urls": store,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  helpers.push(start(etcd!, etcdFlags, options));
  const server = await launch({
    program: apiServer!,
    args: flags({
      "etcd-servers": store,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "secure-port": port,
      "endpoint-reconciler-type": "none",
      "cert-dir": "certs",
      "token-auth-file": "tokens.csv",
      "authorization-mode": "RBAC",
      "service-cluster-ip-range": "192.0.2.0/24",
      "service-account-key-file": "sa.key",
      "service-account-signing-key-file": "sa.key",
      "service-account-issuer": endpoint,
    }),
    options,
    endpoint,
    token,
    caFile,
    headers: { authorization: `Bearer ${token}` },
    readyPath: "/readyz",
  }).catch(async (error) => {
    await stopHelpers();
    throw error;
  });
  const controllerFlags = flags({
    kubeconfig: "kubeconfig",
    "secure-port": 0,
    "leader-elect": false,
    "service-account-private-key-file": "sa.key",
    controllers: CONTROLLERS,
  });
  helpers.push(start(controllers!, controllerFlags, options));
  return {
    ...server,
    ca: readFileSync(caFile, "utf8"),
    stop: async () => void (await Promise.all([server.stop(), stopHelpers()])),
  };
}
