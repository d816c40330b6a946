import { importIdParts } from "../../definition/address.js";
import { attributeAt } from "../../definition/attribute-facts.js";
import type { ResourceDefinition } from "../../definition/provider.js";
import { formatId, formatImportId, identityName, identityOf } from "../../runtime/schemas.js";
import { type ObjectValue, withValueAt } from "../../runtime/values/index.js";
import { Expression, hclBlock, type HclObject } from "../samples/hcl.js";
import { sampleValue } from "../samples/sample.js";
import { LABEL } from "./example.js";
import { code } from "./markdown.js";
import type { Imports } from "./topic.js";

export function importsOf(typeName: string, resource: ResourceDefinition): Imports {
  const { address, scope } = importIdParts(resource);
  const parts = address.map((dotted) => [dotted, partOf(resource, dotted)] as const);
  const state = parts.reduce<ObjectValue>(
    (object, [dotted, value]) => withValueAt(object, dotted, String(value)),
    {},
  );
  const [format] = resource.importIds ?? [];
  const id = (format && formatId(format, state)) ?? formatImportId(address, state) ?? "";
  const to = `${typeName}.${LABEL}`;
  const block = (how: HclObject): string =>
    hclBlock({ type: "import", attributes: { to: new Expression(to), ...how } });
  const hasIdentity = identityOf({ schema: resource, address });
  const identity = Object.fromEntries(
    parts.map(([dotted, value]) => [identityName(dotted), value]),
  );
  return {
    format: format ? `The import id is ${code(format)}.` : formatOf(address) + scopeNote(scope),
    byId: block({ id }),
    byIdentity: hasIdentity && block({ identity }),
    command: `terraform import ${to} '${id.replaceAll("'", "'\\''")}'\n`,
  };
}

function partOf({ attributes }: ResourceDefinition, dotted: string): string | number | boolean {
  const { type, sensitive } = attributeAt(attributes, dotted) ?? {};
  const value = type && !sensitive ? sampleValue(type, identityName(dotted)) : LABEL;
  const isPlain = typeof value === "string" && /^(?!-)\P{C}+$/u.test(value);
  return isPlain || typeof value === "number" || typeof value === "boolean" ? value : LABEL;
}

function formatOf(address: readonly string[]): string {
  if (address.length === 0) return "There is only one such object, so any id will do.";
  if (address.length === 1) return `The import id is the object's ${code(address.join())}.`;
  return `The import id is ${code(address.join("/"))}. Write \`%2F\` for a \`/\` inside a part.`;
}

function scopeNote(scope: readonly string[]): string {
  if (scope.length === 0) return "";
  return ` Add ${code(`/${scope.join("/")}`)} for an object that is not in the API's default.`;
}
