import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CdnApi } from "../fakes/cdn-api.js";
import { Refusal } from "../fakes/fake-api.js";
import { only, ShufflingApi } from "../fakes/shuffling-api.js";
import { MINIMAL, nested, takeWrites } from "../support/cdn.js";
import { thingSchema } from "../support/cli.js";
import { resource } from "../support/example.js";
import { writeFiles } from "../support/files.js";
import { engines, inRepository, providerFromSpec, scratchDir } from "../support/index.js";
import { Workspace, type Engine, type Provider } from "../support/index.js";
import { collectionsSpec, providerOf } from "../support/inline-spec.js";
import { findProgram } from "../support/programs.js";

const text = { type: "string" };
const logins = (as: string) => ({
  type: "array",
  items: { type: "object", required: ["host"], properties: { host: text, token: text } },
  "x-identifying-keys": { keys: ["host"], as },
});
const SPEC = collectionsSpec({
  "/users": {
    update: "patch",
    schema: {
      ...thingSchema({
        name: text,
        password: text,
        seed_secret: { ...text, "x-terraform": { forceNew: true } },
      }),
      required: ["password"],
    },
    updateSchema: thingSchema({ name: text, password: text }),
  },
  "/mirrors": {
    update: "put",
    schema: thingSchema({
      name: text,
      apiKey: text,
      logins: logins("list"),
      spares: logins("set"),
    }),
  },
});

/** Gives every secret back in plain text. A PUT forgets what it leaves out. */
class LeakyApi extends ShufflingApi {
  readonly users = this.collection("/users", {
    update: "PATCH",
    store: (body, old) => {
      if (body.password === "too-short") throw new Refusal(422, `bad password ${body.password}`);
      return { ...old, ...body };
    },
    show: ({ password, ...user }) => ({ ...user, password: password && "********" }),
  });
  readonly mirrors = this.collection("/mirrors", {
    update: "PUT",
    store: (body) => body,
    show: (mirror) => ({ ...mirror, logins: this.shuffled(mirror.logins) }),
  });
}

let provider: Provider;
beforeAll(async () => {
  provider = await providerOf("vault", SPEC);
});

async function open(engine: Engine) {
  const api = await new LeakyApi().start();
  onTestFinished(() => api.stop());
  return { api, workspace: new Workspace(engine, provider, { endpoint: api.endpoint }) };
}

const user = (attributes: object) => resource("vault_user", { name: "ann", ...attributes });
const mirror = (attributes: object) => resource("vault_mirror", { name: "m", ...attributes });

describe.each(engines)("$name", (engine) => {
  test("a secret is sent at create, with a new version and in a PUT, and is never stored", async () => {
    const { api, workspace } = await open(engine);
    const config = (name: string, secret: string, version: number) =>
      'variable "key" {\n ephemeral = true\n default = "hush-key"\n}\n' +
      user({ name, password_wo: secret, password_wo_version: version }) +
      mirror({
        name,
        api_key_wo: "${var.key}",
        logins: [
          { host: "a", token_wo: secret, token_wo_version: version },
          { host: "b", token: "stored" },
        ],
      });
    const apply = async (hcl: string) => {
      expect((await workspace.apply(hcl)).warnings).toEqual([]);
      expect(workspace.read("terraform.tfstate")).not.toContain("hush");
      return api.takeWrites().find(({ method }) => method === "PATCH")?.body;
    };

    await apply(config("ann", "hush-1", 1));
    expect(only(api.users).password).toBe("hush-1");
    await workspace.expectEmptyPlan(config("ann", "hush-2", 1));

    expect(await apply(config("bob", "hush-1", 1))).not.toHaveProperty("password");
    expect(await apply(config("bob", "hush-2", 2))).toEqual({ password: "hush-2" });
    expect(only(api.mirrors)).toMatchObject({
      apiKey: "hush-key",
      logins: [
        { host: "a", token: "hush-2" },
        { host: "b", token: "stored" },
      ],
    });

    const { errors } = await workspace.failingApply(config("bob", "too-short", 3));
    expect(errors).toEqual([expect.stringContaining("bad password (redacted)")]);
  });

  test("a stored secret moves out of the state in place, and a create-only one replaces", async () => {
    const { api, workspace } = await open(engine);
    await workspace.apply(
      user({ password: "hush-1", seed_secret: "hush-2" }) + mirror({ api_key_wo: "k" }),
    );
    api.takeWrites();
    const moved = { password_wo: "hush-1", seed_secret_wo: "hush-2" };
    await workspace.apply(user(moved) + mirror({}));
    expect(api.takeWrites().map(({ method, body }) => [method, body.apiKey])).toEqual([
      ["PUT", ""],
    ]);
    expect(workspace.read("terraform.tfstate")).not.toContain("hush");
    const { actions } = await workspace.apply(
      user({ ...moved, seed_secret_wo_version: 1 }) + mirror({}),
    );
    expect(actions).toEqual({ "vault_user.test": "replace" });
    expect(only(api.users)).toMatchObject({ password: "hush-1", seed_secret: "hush-2" });
  });

  test("both forms, neither of a required one, and a version alone are errors", async () => {
    const { workspace } = await open(engine);
    const { errors } = await workspace.failingPlan(
      user({}) +
        mirror({
          api_key: "hush",
          api_key_wo: "hush",
          logins: [{ host: "a", token_wo_version: 1 }],
        }),
    );
    expect(errors.toSorted()).toEqual([
      expect.stringContaining("only one of api_key and api_key_wo"),
      expect.stringContaining("Set password or password_wo"),
      expect.stringContaining("In logins[0]: token_wo_version says when"),
    ]);
  });
});

test("a child of a versioned parent is updated in place when its secret's version changes", async () => {
  const spec = readFileSync(inRepository("specs/cdn.yaml"), "utf8").replace(
    "address: { type: string,",
    "address: { type: string, format: password,",
  );
  const folder = writeFiles(scratchDir("spec"), { "cdn.yaml": spec });
  const cdn = await providerFromSpec({ spec: join(folder, "cdn.yaml"), name: "cdn" });
  const api = await new CdnApi().start();
  onTestFinished(() => api.stop());
  const workspace = new Workspace(engines[0], cdn, { endpoint: api.endpoint });
  const shop = (version: number) => {
    const origin = { address_wo: `hush${version}.example.test`, address_wo_version: version };
    return nested.service("shop", { ...MINIMAL, backend: { origin } });
  };

  await workspace.apply(shop(1));
  takeWrites(api);
  expect((await workspace.apply(shop(2))).warnings).toEqual([]);
  const writes = takeWrites(api).filter((line) => line.includes("backends"));
  expect(writes).toEqual([expect.stringMatching(/^(PUT|PATCH) /)]);
  expect(api.live("shop").children.backends.origin.address).toBe("hush2.example.test");
  expect(workspace.read("terraform.tfstate")).not.toContain("hush");
  await workspace.expectEmptyPlan();
});

const oldTofu = findProgram("tofu-1.9");

test.runIf(oldTofu)("an engine without write-only attributes takes the ordinary one", async () => {
  const { api, workspace } = await open({ name: "tofu-1.9", program: String(oldTofu) });
  await workspace.apply(user({ password: "plain" }));
  expect(only(api.users).password).toBe("plain");
  const { errors } = await workspace.failingPlan(user({ password_wo: "hush" }));
  expect(errors).toEqual([expect.stringMatching(/1\.11.*or set password\./s)]);
});
