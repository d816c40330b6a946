import { readFileSync } from "node:fs";
import type { ResourceDefinition } from "../src/definition/provider.js";
import { readOperations } from "../src/generator/infer/operations/spec-operation.js";
import { child, SchemaReader } from "../src/generator/infer/schema/index.js";
import { lookUp } from "../src/generator/infer/schema/schema-ref.js";
import { loadSpec } from "../src/generator/load/load-spec.js";

const KEY = "x-speakeasy-entity-operation";
const ROLES = ["create", "read", "update", "delete"] as const;

type Entity = Record<string, string | undefined>;

/** The vendor's own mapping, written as `Entity#role` on each operation. Inference never reads it. */
async function entitiesOf(file: string): Promise<Map<string, Entity>> {
  const spec = await loadSpec({ spec: file });
  const entities = new Map<string, Entity>();
  for (const { source, pointer } of readOperations(new SchemaReader(spec))) {
    const operation = lookUp(spec.document, pointer);
    if (!operation) continue;
    const marks = child(operation, KEY, "terraform-resource").node ?? child(operation, KEY).node;
    for (const mark of [marks].flat().filter((each) => typeof each === "string")) {
      const [name = "", role = ""] = mark.split("#");
      entities.set(name, { ...entities.get(name), [role]: source });
    }
  }
  return entities;
}

/** How many of the vendor's entities are resources with the same operations, if it names any. */
export async function compareEntities(
  file: string,
  resources: readonly ResourceDefinition[],
): Promise<string | undefined> {
  if (!readFileSync(file, "utf8").includes(KEY)) return undefined;
  const entities = await entitiesOf(file);
  const isFound = (entity: Entity): boolean =>
    resources.some(({ operations }) =>
      ROLES.every(
        (role) => entity[role] === undefined || entity[role] === operations[role]?.source,
      ),
    );
  const missing = [...entities].filter(([, entity]) => !isFound(entity)).map(([name]) => name);
  const found = `${entities.size - missing.length} of the vendor's ${entities.size} entities are resources.`;
  return missing.length > 0 ? `${found} Missing: ${missing.join(", ")}.` : found;
}
