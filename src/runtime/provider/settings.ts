import type { Access } from "../../definition/access.js";
import { PLACEHOLDER } from "../../definition/address.js";
import { isScalarType } from "../../definition/attribute-facts.js";
import type { Attribute, Attributes } from "../../definition/attribute.js";
import { type ProviderSettings, settingName } from "../../definition/provider.js";
import { mapRecord, own } from "../../definition/records.js";
import type { Connection, Limits } from "../http/connection.js";
import { hasUnknown, type ObjectValue } from "../values/value.js";
import { addedSettings } from "./added-settings.js";
import { tlsFor } from "./certificates.js";
import { credentialsFor } from "./credentials.js";
import { type NamedSettings, SettingValues, variablesFor } from "./setting-values.js";
import { UnknownSettings } from "../lifecycle/unknown-settings.js";
import { tagSetting } from "../../definition/default-tags.js";

const DEFAULTS = { maxRetries: 6, retryDelay: "250ms", requestTimeout: "60s", replyMegabytes: 100 };

export function settingsSchema(provider: NamedSettings): Attributes {
  const added = mapRecord(provider.settings ?? {}, ({ attribute }) => attribute);
  const entries = Object.entries({ ...ownSettings(provider), ...added }).map(([name, one]) => {
    const variables = variablesFor(provider, name).map((variable) => `\`${variable}\``);
    const isRead = isScalarType(one.type) && !one.unsupported;
    const source = isRead && `Also read from ${variables.join(" or ")}.`;
    const description = [one.description, source].filter(Boolean).join(" ");
    return [settingName(provider, name), { ...one, description }] as const;
  });
  return Object.fromEntries(entries);
}

/** The provider has these settings whatever `x-terraform.settings` says. */
export function ownSettings(provider: ProviderSettings): Attributes {
  const { oauth, server } = provider;
  const text = (meaning = "", byDefault?: string | number): Attribute => ({
    type: { kind: "string" },
    mode: "optional",
    description: [meaning, byDefault === undefined ? "" : `By default \`${byDefault}\`.`]
      .filter(Boolean)
      .join(" "),
  });
  const secret = (meaning: string): Attribute => ({
    ...text(meaning),
    sensitive: true,
  });
  const number = (meaning: string, byDefault: number): Attribute => ({
    ...text(meaning, byDefault),
    type: { kind: "number" },
  });
  return {
    ...mapRecord({ ...provider.globals, ...server?.variables }, (setting) =>
      text(setting.description, setting.default),
    ),
    endpoint: text("The API's whole base URL.", provider.endpoint),
    token: secret("The bearer token or API key."),
    ...mapRecord(provider.keys ?? {}, (key) =>
      secret(`The key for \`${key.name}\` in each request's ${key.in}.`),
    ),
    username: text("The user for basic or digest authentication."),
    password: secret("The password for basic or digest authentication."),
    ...(oauth && {
      client_id: text("The OAuth 2.0 client that asks for access tokens."),
      client_secret: secret("The OAuth 2.0 client's secret."),
      token_url: text("Where access tokens are issued.", oauth.tokenUrl),
      scopes: text("The scopes to ask for, separated by spaces.", oauth.scopes?.join(" ")),
    }),
    headers: {
      type: { kind: "map", element: { kind: "string" } },
      mode: "optional",
      sensitive: true,
      description: "Headers to send with every request.",
    },
    ...mapRecord(provider.defaultTags ?? {}, tagSetting),
    ca_certificate: text("More authorities to trust: PEM text or a file's path."),
    client_certificate: text("For mutual TLS: PEM text or a file's path."),
    client_key: secret("The client certificate's key: PEM text or a file's path."),
    max_retries: number("How often a request is repeated.", DEFAULTS.maxRetries),
    retry_delay: text("The first wait, which then doubles.", DEFAULTS.retryDelay),
    request_timeout: text("The time for one attempt.", DEFAULTS.requestTimeout),
    requests_per_second: number("The rate limit, or 0 for none.", provider.requestsPerSecond ?? 0),
    max_reply_megabytes: number("The largest reply that is read.", DEFAULTS.replyMegabytes),
  };
}

/** A setting that both the provider block and the environment lack is an error here. */
export function connectionFor(provider: NamedSettings, config: ObjectValue): Connection {
  if (hasUnknown(config)) throw new UnknownSettings();
  const values = new SettingValues(provider, config);
  const endpoint = values.httpUrl("endpoint", endpointFor(provider, values));
  const credentials = credentialsFor(provider, values, endpoint);
  const added = addedSettings(provider, values);
  return {
    endpoint: endpoint.origin + endpoint.pathname + endpoint.search,
    userAgent: `terraform-provider-${provider.name}`,
    ...credentials,
    headers: { ...added.headers, ...credentials.headers },
    secrets: [...credentials.secrets, ...added.secrets],
    tls: tlsFor(values),
    limits: limitsFor(provider, values),
    idempotencyKey: provider.idempotencyKey,
    globals: mapRecord(provider.globals ?? {}, (global, name) =>
      values.required(name, global.default),
    ),
  };
}

/** The spec's defaults alone never choose a host that is a variable. */
function endpointFor({ endpoint, server }: Access, values: SettingValues): string {
  const given = values.trimmed("endpoint");
  if (given !== undefined) return given;
  const names = Object.keys(server?.variables ?? {});
  if (server && names.some((name) => values.text(name) !== undefined)) {
    return server.url.replace(PLACEHOLDER, (_, name: string) => {
      const variable = own(server.variables, name);
      const value = values.required(name, variable?.default).trim();
      if (variable?.enum?.includes(value) ?? true) return value;
      throw values.invalid(name, `must be one of: ${variable?.enum?.join(", ") ?? ""}`);
    });
  }
  if (endpoint !== undefined) return endpoint;
  throw values.missing("endpoint", server && `Or set ${names.join(", ")}, for ${server.url}.`);
}

function limitsFor({ requestsPerSecond = 0 }: Access, values: SettingValues): Limits {
  return {
    maxRetries: Math.floor(values.number("max_retries", DEFAULTS.maxRetries)),
    retryDelayMs: values.milliseconds("retry_delay", DEFAULTS.retryDelay),
    requestTimeoutMs: values.milliseconds("request_timeout", DEFAULTS.requestTimeout),
    requestsPerSecond: values.number("requests_per_second", requestsPerSecond),
    maxReplyBytes: values.number("max_reply_megabytes", DEFAULTS.replyMegabytes, 1) * 1e6,
  };
}
