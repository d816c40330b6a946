import { isWritable } from "../../definition/attribute-facts.js";
import type { Attribute, Type } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import { type HclObject, sampleAttributes } from "../../generator/samples/index.js";
import type { GivenValues } from "./values-file.js";

const DATA = /^(content|data|rdata|rrdata|value|record|resource_record)s?$/;

/** Addresses are those reserved for documentation. */
const RECORDS = [
  { label: "www.", type: "A", data: ["192.0.2.9", "192.0.2.10", "192.0.2.2"] },
  { label: "", type: "TXT", data: ['"Hello"'] },
  { label: "www.", type: "AAAA", data: ["2001:db8::a"] },
];

/**
 * Values for a DNS zone that holds its records, and none for anything else. Sampling field by field
 * cannot give them: a record's name must lie in the zone, and its data must suit its type.
 */
export function zoneValues(attributes: readonly Attribute[], suffix: string): GivenValues {
  const name = settable(attributes, /^name$/)?.type;
  if (name?.kind !== "string") return {};
  const zone = `${suffix}.example.test${name.hints?.described?.format === "fqdn" ? "." : ""}`;
  for (const { name: list, type } of attributes.filter(isWritable)) {
    if (type.kind !== "list" || type.element.kind !== "object") continue;
    const fields = type.element.attributes;
    const data = settable(fields, DATA);
    if (!data || !settable(fields, /^name$/) || !isRecordType(settable(fields, /^type$/))) continue;
    const records = RECORDS.map((record) => {
      const content = { [data.name]: holding(data.type, record.data) };
      const given: HclObject = { name: record.label + zone, type: record.type, ...content };
      return sampleAttributes(fields, { suffix, given }) as Literal;
    });
    return { name: zone, [list]: records };
  }
  return {};
}

function settable(all: readonly Attribute[], name: RegExp): Attribute | undefined {
  return all.find((one) => isWritable(one) && name.test(one.name));
}

function isRecordType(attribute: Attribute | undefined): boolean {
  if (attribute?.type.kind !== "string") return false;
  const words = attribute.type.enum ?? attribute.type.hints?.described?.values ?? [];
  return words.includes("A") && words.some((word) => /^(AAAA|CNAME|MX|TXT)$/.test(word));
}

/** The data as one text, as a list of texts, or as a list of objects that each hold one. */
function holding(type: Type, data: readonly string[]): Literal {
  if (type.kind === "list") return data.map((one) => holding(type.element, [one]));
  const inner = type.kind === "object" ? settable(type.attributes, DATA) : undefined;
  return inner ? { [inner.name]: holding(inner.type, data) } : (data[0] ?? "");
}
