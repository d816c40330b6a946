import { mapRecord, own } from "../../definition/records.js";
import type { Lazy, ProviderModule, ResourceModule, ResourceOf } from "../modules.js";
import type { CustomDefinition } from "./custom-resource.js";
import { runHook } from "./guard.js";
import type { AnyHooks } from "./hooked-steps.js";
import { withLogin } from "./login.js";
import type { ProviderHooks, ResourceHooks, SettingsContext } from "./types.js";
import { sendThrough } from "./wire-hooks.js";

type ModelOf<Load> = Load extends Lazy<ResourceOf<infer Model>> ? Model : never;

export interface Hooks<Resources> extends ProviderHooks {
  /** Each key is the name of a generated resource, without the provider's prefix. */
  readonly resources?: {
    readonly [Name in keyof Resources]?: ResourceHooks<ModelOf<Resources[Name]>>;
  };
  /** Hand-written resources go here, under names that the spec does not give. */
  readonly add?: Readonly<Record<string, Lazy<ResourceModule | CustomDefinition>>> & {
    readonly [Name in keyof Resources]?: never;
  };
}

/** Adding hooks loads no resource. */
export function withHooks<Provider extends ProviderModule>(
  provider: Provider,
  hooks: Hooks<NoInfer<Provider>["resources"]>,
): ProviderModule {
  const { request, reply, sign, login, add } = hooks;
  // Hooks are attached before the provider block is known.
  const context = { settings: {} };
  const byName = hooks.resources as Readonly<Record<string, AnyHooks>> | undefined;
  const loaders: Record<string, Lazy<ResourceModule | CustomDefinition>> = {
    ...provider.resources,
    ...add,
  };
  return {
    ...provider,
    resources: mapRecord(loaders, (load, name) => async () => ({
      default: await hooked(name, (await load()).default, own(byName, name), context),
    })),
    ...(sign && { sign: (wire) => runHook("sign", {}, () => sign(wire, context)) }),
    adaptClient(plain, configured) {
      context.settings = configured.settings;
      const client = login ? withLogin(plain, login, configured) : plain;
      if (!request && !reply) return client;
      return {
        ...client,
        send: (original) => sendThrough("", hooks, context, original, (each) => client.send(each)),
      };
    },
  };
}

async function hooked(
  name: string,
  loaded: ResourceModule | CustomDefinition,
  given: AnyHooks | undefined,
  context: SettingsContext,
): Promise<ResourceModule> {
  const { definition, hooks } = "hooks" in loaded ? loaded : { definition: loaded, hooks: given };
  if (!hooks) return definition;
  const { attachHooks } = await import("./attach.js");
  return attachHooks(name, definition, hooks, context);
}
