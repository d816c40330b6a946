import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateMessages } from "../../../../scripts/generate-messages.js";
import { scratchDir } from "../../../support/paths.js";

const file = join(scratchDir("messages"), "messages.ts");
const calls = ["GetMetadata", "ValidateResourceConfig", "ReadResource", "ApplyResourceChange"];
writeFileSync(
  file,
  generateMessages(calls.flatMap((call) => [`write${call}Request`, `read${call}Response`])),
);

/** The engine's direction of some messages, which a provider has no use for. */
export const wire = await import(file);
