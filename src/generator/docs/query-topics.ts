import { mapRecord, own } from "../../definition/records.js";
import type { Schema } from "../../runtime/schemas.js";
import { Expression, type HclBlock, type HclObject } from "../samples/hcl.js";
import { Example, LABEL } from "./example.js";
import { resourceLink, type DocumentedProvider, type Topic } from "./topic.js";
import type { ResourceLookup } from "../../definition/data-source.js";
import { code } from "./markdown.js";

// Every block that is no resource gets its page here.

const EPHEMERAL_NOTE =
  "-> Its values are never stored in a plan or a state. It needs Terraform 1.10 or OpenTofu 1.11, or later.";

function resourceNotes(subject: DocumentedProvider, block: object = {}): string[] {
  if (!("resource" in block)) return [];
  const verb = "list" in block ? "Lists objects" : "Reads one existing object";
  const { by, key } = (block as Partial<ResourceLookup>).search ?? {};
  const listed = (names: readonly string[], word: string): string =>
    names.map((name) => code(name)).join(word);
  const search =
    by &&
    key &&
    `Give its ${listed(key, " and ")}, or find it by ${listed(by, " or ")}. If no object matches, or several do, that is an error.`;
  return [
    `${verb} of ${resourceLink(subject, String(block.resource))}.`,
    ...(search ? [search] : []),
  ];
}

function blockExample(type: string, typeName: string, schema: Schema, isTerse: boolean): string {
  const example = new Example();
  const attributes = example.arguments(schema.attributes, undefined, isTerse);
  return example.add({ type, labels: [typeName, LABEL], attributes }).text();
}

function configBlocks(attributes: HclObject): HclBlock[] {
  return Object.keys(attributes).length > 0 ? [{ type: "config", attributes }] : [];
}

export function dataSourceTopic(subject: DocumentedProvider, name: string, schema: Schema): Topic {
  return {
    notes: resourceNotes(subject, own(subject.provider.dataSources, name)),
    example: blockExample("data", `${subject.name}_${name}`, schema, true),
  };
}

export function ephemeralTopic(subject: DocumentedProvider, name: string, schema: Schema): Topic {
  const notes = resourceNotes(subject, own(subject.provider.ephemeralResources, name));
  return {
    notes: [...notes, EPHEMERAL_NOTE],
    example: blockExample("ephemeral", `${subject.name}_${name}`, schema, notes.length > 0),
  };
}

export function listTopic(subject: DocumentedProvider, name: string, schema: Schema): Topic {
  const example = new Example();
  example.add({
    type: "list",
    labels: [`${subject.name}_${name}`, LABEL],
    attributes: { provider: new Expression(subject.name) },
    blocks: configBlocks(example.arguments(schema.attributes, undefined, true)),
  });
  return {
    notes: [
      `Finds existing objects of ${resourceLink(subject, name)}, ready for import.`,
      "-> Put the block in a `.tfquery.hcl` file and run `terraform query`. It needs Terraform 1.14 or later.",
    ],
    example: example.text(),
  };
}

export function actionTopic(subject: DocumentedProvider, name: string, schema: Schema): Topic {
  const typeName = `${subject.name}_${name}`;
  const example = new Example();
  const config =
    "activates" in (own(subject.provider.actions, name) ?? {})
      ? { ...mapRecord(schema.attributes, () => LABEL), version: "1" }
      : example.arguments(schema.attributes);
  const block = { type: "action", labels: [typeName, LABEL], blocks: configBlocks(config) };
  return {
    notes: [
      `-> Run it with \`terraform apply -invoke=action.${typeName}.${LABEL}\`, or from a resource's \`action_trigger\`. It needs Terraform 1.14 or later.`,
    ],
    example: example.add(block).text(),
  };
}
