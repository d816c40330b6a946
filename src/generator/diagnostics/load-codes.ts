import { defineDiagnostic } from "./diagnostic.js";
import { someOf } from "./wording.js";

export const unreadableFile = defineDiagnostic<{ file: string; reason: string }>(
  "unreadable-file",
  "error",
  ({ file, reason }) => ({
    message: `Cannot read ${file}: ${reason}.`,
    remedy: "Give the path of a JSON or YAML file that you may read, saved as UTF-8.",
  }),
);

export const invalidSyntax = defineDiagnostic<{ format: "JSON" | "YAML"; reason: string }>(
  "invalid-syntax",
  "error",
  ({ format, reason }) => ({
    message: `This is not valid ${format}: ${reason}.`,
    remedy: "Correct the file at or just before this place.",
  }),
);

export const webPage = defineDiagnostic<undefined>("web-page", "error", () => ({
  message: "This file is HTML or XML, not JSON or YAML.",
  remedy: "Download the raw file, not the page that shows it.",
}));

export const inputLimit = defineDiagnostic<{ excess: string; remedy: string }>(
  "input-limit",
  "error",
  ({ excess, remedy }) => ({ message: `${excess}, which is the limit.`, remedy }),
);

export const duplicateKey = defineDiagnostic<{ key: string; earlierLine: number }>(
  "duplicate-key",
  "warning",
  ({ key, earlierLine }) => ({
    message: `The key ${JSON.stringify(key)} is also on line ${earlierLine}; only this later value counts.`,
    remedy: "Remove one of the two, or join them.",
  }),
);

export const notASpec = defineDiagnostic<{ reason: string }>(
  "not-a-spec",
  "error",
  ({ reason }) => ({
    message: `This is not an OpenAPI spec: ${reason}.`,
    remedy: 'Give the file that has `openapi: 3.x.x` or `swagger: "2.0"` at its top level.',
  }),
);

export const unsupportedSpecVersion = defineDiagnostic<{ declared: string }>(
  "unsupported-spec-version",
  "error",
  ({ declared }) => ({
    message: `The spec declares ${declared}, which is not supported.`,
    remedy: "Convert it to Swagger 2.0 or to OpenAPI 3.0, 3.1 or 3.2.",
  }),
);

export const externalRef = defineDiagnostic<{ ref: string; leadsTo: string }>(
  "external-ref",
  "warning",
  ({ ref, leadsTo }) => ({
    message: `The $ref ${JSON.stringify(ref)} was not followed, because it leads to ${leadsTo}.`,
    remedy:
      "If you trust it, pass --allow-external-refs. Until then, whatever needs it is left out.",
  }),
);

export const unloadedRef = defineDiagnostic<{ ref: string; reason: string }>(
  "unloaded-ref",
  "warning",
  ({ ref, reason }) => ({
    message: `The $ref ${JSON.stringify(ref)} was not followed. ${reason}`,
    remedy: "Correct the $ref or its target. Until then, whatever needs it is left out.",
  }),
);

export const unloadedMapping = defineDiagnostic<{ ref: string }>(
  "unloaded-mapping",
  "info",
  ({ ref }) => ({
    message: `A discriminator maps to ${JSON.stringify(ref)}, which could not be loaded.`,
    remedy: "Point it at the schema that it means. Tools that bundle a spec often forget these.",
  }),
);

export const invalidOverlay = defineDiagnostic<{ problem: string; remedy: string }>(
  "invalid-overlay",
  "error",
  ({ problem, remedy }) => ({ message: problem, remedy }),
);

export const overlayNoMatch = defineDiagnostic<{ target: string; hint: string | undefined }>(
  "overlay-no-match",
  "warning",
  ({ target, hint }) => ({
    message: `The overlay's target ${target} matches nothing.`,
    remedy:
      hint ?? "Correct the target or remove the action. A target does not pass through a $ref.",
  }),
);

export const invalidSpec = defineDiagnostic<{
  key: string;
  problem: string;
  names: readonly string[];
}>("invalid-spec", "info", ({ key, problem, names }) => ({
  message: `This is not valid OpenAPI: ${JSON.stringify(key)} ${problem}. It touches ${someOf(names)}.`,
  remedy: "It was read as well as it could be. If the result is wrong, correct it in an overlay.",
}));

export const ownServer = defineDiagnostic<{
  operation: string;
  urls: readonly string[];
  names: readonly string[];
}>("own-server", "warning", ({ operation, urls, names }) => ({
  message: `The spec puts ${operation} on ${urls.join(" or ")}, but ${someOf(names)} will send it to the provider's endpoint.`,
  remedy:
    "Users need a second provider block with that endpoint, or you a request hook. An overlay that removes this key ends the warning.",
}));

export const unusedPayload = defineDiagnostic<{ name: string; body: string }>(
  "unused-payload",
  "warning",
  ({ name, body }) => ({
    message: `The parameter ${JSON.stringify(name)} is left out: a request has one body, and ${JSON.stringify(body)} is it.`,
    remedy: "With an overlay, remove the one that the server does not take.",
  }),
);

export const unusedLongInteger = defineDiagnostic<{ keyword: string }>(
  "unused-long-integer",
  "info",
  ({ keyword }) => ({
    message: `This ${keyword} is not used, because it holds an integer of 2^53 or more.`,
    remedy: "Such values can still be configured and are sent exactly. The API checks them.",
  }),
);
