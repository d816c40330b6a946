import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { engines, type Json, type Workspace } from "../support/index.js";
import { giteaProgram } from "../support/servers/gitea.js";
import type { Server } from "../support/servers/server.js";
import { useGitea } from "./gitea-setup.js";

const base64 = (text: string) => Buffer.from(text).toString("base64");

/** Passes requests on to Gitea. The first one that matches waits for `act`, and goes on if that says so. */
async function intercept(
  gitea: Server,
  workspace: Workspace,
  on: RegExp,
  act: () => Promise<boolean>,
) {
  let isArmed = true;
  const proxy = createServer(async (incoming, outgoing) => {
    const { method, url = "", headers } = incoming;
    const strikes = isArmed && on.test(`${method} ${url}`);
    if (strikes) isArmed = false;
    if (strikes && !(await act())) return void outgoing.destroy();
    const passed = request(new URL(url, gitea.endpoint), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const { token } = gitea;
  const { port } = proxy.address() as AddressInfo;
  workspace.configure({ endpoint: `http://127.0.0.1:${port}/api/v1`, token });
  onTestFinished(() => {
    proxy.close().closeAllConnections();
    workspace.configure({ endpoint: gitea.endpoint, token });
  });
}

describe.skipIf(!giteaProgram)("the files of a real Gitea repository", () => {
  const open = useGitea("gitea-files");

  // Each step starts where the one before it ended.
  describe.each(engines)("under $name", (engine) => {
    const org = `${engine.name}-files`;
    const repo = `/repos/${org}/site`;
    let gitea: Server;
    let workspace: Workspace;
    beforeAll(async () => {
      ({ gitea, workspace } = open(engine));
      await gitea.call("POST", "/orgs", { username: org });
    });

    const site = (files: Record<string, string>) => `resource "gitea_repo" "site" {
      org            = "${org}"
      name           = "site"
      auto_init      = true
      default_branch = "main"
      allow_fast_forward_only_merge = true
      has_pull_requests             = true
      file = { for path, text in ${JSON.stringify(files)} : path => { content = base64encode(text) } }
    }`;
    const head = async () => (await gitea.call("GET", `${repo}/branches/main`)).commit.id;
    const branches = async () =>
      (await gitea.call("GET", `${repo}/branches`)).map(({ name }: Json) => name);
    const pulls = async () =>
      (await gitea.call("GET", `${repo}/pulls?state=all`)).map(({ merged, state }: Json) =>
        merged ? "merged" : state,
      );
    async function onMain() {
      const { tree } = await gitea.call("GET", `${repo}/git/trees/${await head()}?recursive=true`);
      const files = tree.filter(({ type, path }: Json) => type === "blob" && path !== "README.md");
      const texts = files.map(async ({ path }: Json) => {
        const { content } = await gitea.call("GET", `${repo}/contents/${path}`);
        return [path, Buffer.from(content, "base64").toString()];
      });
      return Object.fromEntries(await Promise.all(texts));
    }
    const commit = (path: string, text: string, sha?: string) =>
      gitea.call(sha ? "PUT" : "POST", `${repo}/contents/${path}`, { content: base64(text), sha });

    const files = { "conf/app.ini": "two", "new.txt": "new" };

    test("three edits land together, or not at all", async () => {
      // A file will take this folder's place.
      const first = { "conf/app.ini": "one", "new.txt/old": "old" };
      expect((await workspace.apply(site(first))).warnings).toEqual([]);
      expect(await onMain()).toEqual(first);

      // A file cannot lie below another file.
      const before = await head();
      await workspace.failingApply(site({ ...files, "new.txt/below": "x" }));
      expect([await head(), await branches()]).toEqual([before, ["main"]]);

      expect((await workspace.apply(site(files))).warnings).toEqual([]);
      expect(await onMain()).toEqual(files);
      expect([await pulls(), await branches()]).toEqual([["merged", "merged"], ["main"]]);
      expect(workspace.state()["gitea_repo.site"].active_version).toBe(await head());
      await workspace.expectEmptyPlan();
    });

    test("an outside commit is drift in a configured file, and any other file stays", async () => {
      await commit("conf/theirs.ini", "theirs");
      await workspace.expectEmptyPlan();
      const { sha } = await gitea.call("GET", `${repo}/contents/new.txt`);
      await commit("new.txt", "by hand", sha);
      const { changes } = await workspace.plan();
      expect(changes["gitea_repo.site"].changed).toContainEqual(
        expect.stringMatching(/new\.txt.*content/),
      );
      await workspace.apply();
      expect(await onMain()).toEqual({ ...files, "conf/theirs.ini": "theirs" });
    });

    test("a main that moves at the last moment is left alone", async () => {
      let theirs = "";
      await intercept(gitea, workspace, /^POST .*\/merge/, async () => {
        theirs = (await commit("theirs.txt", "theirs")).commit.sha;
        return true;
      });
      const { errors } = await workspace.failingApply(site({ ...files, "new.txt": "newer" }));
      expect(errors).toEqual([expect.stringContaining("Another version went live")]);
      expect([await head(), await branches()]).toEqual([theirs, ["main"]]);
    });

    test.each([
      ["before the merge", /^POST .*\/pulls$/],
      ["after the merge", /^DELETE .*\/branches\//],
    ])("after a kill %s, the next apply leaves no branch", async (text, on) => {
      await intercept(gitea, workspace, on, async () => {
        process.kill(-run.child.pid!, "SIGKILL");
        return false;
      });
      const run = workspace
        .write(site({ ...files, "new.txt": text }))
        .spawn("apply", "-auto-approve");
      await run.finished;
      expect(await branches()).toHaveLength(2);

      await workspace.apply();
      const theirs = { "conf/theirs.ini": "theirs", "theirs.txt": "theirs" };
      expect(await onMain()).toEqual({ ...files, "new.txt": text, ...theirs });
      expect(await branches()).toEqual(["main"]);
      expect(await pulls()).not.toContain("open");
    });
  });
});
