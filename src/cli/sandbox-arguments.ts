import type { Arguments } from "./command.js";

/** Every command that writes to a server takes these arguments, beside `--endpoint`. */
export const SANDBOX_ARGUMENTS = {
  values: { type: "string", describe: "A YAML file of the values that cannot be invented" },
  yes: { type: "flag", describe: "Write to the server without asking" },
  singletons: { type: "flag", describe: "Also overwrite resources that exist only once" },
  undeletable: { type: "flag", describe: "Also create resources that have no delete" },
} as const satisfies Arguments;
