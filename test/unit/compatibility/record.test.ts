import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { recordAttributes } from "../../../src/generator/compatibility/record-provider.js";
import { parseRecord, RECORD_FILE } from "../../../src/generator/compatibility/record-text.js";
import { createService } from "../../../src/runtime/provider/provider-service.js";
import { exampleNames } from "../../golden/examples.js";
import { inRepository } from "../../support/paths.js";

function outline(records) {
  return [...records].map(([name, { type, mode, attributes }]) => [
    name,
    type,
    mode,
    outline(attributes),
  ]);
}

it.each(exampleNames)("the record of %s is what its generated code serves", async (name) => {
  const service = createService(
    (await import(inRepository("generated", name, "provider.ts"))).default,
  );
  const each = (kind, types, load) => types.map((type) => [`${kind} ${type}`, () => load(type)]);
  const offers = (kind, all) => each(kind, Object.keys(all), (type) => all[type]());
  const served = {};
  for (const [label, load] of [
    ...each("resource", service.resourceTypes, service.resource),
    ...offers("data", service.dataSources),
    ...offers("ephemeral", service.ephemeralResources),
    ...offers("list", service.listResources),
    ...offers("action", service.actions),
  ]) {
    const { attributes, version } = (await load()).schema;
    const withoutTimeouts = Object.entries(attributes).filter(([, { block }]) => !block);
    served[label] = [version, outline(recordAttributes(Object.fromEntries(withoutTimeouts)))];
  }

  const text = readFileSync(inRepository("generated", name, RECORD_FILE), "utf8");
  const recorded = parseRecord(text, name)
    .blocks.filter(({ kind }) => kind !== "provider")
    .map((one) => [`${one.kind} ${one.name}`, [one.facts.version, outline(one.attributes)]]);
  expect(Object.fromEntries(recorded)).toEqual(served);
});
