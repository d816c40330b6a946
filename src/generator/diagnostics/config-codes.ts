import { error, warning } from "./diagnostic.js";
import { suggestBefore } from "./wording.js";

export const unknownConfigKey = error(
  "unknown-config-key",
  (args: { key: string; nearest: string | undefined; valid: readonly string[] }) => ({
    message: `The configuration has no key ${JSON.stringify(args.key)} here.`,
    remedy: suggestBefore(args.nearest, `The keys are ${args.valid.join(", ")}.`),
  }),
);

export const badConfigValue = error(
  "bad-config-value",
  (args: { what: string; expected: string }) => ({
    message: `${args.what} has the wrong kind of value.`,
    remedy: `Write ${args.expected}.`,
  }),
);

export const repeatedConfigKey = error(
  "repeated-config-key",
  (args: { key: string; other: string }) => ({
    message: `"${args.key}" and "${args.other}" are two spellings of one key.`,
    remedy: "Keep one of them.",
  }),
);

export const badProviderName = error(
  "bad-provider-name",
  (args: { name: string; problem: string }) => ({
    message: `${JSON.stringify(args.name)} cannot be a provider's name: ${args.problem}.`,
    remedy: 'Choose a name such as "acme" or "acme-cloud".',
  }),
);

export const unusedSetting = warning(
  "unused-hashicorp-setting",
  (args: { setting: string; reason: string; remedy: string }) => ({
    message: `${args.setting} has no effect: ${args.reason}.`,
    remedy: args.remedy,
  }),
);
