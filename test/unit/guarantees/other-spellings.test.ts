import { describe, expect, test } from "vitest";
import { Refusal } from "../../fakes/fake-api.js";
import { StoreApi } from "../../fakes/store-api.js";
import { array, crud, object, smallSpec, string } from "../../support/small-spec.js";
import { managed, queueWith, readOnly } from "./support.js";

describe.each(["PUT", "PATCH"] as const)("a required field that takes null, with %s", (verb) => {
  const owner = { type: ["string", "null"] };
  const rule = object({ match: string, owner }, { required: ["owner"] });

  async function strict() {
    const fields = { name: string, topic: string, owner, rules: array(rule) };
    const create = { send: object(fields, { required: ["name", "owner"] }) };
    const { api, queue } = await queueWith(fields, {
      verb,
      create,
      update: verb === "PUT" ? create : {},
    });
    api.around = ({ method, body }, usual) => {
      const whole = [...(["POST", "PUT"].includes(method) ? [body] : []), ...(body?.rules ?? [])];
      if (whole.some((one) => !("owner" in one))) throw new Refusal(400, "owner is required");
      return usual();
    };
    return { api, queue };
  }

  test("may be omitted, in a new object, an update and a new element", async () => {
    const { api, queue } = await strict();
    await queue.apply({ name: "a" });
    const config = { name: "a", topic: "b", rules: [{ match: "c" }] };
    await queue.apply(config);
    expect(api.last).toMatchObject({ topic: "b", rules: [{ match: "c", owner: null }] });
    expect(await queue.action(config)).toBe("none");
  });

  test("keeps a value that was set elsewhere", async () => {
    const { api, queue } = await strict();
    await queue.apply({ name: "a" });
    api.last.owner = "ops";
    await queue.apply({ name: "a", topic: "b" });
    expect(api.last).toMatchObject({ topic: "b", owner: "ops" });
  });
});

describe("a field that replies spell in their own way", () => {
  const oneOf = (...values: string[]) => ({ ...string, enum: values });
  const quoting = (description: string) => ({ ...string, description });

  async function showing(sent: object, shown: object, show: (stored) => unknown) {
    const api = new StoreApi();
    api.show = (stored) => ({ ...stored, level: show(stored.level) });
    const [send, reply] = [{ level: sent }, { id: readOnly, level: shown }].map((more) =>
      object({ name: string, ...more }),
    );
    return { api, queue: await managed(smallSpec(crud("/queues/{id}", send, reply)), api) };
  }

  test.each([
    [oneOf("low", "high"), oneOf("LOW", "HIGH")],
    [quoting('Either "low" or "high".'), quoting('It is "LOW" or "HIGH".')],
  ])("shows drift and no false diff, if only the letter case differs", async (sent, shown) => {
    const { api, queue } = await showing(sent, shown, (level) => level.toUpperCase());
    await queue.apply({ name: "a", level: "low" });
    expect(await queue.action({ name: "a", level: "low" })).toBe("none");
    api.last.level = "high";
    expect(await queue.action({ name: "a", level: "low" })).toBe("update");
  });

  test("is kept as written, if no reply could equal it", async () => {
    const { queue } = await showing(oneOf("low", "high"), oneOf("L1", "L2"), () => "L1");
    await queue.apply({ name: "a", level: "low" });
    expect(await queue.action({ name: "a", level: "low" })).toBe("none");
    expect(queue.state()).toMatchObject({ level: "low", level_details: "L1" });
  });
});
