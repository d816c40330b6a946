import { providerNameProblem } from "../generator/provider-name.js";
import type { Argument, Arguments } from "./command.js";

/** Every command that reads a spec takes these arguments. */
export const SPEC_ARGUMENTS = {
  spec: {
    type: "string",
    describe: "The OpenAPI or Swagger file",
    positional: true,
    required: true,
    inherits: "spec",
  },
  overlay: {
    type: "list",
    describe: "An overlay to apply (repeatable, in order)",
    inherits: "overlay",
    option: "overlays",
    aliases: ["overlays"],
  },
  only: {
    type: "list",
    describe: "Keep the resources whose names match this glob (repeatable)",
    inherits: "only",
  },
  "hashicorp-config": {
    type: "string",
    describe: "Generate what this generator_config.yml of HashiCorp's generator names",
    inherits: "hashicorp-config",
    aliases: ["hashicorpConfig"],
  },
  "allow-external-refs": {
    type: "flag",
    describe: "Follow a $ref to a URL or outside the spec's folder",
    inherits: "allow-external-refs",
    aliases: ["allowExternalRefs"],
  },
} as const satisfies Arguments;

export const NAME_ARGUMENT = {
  type: "string",
  describe: "The provider's name, the prefix of its resource types",
  check: providerNameProblem,
} as const satisfies Argument;

export const DIR_ARGUMENT = {
  type: "string",
  describe: "The folder that generate wrote",
  positional: true,
  inherits: "out",
} as const satisfies Argument;

export const GENERATED_ARGUMENT = {
  type: "string",
  describe: "Keep the names and shapes that generate recorded in this folder",
  inherits: "out",
} as const satisfies Argument;

export const VALIDATE_ARGUMENT = {
  type: "flag",
  describe: "Note invalid OpenAPI in what the provider is made from (on by default)",
  inherits: "validate",
} as const satisfies Argument;

/** Every command that writes to a server takes these arguments, beside `--endpoint`. */
export const SANDBOX_ARGUMENTS = {
  values: { type: "string", describe: "A YAML file of the values that cannot be invented" },
  yes: { type: "flag", describe: "Write to the server without asking" },
  singletons: { type: "flag", describe: "Also overwrite resources that exist only once" },
  undeletable: { type: "flag", describe: "Also create resources that have no delete" },
  engine: { type: "string", describe: "The engine's program; by default tofu, else terraform" },
} as const satisfies Arguments;
