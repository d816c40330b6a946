import { isDeepStrictEqual } from "node:util";
import { own, pick } from "../../definition/records.js";
import type { ResourceApi } from "../calls/resource-api.js";
import type { Steps, Write } from "../remote/steps.js";
import { type Call, warning } from "../base/errors.js";
import { type Json, parseJson, stringifyJson } from "../values/json.js";
import type { ObjectValue } from "../values/value.js";
import { decodeObject } from "../wire/decode.js";
import { encodeValue } from "../wire/encode.js";
import { secretsIn } from "../wire/secrets.js";
import { fromFields, toFields } from "./fields.js";
import { runHook } from "./guard.js";
import type { HookContext, ResourceHooks, SettingsContext } from "./types.js";
import { senderFor } from "./wire-hooks.js";

/** The compiler has checked the model of these hooks, and the runtime no longer knows it. */
export type AnyHooks = ResourceHooks<object>;

/** What a hook has changed or added is sent, as if it were configured and had changed. */
function withDesired(write: Write, desired: ObjectValue): Write {
  if (!write.edit) return { ...write, desired };
  const given = toFields(write.desired);
  const added = pick(desired, (name, value) => !isDeepStrictEqual(value, own(given, name)));
  const { authored, changed } = write.edit;
  const kept = [...changed].filter(
    (name) => own(desired, name) !== undefined || own(given, name) === undefined,
  );
  const edit = {
    authored: { ...authored, ...added },
    changed: new Set([...kept, ...Object.keys(added)]),
  };
  return { ...write, desired, edit };
}

/** One resource's hooks run around the generated steps, or in their place. */
export class HookedSteps implements Steps {
  constructor(
    private readonly resource: string,
    private readonly hooks: AnyHooks,
    private readonly generated: Steps,
    private readonly api: ResourceApi,
    private readonly shared: SettingsContext,
  ) {}

  async read(state: ObjectValue, call: Call): Promise<ObjectValue | null> {
    const { read } = this.hooks;
    const original = (at: object): Promise<ObjectValue | null> =>
      this.generated.read(this.checked(at), call);
    const object = read
      ? await this.run("read", [state], call, async (context) => {
          const result = await read(toFields(state), { ...context, original });
          return result === null ? null : this.checked(result);
        })
      : await this.generated.read(state, call);
    return object && this.transform("afterRead", object, call);
  }

  create(write: Write, call: Call): Promise<ObjectValue> {
    return this.write("create", write, call);
  }

  update(write: Write, call: Call): Promise<ObjectValue> {
    return this.write("update", write, call);
  }

  correct(at: ObjectValue, call: Call): ReturnType<Steps["correct"]> {
    return this.generated.correct(at, call);
  }

  async writeAttribute(name: string, write: Write, call: Call): Promise<boolean> {
    const desired = await this.transform("beforeWrite", write.desired, call);
    return this.generated.writeAttribute(name, { ...write, desired }, call);
  }

  async delete(state: ObjectValue, call: Call): Promise<void> {
    const { delete: remove } = this.hooks;
    const original = (at: object): Promise<void> => this.generated.delete(this.checked(at), call);
    await (remove
      ? this.run("delete", [state], call, (context) =>
          remove(toFields(state), { ...context, original }),
        )
      : this.generated.delete(state, call));
  }

  private async write(role: "create" | "update", write: Write, call: Call): Promise<ObjectValue> {
    const replacement = this.hooks[role];
    const desired = await this.transform("beforeWrite", write.desired, call);
    const original = async (fields: object): Promise<ObjectValue> => {
      const object = await this.generated[role](withDesired(write, this.checked(fields)), call);
      write.record(object);
      return object;
    };
    const record = (object: object): void => {
      write.record(this.checked(object));
    };
    const object = replacement
      ? await this.run(role, [write.at, desired], call, async (context) => {
          const more = { state: toFields(write.at), original, record };
          return this.checked(await replacement(toFields(desired), { ...context, ...more }));
        })
      : await this.generated[role](withDesired(write, desired), call);
    return this.transform("afterRead", object, call).catch((error: unknown) => {
      write.record(object);
      throw error;
    });
  }

  private async transform(
    name: "beforeWrite" | "afterRead",
    object: ObjectValue,
    call: Call,
  ): Promise<ObjectValue> {
    const hook = this.hooks[name];
    if (!hook) return object;
    return this.run(name, [object], call, async () => this.checked(await hook(toFields(object))));
  }

  private checked(fields: unknown): ObjectValue {
    return fromFields(this.api.attributes, fields);
  }

  private run<Result>(
    name: keyof AnyHooks,
    objects: readonly ObjectValue[],
    call: Call,
    work: (context: HookContext<object>) => Result | Promise<Result>,
  ): Promise<Result> {
    const { attributes } = this.api;
    const secrets = objects.flatMap((object) => secretsIn(attributes, object));
    const scope = { secrets, signal: call.signal };
    const purpose = name === "create" ? "create" : "update";
    const context: HookContext<object> = {
      ...this.shared,
      signal: call.signal,
      send: senderFor(this.api.client, scope),
      // The value passes through text, so that a plain number becomes a `Decimal`.
      decode: (json: Json) => decodeObject(attributes, parseJson(stringifyJson(json))),
      encode: (fields) =>
        encodeValue({ kind: "object", attributes }, this.checked(fields), { purpose }),
      warn: (summary, detail) => {
        call.report(warning(summary, detail));
      },
    };
    return runHook(`${this.resource}.${name}`, scope, () => work(context));
  }
}
