import type { Argument, Command } from "../command.js";
import { MAIN_COMMAND } from "../config-file.js";
import { CONFIG_FILE } from "../../release/init/config-name.js";

const TEXT = { type: "string", minLength: 1 };

/** A key with no value, which YAML reads as null, counts as absent. */
const SCHEMA_OF_TYPE: Readonly<Record<Argument["type"], object>> = {
  string: { ...TEXT, type: ["string", "null"] },
  number: { type: ["number", "null"] },
  flag: { type: ["boolean", "null"] },
  list: { ...TEXT, type: ["string", "array", "null"], items: TEXT },
};

/** The configuration file's JSON Schema is made from the arguments that the commands declare. */
export function configSchema(commands: readonly Command[]): object {
  const keys = commands.flatMap((command): [string, object][] => {
    const own = keysOf(command);
    if (command.name === MAIN_COMMAND) return own;
    return [[command.name, { description: command.describe, ...section(own) }]];
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: CONFIG_FILE,
    ...section(keys),
  };
}

function section(keys: readonly [string, object][]): object {
  const properties = Object.fromEntries(keys);
  return { type: ["object", "null"], properties, additionalProperties: false };
}

function keysOf(command: Command): [string, object][] {
  return Object.entries(command.arguments).flatMap(([name, { type, describe, aliases = [] }]) => {
    const schema = { description: describe, ...SCHEMA_OF_TYPE[type] };
    // Editors offer one spelling, and take all.
    const others = aliases.map((alias): [string, object] => [
      alias,
      { ...schema, doNotSuggest: true },
    ]);
    return [[name, schema], ...others];
  });
}
