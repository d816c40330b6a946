import { defineDiagnostic } from "./diagnostic.js";
import { suggestBefore } from "./wording.js";

export const unknownConfigKey = defineDiagnostic<{
  key: string;
  nearest: string | undefined;
  valid: readonly string[];
}>("unknown-config-key", "error", ({ key, nearest, valid }) => ({
  message: `The configuration has no key ${JSON.stringify(key)} here.`,
  remedy: suggestBefore(nearest, `The keys are ${valid.join(", ")}.`),
}));

export const badConfigValue = defineDiagnostic<{ what: string; expected: string }>(
  "bad-config-value",
  "error",
  ({ what, expected }) => ({
    message: `${what} has the wrong kind of value.`,
    remedy: `Write ${expected}.`,
  }),
);

export const repeatedConfigKey = defineDiagnostic<{ key: string; other: string }>(
  "repeated-config-key",
  "error",
  ({ key, other }) => ({
    message: `"${key}" and "${other}" are two spellings of one key.`,
    remedy: "Keep one of them.",
  }),
);

export const badProviderName = defineDiagnostic<{ name: string; problem: string }>(
  "bad-provider-name",
  "error",
  ({ name, problem }) => ({
    message: `${JSON.stringify(name)} cannot be a provider's name: ${problem}.`,
    remedy: 'Choose a name such as "acme" or "acme-cloud".',
  }),
);
