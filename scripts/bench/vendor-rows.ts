import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inRepository, scratchDir } from "../../test/support/paths.js";
import { startKubernetes } from "../../test/support/servers/kubernetes.js";
import type { Server } from "../../test/support/servers/server.js";
import { startVault } from "../../test/support/servers/vault.js";
import { fromSpec, vendorProvider } from "./providers.js";
import type { Row } from "./row.js";
import { Stack } from "./stack.js";

/** Both sides manage the same objects on one real server. */
interface Vendor<Running extends Server> {
  readonly name: string;
  readonly title: string;
  readonly version: string;
  readonly specPath: string;
  start(): Promise<Running>;
  readonly ours: Side<Running>;
  readonly theirs: Side<Running>;
}

interface Side<Running> {
  settings(server: Running): object;
  /** `name` is an HCL string. */
  resource(name: string): readonly [type: string, body: string];
}

const policy = (name: string) =>
  [
    "vault_policy",
    `name = ${name}\npolicy = "path \\"secret/\${count.index}\\" { capabilities = [\\"read\\"] }"`,
  ] as const;

const VAULT: Vendor<Server> = {
  name: "vault",
  title: "Vault policies",
  version: "5.9.0",
  specPath: "/sys/internal/specs/openapi?generic_mount_paths=true",
  start: startVault,
  ours: { settings: ({ endpoint, token }) => ({ endpoint, token }), resource: policy },
  theirs: {
    settings: ({ endpoint, token }) => ({ address: new URL(endpoint).origin, token }),
    resource: policy,
  },
};

const DATA = 'data = { index = count.index, colour = "red" }';

const KUBERNETES: Vendor<Awaited<ReturnType<typeof startKubernetes>>> = {
  name: "kubernetes",
  title: "Kubernetes config maps",
  version: "3.1.0",
  specPath: "/openapi/v2",
  start: startKubernetes,
  ours: {
    settings: ({ endpoint, token, ca }) => ({ endpoint, token, ca_certificate: ca }),
    resource: (name) => [
      "kubernetes_config_map",
      `namespace = "default"\nmetadata = { name = ${name} }\n${DATA}`,
    ],
  },
  theirs: {
    settings: ({ endpoint, token, ca }) => ({ host: endpoint, token, cluster_ca_certificate: ca }),
    resource: (name) => ["kubernetes_config_map_v1", `metadata { name = ${name} }\n${DATA}`],
  },
};

const WORK = [
  { command: "plan", count: 1, time: 0.75, runs: 15 },
  { command: "plan", count: 500, time: 1, runs: 5 },
  { command: "apply", count: 500, time: 1.25, runs: 3 },
] as const;

let batches = 0;

function rowsOf<Running extends Server>(vendor: Vendor<Running>): [string, Row][] {
  const { name, version } = vendor;
  let generated: ReturnType<typeof fromSpec> | undefined;
  const generateFrom = async (server: Server) => {
    const spec = join(scratchDir("spec"), `${name}.json`);
    writeFileSync(spec, JSON.stringify(await server.call("GET", vendor.specPath)));
    return fromSpec({ spec, name, overlays: [inRepository("specs/overlays", `${name}.yaml`)] });
  };

  return WORK.map(({ command, count, time, runs }) => [
    `${name}-${command}-${count}`,
    async function* () {
      const server = await vendor.start();
      const contender = async (side: Side<Running>, provider: Awaited<typeof generated>) => {
        const stack = new Stack(provider, side.settings(server));
        const create = () => {
          const [type, body] = side.resource(`"batch-${++batches}-\${count.index}"`);
          return stack.create(`resource "${type}" "all" {\ncount = ${count}\n${body}\n}\n`);
        };
        if (command === "apply") return create;
        await create();
        return () => stack.plan();
      };
      try {
        yield {
          work: `\`${command}\` of ${count}, ${vendor.title}`,
          beside: `hashicorp/${name} ${version}`,
          limit: { time, memory: 1.5 },
          runs,
          ours: await contender(vendor.ours, await (generated ??= generateFrom(server))),
          theirs: await contender(vendor.theirs, await vendorProvider(name, version)),
        };
      } finally {
        await server.stop();
      }
    },
  ]);
}

export const vendorRows = Object.fromEntries([...rowsOf(VAULT), ...rowsOf(KUBERNETES)]);
