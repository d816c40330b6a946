import { own } from "../../../definition/records.js";
import type { PropertySettings } from "./extensions.js";
import { type Implied, soleValue } from "./implied.js";
import { isJsonApi } from "./json-api.js";
import type { SchemaReader } from "./schema-reader.js";
import { type BodySchemas, keywordText, leadOf, mapSides } from "./value-schemas.js";

export const KIND_EXTENSION = "x-kubernetes-group-version-kind";

/** These settings hold for every object that declares a group, a version and a kind. */
const OBJECT_WITH_KIND: Readonly<Record<string, PropertySettings>> = {
  status: { computed: true },
  metadata: { required: true },
  "metadata.name": { required: true, forceNew: true },
  "metadata.namespace": { computed: true, volatile: false },
  "metadata.selfLink": { computed: true },
  "metadata.deletionTimestamp": { computed: true },
  "metadata.generateName": { ignore: true },
  "metadata.managedFields": { ignore: true },
  // Controllers add annotations, and the server a label with the object's name.
  "metadata.annotations": { extra: "ignore", serverKeys: String.raw`^([^/]+\.)?kubernetes\.io/` },
  "metadata.labels": { serverKeys: String.raw`^kubernetes\.io/metadata\.name$` },
};

/** A convention follows from the style of API that the bodies declare. The keys are dotted wire paths. */
export function conventionsOf(reader: SchemaReader, bodies: BodySchemas): Map<string, Implied> {
  if (isJsonApi(reader, bodies)) return jsonApiType(reader, bodies);
  const declared = leadOf(bodies).keywords.get(KIND_EXTENSION);
  const [only, ...others] = [declared].flat();
  const [group, version, kind] = ["group", "version", "kind"].map((key) => own(only, key));
  if (typeof version !== "string" || typeof kind !== "string" || others.length > 0)
    return new Map();
  const apiVersion = typeof group === "string" && group !== "" ? `${group}/${version}` : version;
  const all = {
    ...OBJECT_WITH_KIND,
    apiVersion: { constant: apiVersion },
    kind: { constant: kind },
  };
  const reason = `${KIND_EXTENSION} implies it`;
  return new Map(Object.entries(all).map(([path, settings]) => [path, { settings, reason }]));
}

/** A request that states another value for `type` has that among its operation's `fields`. */
function jsonApiType(reader: SchemaReader, bodies: BodySchemas): Map<string, Implied> {
  const types = mapSides(bodies, ({ properties }) => {
    const ref = properties.get("type");
    return ref && reader.flatten(ref);
  });
  const { create, update, read } = types;
  const isChoice = [create, update].some((one) => (one?.enum?.length ?? 0) > 1);
  const constant =
    soleValue(update) ?? soleValue(create) ?? soleValue(read) ?? keywordText(types, "default");
  if (isChoice || constant === undefined) return new Map();
  return new Map([["type", { settings: { constant }, reason: "" }]]);
}
