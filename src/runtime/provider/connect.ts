import { settingName } from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { createClient } from "../http/client.js";
import type { ApiClient } from "../http/types.js";
import type { ProviderModule } from "../modules.js";
import type { ObjectValue } from "../values/value.js";
import { settingValue } from "./added-settings.js";
import { SettingValues } from "./setting-values.js";
import { connectionFor, ownSettings } from "./settings.js";

/** The author's hooks wrap the client. */
export function connect(
  provider: ProviderModule,
  config: ObjectValue,
  stop: AbortSignal,
): ApiClient {
  const { sign, adaptClient } = provider;
  const clientFor = (block: ObjectValue): ApiClient =>
    createClient(connectionFor(provider, block), stop, sign);
  const client = clientFor(config);
  if (!adaptClient) return client;

  const values = new SettingValues(provider, config);
  const added = mapRecord(provider.settings ?? {}, ({ attribute }) => attribute);
  const settings = Object.entries({ ...ownSettings(provider), ...added }).map(
    ([name, one]) => [settingName(provider, name), settingValue(values, name, one)] as const,
  );
  return adaptClient(client, {
    settings: Object.fromEntries(settings),
    secrets: connectionFor(provider, config).secrets,
    withToken: (token) => clientFor({ ...config, [settingName(provider, "token")]: token }),
  });
}
