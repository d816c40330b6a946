import { child } from "../schema/index.js";
import type { SpecContext } from "./context.js";
import type { ResourceMapping } from "./mapping.js";

/** The author may state a key of a top-level field in the entry, in the defaults or on the property. */
export function isStatedFor(
  { reader, defaults }: SpecContext,
  { candidate, object }: ResourceMapping,
  wire: string,
  key: string,
): boolean {
  if (key === "forceNew" && candidate.options.forceNew?.includes(wire)) return true;
  const onProperties = [object.written, object.read]
    .flatMap((fields) => fields.get(wire) ?? [])
    .flatMap((schema) => reader.flatten(schema).extensions.get("x-terraform") ?? []);
  const inEntries = [candidate.ref, defaults.ref].map((ref) => child(ref, "attributes", wire));
  return [...inEntries, ...onProperties].some((ref) => child(ref, key).node !== undefined);
}
