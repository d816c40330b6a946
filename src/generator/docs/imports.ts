import { runtimeAttributes } from "../../definitions/attributes.js";
import { attributeAt } from "../../model/attribute-facts.js";
import type { ResourceModel } from "../../model/provider.js";
import { addressOf, scopeOf } from "../../runtime/http/parameters.js";
import { identityName, identityOf } from "../../runtime/lifecycle/identity.js";
import { formatImportId } from "../../runtime/lifecycle/import-id.js";
import { withValueAt, type ObjectValue } from "../../runtime/values/value.js";
import { Expression, hclBlock, type HclObject } from "../samples/hcl.js";
import { sampleValue } from "../samples/sample.js";
import { LABEL } from "./example.js";
import { code } from "./markdown.js";
import type { Imports } from "./topic.js";

/** The dotted names in its import id. */
export function importAddress({ attributes, operations, versioning }: ResourceModel): string[] {
  if (versioning?.role === "activation") return Object.keys(versioning.versions.parameters);
  const { task, ...read } = operations.read.request;
  return addressOf(runtimeAttributes(attributes), read).filter((name) =>
    attributeAt(attributes, name),
  );
}

export function importsOf(typeName: string, resource: ResourceModel): Imports {
  const address = importAddress(resource);
  const parts = address.map((dotted) => [dotted, partOf(resource, dotted)] as const);
  const state = parts.reduce<ObjectValue>(
    (object, [dotted, value]) => withValueAt(object, dotted.split("."), String(value)),
    {},
  );
  const id = formatImportId(address, state) ?? "";
  const to = `${typeName}.${LABEL}`;
  const block = (how: HclObject): string =>
    hclBlock({ type: "import", attributes: { to: new Expression(to), ...how } });
  const hasIdentity = identityOf({
    schema: { attributes: runtimeAttributes(resource.attributes) },
    address,
  });
  const identity = Object.fromEntries(
    parts.map(([dotted, value]) => [identityName(dotted), value]),
  );
  return {
    format: formatOf(address) + scopeNote(resource),
    byId: block({ id }),
    byIdentity: hasIdentity && block({ identity }),
    command: `terraform import ${to} '${id.replaceAll("'", "'\\''")}'\n`,
  };
}

function partOf({ attributes }: ResourceModel, dotted: string): string | number | boolean {
  const { type, options } = attributeAt(attributes, dotted) ?? {};
  const value = type && !options?.sensitive ? sampleValue(type, identityName(dotted)) : LABEL;
  const isPlain = typeof value === "string" && /^(?!-)\P{C}+$/u.test(value);
  return isPlain || typeof value === "number" || typeof value === "boolean" ? value : LABEL;
}

function formatOf(address: readonly string[]): string {
  if (address.length === 0) return "There is only one such object, so any id will do.";
  if (address.length === 1) return `The import id is the object's ${code(address.join())}.`;
  return `The import id is ${code(address.join("/"))}. Write \`%2F\` for a \`/\` inside a part.`;
}

function scopeNote({ attributes, operations }: ResourceModel): string {
  const { task, ...read } = operations.read.request;
  const scope = scopeOf(runtimeAttributes(attributes), read);
  if (scope.length === 0) return "";
  return ` Add ${code(`/${scope.join("/")}`)} for an object that is not in the API's default.`;
}
