import { afterAll, beforeAll } from "vitest";
import { Workspace, type Engine, type Provider } from "../support/index.js";
import { startGitea } from "../support/servers/gitea.js";
import { providerFromServer } from "../support/servers/provider.js";
import type { Server } from "../support/servers/server.js";

/** One Gitea and one provider for the enclosing `describe`. */
export function useGitea(...layers: string[]) {
  let server: Server;
  let provider: Provider;
  beforeAll(async () => {
    server = await startGitea();
    provider = await providerFromServer(server, {
      name: "gitea",
      specPath: "/../../swagger.v1.json",
      layers,
      only: [
        "org",
        "repo",
        "team",
        "org_label",
        "org_hook",
        "repo_label",
        "repo_milestone",
        "*_variable",
      ],
    });
  });
  afterAll(() => server?.stop());
  return (engine: Engine) => ({
    gitea: server,
    workspace: new Workspace(engine, provider, { endpoint: server.endpoint, token: server.token }),
  });
}
