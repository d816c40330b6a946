import { join } from "node:path";
import { CdnApi } from "../../test/fakes/cdn-api.js";
import type { FakeApi } from "../../test/fakes/fake-api.js";
import { inRepository } from "../../test/support/paths.js";
import { packagedProvider, type Provider } from "../../test/support/providers.js";
import { labelApi, widgetsApi } from "./apis.js";
import { cdnService, LABEL, widgets } from "./configurations.js";
import { fromSpec } from "./providers.js";
import { corpusSpec, type Row } from "./row.js";
import { Stack } from "./stack.js";

interface Growth {
  readonly of: string;
  readonly usual: number;
  provider(): Promise<Provider>;
  api(): FakeApi;
  configuration(size: number): string;
}

let widgetsBuilt: Promise<Provider> | undefined;
const widgetsProvider = () =>
  (widgetsBuilt ??= fromSpec({ spec: join(import.meta.dirname, "widgets.yaml"), name: "bench" }));

async function applied(provider: Provider, api: FakeApi, hcl: string) {
  await api.start();
  const stack = new Stack(provider, { endpoint: api.endpoint });
  await stack.create(hcl);
  return { stack, api };
}

function tenTimes({ of, usual, provider, api, configuration }: Growth): Row {
  return async function* () {
    const built = await provider();
    const small = await applied(built, api(), configuration(usual));
    const large = await applied(built, api(), configuration(10 * usual));
    yield {
      work: `Provider's CPU for ${10 * usual} ${of}`,
      beside: `${usual} ${of}`,
      limit: { time: 12, memory: 12 },
      runs: 1,
      ours: () => large.stack.providerShareOfPlan(),
      theirs: () => small.stack.providerShareOfPlan(),
    };
    await Promise.all([small.api.stop(), large.api.stop()]);
  };
}

const wholeGitHub: Row = async function* () {
  const spec = corpusSpec("github.json");
  if (!spec) return;
  const labelWith = async (only?: string[]) =>
    applied(await fromSpec({ spec, name: "github", only }), labelApi(), LABEL);
  const [whole, single] = [await labelWith(), await labelWith(["repo_label"])];
  yield {
    work: "`plan` of 1 with all of GitHub",
    beside: "that resource alone",
    limit: { time: 2 },
    runs: 7,
    ours: () => whole.stack.plan(),
    theirs: () => single.stack.plan(),
  };
  await Promise.all([whole.api.stop(), single.api.stop()]);
};

export const growthRows: Record<string, Row> = {
  "plan-github": wholeGitHub,
  resources: tenTimes({
    of: "resources",
    usual: 100,
    provider: widgetsProvider,
    api: widgetsApi,
    configuration: widgets,
  }),
  elements: tenTimes({
    of: "list elements",
    usual: 500,
    provider: widgetsProvider,
    api: widgetsApi,
    configuration: (size) => widgets(1, size),
  }),
  children: tenTimes({
    of: "children",
    usual: 100,
    provider: () => packagedProvider({ dir: inRepository("generated/cdn") }),
    api: () => Object.assign(new CdnApi(), { writeTime: 0 }),
    configuration: cdnService,
  }),
};
