import { settingName, withSettingNames } from "../../definition/provider.js";
import { mapRecord } from "../../definition/records.js";
import { settingsSchema, variableFor } from "../../runtime/schemas.js";
import type { HclObject } from "../samples/hcl.js";
import { Example } from "./example.js";
import { paragraphs, summary } from "./markdown.js";
import { schemaSections } from "./schema-sections.js";
import type { DocumentedProvider } from "./topic.js";

/** `source` is the provider's address in a registry. */
export function providerExample(
  { name, provider }: DocumentedProvider,
  source: string | undefined,
): string {
  const example = new Example();
  if (source !== undefined) {
    const required = { type: "required_providers", attributes: { [name]: { source } } };
    example.add({ type: "terraform", blocks: [required] });
  }
  const secret = (setting: string): ReturnType<Example["variable"]> =>
    example.variable(
      variableFor(name, settingName(provider, setting)).toLowerCase(),
      "string",
      true,
    );
  const credentials: HclObject = provider.oauth
    ? { client_id: "example", client_secret: secret("client_secret") }
    : provider.digest && !provider.token
      ? { username: "example", password: secret("password") }
      : { token: secret("token") };
  const attributes = {
    ...(provider.endpoint === undefined && { endpoint: "https://api.example.com" }),
    ...mapRecord(provider.globals ?? {}, (global) =>
      global.default === undefined ? (global.values?.[0] ?? "example") : undefined,
    ),
    ...credentials,
    ...mapRecord(provider.defaultTags ?? {}, (form) =>
      form === "map" ? { team: "example" } : ["example"],
    ),
    ...mapRecord(provider.keys ?? {}, (_, setting) => secret(setting)),
  };
  return example
    .add({ type: "provider", labels: [name], attributes: withSettingNames(provider, attributes) })
    .text();
}

/** The values fill `templates/docs/index.md.hbs`. */
export function providerPage({ name, provider }: DocumentedProvider, example: string): object {
  const { description = "" } = provider;
  return {
    name,
    summary: summary(description),
    description: paragraphs(description),
    example: example.trimEnd(),
    schema: schemaSections(settingsSchema({ ...provider, name })),
  };
}
