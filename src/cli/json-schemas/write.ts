// The package's build runs this script to write dist/schemas/.
import { mkdirSync, writeFileSync } from "node:fs";
import { COMMANDS } from "../commands/index.js";
import { configSchema } from "./config-schema.js";
import { extensionsSchema } from "./extensions-schema.js";

const folder = new URL("../../schemas/", import.meta.url);
const schemas = { config: configSchema(COMMANDS), extensions: extensionsSchema() };

mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(new URL(`${name}.schema.json`, folder), `${JSON.stringify(schema, null, 2)}\n`);
}
