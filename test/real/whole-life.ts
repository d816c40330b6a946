import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import type { Json, Workspace } from "../support/index.js";

/** One resource of a real server. Its `mark` is a text that an update changes in place. */
export interface Subject {
  type: string;
  /** Its arguments, with those of `extra` or without. */
  hcl(mark: string, extra: boolean): string;
  /** What the server must hold whatever the mark. */
  holds?: object;
  markIn(object: Json): unknown;
  /** Whether the server holds what `extra` configures. */
  hasExtra(object: Json): boolean;
  /** Its configuration always holds `extra`, since nothing says what clears it. */
  keepsExtra?: boolean;
  /** Undefined for an object that is gone. */
  read(): Promise<Json>;
  /** Gives it another mark, behind the provider's back. */
  drift(object: Json): Promise<unknown>;
  remove(object: Json): Promise<unknown>;
  importId(object: Json): string;
  /** The engines generate no configuration for a secret, so this is added to it. */
  secret?(mark: string): string;
}

/** Takes every subject through a resource's whole life. Each test starts where the last ended. */
export function testWholeLife(subjects: Subject[], open: () => Workspace) {
  const address = ({ type }: Subject) => `${type}.this`;
  const all = (action: string) => Object.fromEntries(subjects.map((one) => [address(one), action]));
  const configuration = (mark: string, extra = false) =>
    subjects.map((one) => `resource "${one.type}" "this" {\n${one.hcl(mark, extra)}\n}\n`).join("");
  const importIds = async () =>
    Object.fromEntries(
      await Promise.all(
        subjects.map(async (one) => [address(one), one.importId(await one.read())]),
      ),
    );

  async function expectOnServer(mark: string, extra = false) {
    for (const { type, read, holds = {}, markIn, hasExtra, keepsExtra } of subjects) {
      const object = await read();
      expect(object, type).toMatchObject(holds);
      expect({ type, mark: markIn(object), extra: hasExtra(object) }).toEqual({
        type,
        mark,
        extra: keepsExtra ?? extra,
      });
    }
  }

  async function applies(hcl: string | undefined, action: string, mark: string, extra = false) {
    const { actions, warnings } = await open().apply(hcl);
    expect(actions).toEqual(all(action));
    expect(
      warnings.filter((text) => !/^(Provider development|Deprecated|Imported values)/.test(text)),
    ).toEqual([]);
    await expectOnServer(mark, extra);
    await open().expectEmptyPlan();
  }

  test("creates", () => applies(configuration("one", true), "create", "one", true));
  test("updates", () => applies(configuration("two", true), "update", "two", true));
  if (!subjects.some(({ keepsExtra }) => keepsExtra))
    test("clears a removed attribute", () => applies(configuration("two"), "update", "two"));

  test("repairs drift", async () => {
    for (const one of subjects) await one.drift(await one.read());
    await applies(undefined, "update", "two");
  });

  test("creates again what was deleted outside", async () => {
    for (const one of subjects.toReversed()) await one.remove(await one.read());
    for (const one of subjects) {
      await vi.waitFor(async () => expect(await one.read()).toBeUndefined(), 120_000);
    }
    await applies(undefined, "create", "two");
  });

  test("leaves alone what it did not create, and then imports it", async () => {
    const [workspace, ids] = [open(), await importIds()];
    workspace.forget();
    const { errors } = await workspace.failingApply(configuration("theirs"));
    expect(errors.filter((text) => !text.includes("import {"))).toEqual([]);
    expect(workspace.state()).toEqual({});
    await expectOnServer("two");

    const blocks = Object.entries(ids).map(([to, id]) => `import {\nto = ${to}\nid = "${id}"\n}\n`);
    await workspace.apply(configuration("two") + blocks.join(""));
    await expectOnServer("two");
    await workspace.expectEmptyPlan(configuration("two"));
  });

  test("generates a configuration that can be edited twice", async () => {
    const [workspace, ids] = [open(), await importIds()];
    workspace.forget();
    const blocks = Object.entries(ids).map(([to, id]) => `import {\nto = ${to}\nid = "${id}"\n}\n`);
    // This fails for a required secret, and still writes the file.
    await workspace.write(blocks.join("")).run("plan", "-generate-config-out=generated.tf");
    const generated = subjects.reduce((text, { type, secret }) => {
      if (!secret) return text;
      const [name] = secret("two").split(" ");
      return text.replace(
        new RegExp(`("${type}" "this" [^]*?\\n) {2}${name} +=.*`),
        `$1${secret("two")}`,
      );
    }, workspace.read("generated.tf"));
    rmSync(join(workspace.dir, "generated.tf"));
    await workspace.apply(generated + blocks.join(""));
    await expectOnServer("two");
    for (const mark of ["three", "four"]) {
      await applies(generated.replace(/(?<!\w)two(?!\w)/g, mark), "update", mark);
    }
  });

  test("destroys", async () => {
    await open().destroy();
    for (const { type, read } of subjects) expect(await read(), type).toBeUndefined();
  });
}
