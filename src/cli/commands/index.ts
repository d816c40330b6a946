import type { Command } from "../command.js";
import { buildCommand } from "./build.js";
import { generateCommand } from "./generate.js";
import { initCommand } from "./init.js";
import { inspectCommand } from "./inspect.js";
import { migrateCommand } from "./migrate.js";
import { mockCommand } from "./mock.js";
import { packageCommand } from "./package.js";
import { probeCommand } from "./probe.js";
import { verifyCommand } from "./verify.js";

/** A command in this list has its flags, its help and its section of the configuration file. */
export const COMMANDS: readonly Command[] = [
  initCommand,
  generateCommand,
  inspectCommand,
  migrateCommand,
  buildCommand,
  mockCommand,
  verifyCommand,
  probeCommand,
  packageCommand,
];
