import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { flat, type Layout, namesIn, nested, openCdn, takeWrites } from "../support/cdn.js";
import { engines } from "../support/index.js";
import { stories } from "./released-versions/configurations.js";

const fixture = (file: string) =>
  readFileSync(join(import.meta.dirname, "released-versions", file), "utf8");

describe.each(engines)("what commit 0945b6a stored of versions, under $name", (engine) => {
  async function opened(layout: Layout) {
    const { api, workspace } = await openCdn(engine, layout);
    api.services = JSON.parse(fixture("services.json"));
    return {
      api,
      workspace: workspace.write(fixture(`${layout.layout}.tfstate`), "terraform.tfstate"),
    };
  }

  test("every change in an unfinished flat draft goes live", async () => {
    const { api, workspace } = await opened(flat);
    expect(api.service("flat").versions.at(-1)!.comment).toMatch(/^Terraform draft 3, .*to delete/);
    await workspace.apply(stories.flat.after("added.example.test"));
    const live = api.live("flat");
    expect(namesIn(live, "backends")).toEqual(["added", "origin", "spare"]);
    expect(namesIn(live, "conditions")).toEqual([]);
    expect(live.children.domains["shop.example.test"].comment).toBe("");
    expect(api.service("flat").wentLive).toHaveLength(2);
    await workspace.expectEmptyPlan();
  });

  test("a nested draft in review plans nothing, and is the one that goes live", async () => {
    const { api, workspace } = await opened(nested);
    await workspace.expectEmptyPlan(stories.nested.after());
    const { warnings } = await workspace.apply(stories.nested.after(true));
    expect(warnings).toEqual([expect.stringContaining("cannot be checked for edits")]);
    expect(takeWrites(api)).toEqual(["PUT 3/activate"]);
  });
});
