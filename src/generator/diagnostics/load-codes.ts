import { error, info, warning } from "./diagnostic.js";
import { asStated, someOf } from "./wording.js";

export const unreadableFile = error(
  "unreadable-file",
  (args: { file: string; reason: string }) => ({
    message: `Cannot read ${args.file}: ${args.reason}.`,
    remedy: "Give the path of a JSON or YAML file that you may read, saved as UTF-8.",
  }),
);

export const invalidSyntax = error(
  "invalid-syntax",
  (args: { format: "JSON" | "YAML"; reason: string }) => ({
    message: `This is not valid ${args.format}: ${args.reason}.`,
    remedy: "Correct the file at or just before this place.",
  }),
);

export const webPage = error("web-page", () => ({
  message: "This file is HTML or XML, not JSON or YAML.",
  remedy: "Download the raw file, not the page that shows it.",
}));

export const inputLimit = error("input-limit", (args: { excess: string; remedy: string }) => ({
  message: `${args.excess}, which is the limit.`,
  remedy: args.remedy,
}));

export const duplicateKey = warning(
  "duplicate-key",
  (args: { key: string; earlierLine: number }) => ({
    message: `The key ${JSON.stringify(args.key)} is also on line ${args.earlierLine}; only this later value counts.`,
    remedy: "Remove one of the two, or join them.",
  }),
);

export const notASpec = error("not-a-spec", ({ reason }: { reason: string }) => ({
  message: `This is not an OpenAPI spec: ${reason}.`,
  remedy: 'Give the file that has `openapi: 3.x.x` or `swagger: "2.0"` at its top level.',
}));

export const unsupportedSpecVersion = error(
  "unsupported-spec-version",
  (args: { declared: string }) => ({
    message: `The spec declares ${args.declared}, which is not supported.`,
    remedy: "Convert it to Swagger 2.0 or to OpenAPI 3.0, 3.1 or 3.2.",
  }),
);

export const externalRef = warning("external-ref", (args: { ref: string; leadsTo: string }) => ({
  message: `The $ref ${JSON.stringify(args.ref)} was not followed, because it leads to ${args.leadsTo}.`,
  remedy: "If you trust it, pass --allow-external-refs. Until then, whatever needs it is left out.",
}));

export const unloadedRef = warning("unloaded-ref", (args: { ref: string; reason: string }) => ({
  message: `The $ref ${JSON.stringify(args.ref)} was not followed. ${args.reason}`,
  remedy: "Correct the $ref or its target. Until then, whatever needs it is left out.",
}));

export const unloadedMapping = info("unloaded-mapping", ({ ref }: { ref: string }) => ({
  message: `A discriminator maps to ${JSON.stringify(ref)}, which could not be loaded.`,
  remedy: "Point it at the schema that it means. Tools that bundle a spec often forget these.",
}));

export const invalidOverlay = error("invalid-overlay", asStated);

export const overlayNoMatch = warning(
  "overlay-no-match",
  (args: { target: string; hint: string | undefined }) => ({
    message: `The overlay's target ${args.target} matches nothing.`,
    remedy:
      args.hint ??
      "Correct the target or remove the action. A target does not pass through a $ref.",
  }),
);

export const invalidSpec = info(
  "invalid-spec",
  (args: { key: string; problem: string; names: readonly string[] }) => ({
    message: `This is not valid OpenAPI: ${JSON.stringify(args.key)} ${args.problem}. It touches ${someOf(args.names)}.`,
    remedy: "It was read as well as it could be. If the result is wrong, correct it in an overlay.",
  }),
);

export const ownServer = warning(
  "own-server",
  (args: { operation: string; urls: readonly string[]; names: readonly string[] }) => ({
    message: `The spec puts ${args.operation} on ${args.urls.join(" or ")}, but ${someOf(args.names)} will send it to the provider's endpoint.`,
    remedy:
      "Users need a second provider block with that endpoint, or you a request hook. An overlay that removes this key ends the warning.",
  }),
);

export const unusedPayload = warning("unused-payload", (args: { name: string; body: string }) => ({
  message: `The parameter ${JSON.stringify(args.name)} is left out: a request has one body, and ${JSON.stringify(args.body)} is it.`,
  remedy: "With an overlay, remove the one that the server does not take.",
}));

export const unusedLongInteger = info("unused-long-integer", (args: { keyword: string }) => ({
  message: `This ${args.keyword} is not used, because it holds an integer of 2^53 or more.`,
  remedy: "Such values can still be configured and are sent exactly. The API checks them.",
}));
