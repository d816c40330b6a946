import { describe, expect, test } from "vitest";
import { DirectoryApi } from "../fakes/directory-api.js";
import { only } from "../fakes/shuffling-api.js";
import { openExample, resource } from "../support/example.js";
import { engines, type Json } from "../support/index.js";

const GROUP = "directory_group.test";
const group = (attributes: object) => resource("directory_group", { name: "Staff", ...attributes });
const index = (list: Json[], key: string, field: string) =>
  Object.fromEntries(list.map((element) => [element[key], element[field]]));

const ann = { uuid: "A1", role: "owner", access_level: 50 };
const bob = { uuid: "b2" };
const cyd = { uuid: "c3", role: "admin" };
const [dee, eve, fay, gus] = ["dee", "eve", "fay", "gus"].map((name) => ({
  email: `${name}@example.test`,
}));

describe.each(engines)("$name", (engine) => {
  const open = () => openExample(engine, "directory", new DirectoryApi());

  test("the plan is empty after apply, after a reorder and after import", async () => {
    const { api, workspace } = await open();
    const written = group({
      accounts: [ann, bob, cyd],
      invitations: [dee, eve, fay],
      tags: ["x", "y", "z"],
    });
    expect((await workspace.apply(written)).warnings).toEqual([]);
    expect(workspace.state()[GROUP].accounts).toMatchObject([
      { ...ann, membership_id: "m-a1" },
      { ...bob, role: "member", access_level: 10, membership_id: "m-b2" },
      { ...cyd, membership_id: "m-c3" },
    ]);
    await workspace.expectEmptyPlan();
    await workspace.expectEmptyPlan(
      group({
        accounts: [cyd, { ...ann, uuid: "a1" }, bob],
        invitations: [fay, dee, eve],
        tags: ["z", "x", "y"],
      }),
    );
    workspace.forget();
    await workspace.import(GROUP, only(api.groups).id);
    await workspace.expectEmptyPlan(written);

    const { changes } = await workspace.plan(
      written.replace("name =", `description = "All"\n name =`),
    );
    expect(changes[GROUP]).toMatchObject({ actions: ["update"], unknown: ["slug"] });
    await workspace.apply();
    await workspace.expectEmptyPlan();
  });

  test("editing one member shows that field alone, and so does drift", async () => {
    const { api, workspace } = await open();
    const withRole = (role: string) =>
      group({ accounts: [ann, bob, { ...cyd, role }], invitations: [dee, eve] });
    await workspace.apply(withRole("admin"));
    const { changed, unknown } = (await workspace.plan(withRole("member"))).changes[GROUP];
    expect(changed).toEqual(["accounts.2.role"]);
    expect(unknown.filter((path) => !path.startsWith("accounts.2."))).toEqual(["slug"]);
    expect((await workspace.apply()).warnings).toEqual([]);
    const { accounts } = only(api.groups);
    expect(index(accounts, "uuid", "role")).toEqual({ a1: "owner", b2: "member", c3: "member" });

    accounts.find(({ uuid }: Json) => uuid === "a1").accessLevel = 1;
    expect((await workspace.plan()).changes[GROUP].changed).toEqual(["accounts.0.access_level"]);
    accounts.push({ uuid: "z9", role: "owner" });
    await workspace.apply();
    expect(index(only(api.groups).accounts, "uuid", "accessLevel")).toEqual({
      a1: 50,
      b2: 10,
      c3: 10,
    });
  });

  test("ids stay with their elements through inserts, removals, reorders and edits", async () => {
    const { api, workspace } = await open();
    const ids: Record<string, number> = {};
    for (const [accounts, invitations] of [
      [
        [ann, bob],
        [dee, eve, fay],
      ],
      [
        [cyd, ann, bob],
        [gus, dee, eve, fay],
      ],
      [
        [bob, cyd],
        [fay, gus, eve],
      ],
      [
        [cyd, bob],
        [{ ...eve, message: "Hello" }, fay, gus],
      ],
    ] as Json[]) {
      await workspace.apply(group({ accounts, invitations }));
      const state = workspace.state()[GROUP];
      const onServer = index(only(api.groups).invitations, "email", "id");
      for (const { email } of invitations) ids[email] ??= onServer[email];
      expect(ids).toMatchObject(onServer);
      expect(index(state.invitations, "email", "id")).toEqual(onServer);
      expect(state.invitations).toMatchObject(invitations);
      expect(state.accounts).toMatchObject(
        accounts.map(({ uuid }: Json) => ({ uuid, membership_id: `m-${uuid.toLowerCase()}` })),
      );
    }
    await workspace.expectEmptyPlan();
  });

  test("a field that is never returned stays with its own element", async () => {
    const { api, workspace } = await open();
    const accounts = [{ ...ann, pin: "1111" }, bob, { ...cyd, pin: "3333" }];
    await workspace.apply(group({ accounts }));
    await workspace.expectEmptyPlan();
    await workspace.apply(group({ accounts: accounts.toReversed(), description: "Everyone" }));
    expect(index(workspace.state()[GROUP].accounts, "uuid", "pin")).toEqual({
      A1: "1111",
      b2: null,
      c3: "3333",
    });
    expect(index(only(api.groups).accounts, "uuid", "pin")).toEqual({ a1: "1111", c3: "3333" });
  });

  test("a reorder applies beside a value that is unknown at plan and turns out the same", async () => {
    const { api, workspace } = await open();
    const config = (accounts: object[], run: number) =>
      `resource "terraform_data" "text" {\n input = "Everyone"\n triggers_replace = ${run}\n}\n` +
      group({ accounts, description: "${terraform_data.text.output}" });
    await workspace.apply(config([ann, bob, cyd], 1));
    await workspace.apply(config([cyd, ann, bob], 2));
    await workspace.expectEmptyPlan();

    api.takeWrites();
    await workspace.apply(config([bob, cyd, ann], 2), "-refresh=false");
    expect(api.takeWrites()).toEqual([]);
  });

  test("a duplicate key is an error at plan that names the element", async () => {
    const { api, workspace } = await open();
    const { errors } = await workspace.failingPlan(group({ accounts: [ann, bob, { uuid: "B2" }] }));
    expect(errors).toEqual([expect.stringMatching(/uuid.*b2/is)]);
    expect(api.requests).toEqual([]);
  });
});
