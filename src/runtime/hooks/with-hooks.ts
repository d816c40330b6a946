import { mapRecord, own } from "../../definition/records.js";
import type { Lazy, ProviderModule, ResourceModule, ResourceOf } from "../modules.js";
import type { Signer } from "../http/transport.js";
import type { CustomDefinition } from "./custom-resource.js";
import { runHook } from "./guard.js";
import type { AnyHooks } from "./hooked-steps.js";
import type { ProviderHooks, ResourceHooks } from "./types.js";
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

/** This adds the author's hooks to a provider. It loads no resource. */
export function withHooks<Provider extends ProviderModule>(
  provider: Provider,
  hooks: Hooks<NoInfer<Provider>["resources"]>,
): ProviderModule {
  const { request, reply, sign, add } = hooks;
  const byName = hooks.resources as Readonly<Record<string, AnyHooks>> | undefined;
  const loaders: Record<string, Lazy<ResourceModule | CustomDefinition>> = {
    ...provider.resources,
    ...add,
  };
  return {
    ...provider,
    resources: mapRecord(loaders, (load, name) => async () => ({
      default: await hooked(name, (await load()).default, own(byName, name)),
    })),
    ...(sign && { sign: guardedSigner(sign) }),
    ...((request ?? reply) && {
      adaptClient: (client) => ({
        ...client,
        send: (original) => sendThrough("", hooks, {}, original, (each) => client.send(each)),
      }),
    }),
  };
}

async function hooked(
  name: string,
  loaded: ResourceModule | CustomDefinition,
  given: AnyHooks | undefined,
): Promise<ResourceModule> {
  const { definition, hooks } = "hooks" in loaded ? loaded : { definition: loaded, hooks: given };
  if (!hooks) return definition;
  const { attachHooks } = await import("./attach.js");
  return attachHooks(name, definition, hooks);
}

function guardedSigner(sign: Signer): Signer {
  return (request) => runHook("sign", {}, () => sign(request));
}
