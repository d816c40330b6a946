import { type ProviderSettings, settingName } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { ownSettings, settingsSchema, variablesFor } from "../../runtime/schemas.js";
import type { AttributeRecords } from "../compatibility/record.js";
import { addedEntry, type Entries, OverlayEntry } from "./overlay-text.js";
import { isSimilarName } from "./words.js";

/** Providers have these names for our settings. The likeliest comes first. */
const USUAL_NAMES: Readonly<Record<string, readonly RegExp[]>> = {
  endpoint: [
    /^((api|base|server)_)*(endpoint|ur[li])$/,
    /^((api|server)_)?(addr(ess)?|host(name)?|server)$/,
  ],
  token: [/^((api|access|auth|bearer|personal)_)+token$/, /^(api|access|auth|secret)_?key$/],
  username: [/^(user|user_name|login)$/],
  ca_certificate: [/(^|_)ca_?(cert(ificate)?s?|bundle|file)(_(file|path|pem))?$/],
  client_certificate: [/^(tls_)?client_cert(ificate)?(_(file|path|pem))?$/, /^cert_file$/],
  client_key: [/^(tls_)?client_key(_(file|path|pem))?$/, /^key_file$/],
  headers: [/^(custom|extra|http|default)_headers$/],
  max_retries: [/^(retries|retry_max|retry_count|max_retry)$/],
  requests_per_second: [/^(rate_limit|rps|qps)$/],
};

/** The entries of `x-terraform.settings` make our provider block like the old one. */
export function settingEntries(
  old: AttributeRecords,
  provider: ProviderSettings & { readonly name: string },
): Entries {
  const entries: Entries = {};
  const shown = settingsSchema(provider);
  const free = new Map([...old].filter(([name]) => !own(shown, name)));

  for (const [setting, { type }] of Object.entries(ownSettings(provider))) {
    const name = settingName(provider, setting);
    const fitting = [...free]
      .filter(([, one]) => one.type.startsWith(type.kind))
      .map(([one]) => one);
    const usual = (own(USUAL_NAMES, setting) ?? []).flatMap((pattern) =>
      fitting.filter((one) => pattern.test(one)),
    );
    const oldName = old.has(name)
      ? name
      : (usual[0] ?? fitting.find((one) => isSimilarName(one, name)));
    if (oldName === undefined) continue;
    free.delete(oldName);
    const known = variablesFor(
      {
        ...provider,
        settings: { [setting]: { ...own(provider.settings, setting), name: oldName } },
      },
      setting,
    );
    const mentioned =
      old.get(oldName)?.description?.match(/\b[A-Z][A-Z0-9]*(_[A-Z0-9]+)+\b/g) ?? [];
    const env = [...new Set(mentioned)].filter(
      (one) => type.kind !== "map" && !known.includes(one),
    );
    if (oldName === name && env.length === 0) continue;
    const suffix =
      setting === "endpoint" && !/url|uri|endpoint/.test(oldName) && pathOf(provider.endpoint);
    const value = {
      ...(oldName !== name && { name: oldName }),
      ...(env.length > 0 && { env }),
      ...(suffix && { suffix }),
    };
    const more = setting === "endpoint" ? ", and whether it needs a suffix such as /v1" : "";
    entries[setting] = new OverlayEntry(value, [
      `${oldName} is taken for ${setting}. Check its env${more}`,
    ]);
  }
  for (const [name, record] of free) {
    const entry = own(entries, name) ? undefined : addedEntry(name, record);
    if (entry) entries[name] = entry;
  }
  return entries;
}

function pathOf(endpoint = ""): string | undefined {
  return URL.parse(endpoint)?.pathname.replace(/\/$/, "");
}
