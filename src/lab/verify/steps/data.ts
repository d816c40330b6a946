import { importIdParts } from "../../../definition/address.js";
import { argumentsOf, type ListSource } from "../../../definition/data-source.js";
import { type HclBlock, type HclObject, writtenForm } from "../../../generator/samples/index.js";
import { schemasOf } from "../../../runtime/schemas.js";
import {
  elementsOf,
  isScalar,
  type Json,
  type ObjectValue,
  stringifyJson,
  type Value,
  valueAt,
  withValueAt,
} from "../../../runtime/values/index.js";
import { holds, isIdentical, show } from "../holds.js";
import { covered, nothingToTest, PASSED, type StepResult } from "../result.js";
import { listed, stateShaped, StepFailure, type StepContext } from "../subject.js";

/** The resource's data source shows what the server holds, and its lists have the object. */
export async function data(subject: StepContext): Promise<StepResult> {
  const { instance, run, resource } = subject;
  // A data source reads the live version.
  const isLive =
    resource.versioning?.role !== "child" ||
    run.instances.some((one) => !one.hasFailed && one.components.includes(instance));
  const sources = Object.entries(isLive ? run.dataSources : {}).flatMap(([name, source]) => {
    if (!("resource" in source) || source.resource !== instance.chosen.name) return [];
    const list = "list" in source ? source : undefined;
    const values = argumentsFor(subject, list);
    const provider = { resources: { [source.resource]: resource }, dataSources: { source } };
    const { attributes = {} } = schemasOf(provider).dataSources.source ?? {};
    const type = `${run.provider}_${name}`;
    return values ? [{ type, list, values: writtenForm(attributes, values) }] : [];
  });
  if (sources.length === 0) return nothingToTest("No data source reads it.");

  const blocks = sources.map(({ type, values }): HclBlock => ({
    type: "data",
    labels: [type, "read"],
    attributes: values,
  }));
  const { state } = await subject.succeed("data", blocks);
  const reading = await subject.read();
  const shown = subject.configured.filter(
    (one) => !subject.isHidden(one, reading) && !one.attribute.writeOnly,
  );
  const lines = sources.flatMap(({ type, list }) => {
    const result = state.get(`${type}.read`) ?? {};
    if (list) return missingFrom(subject, type, list, elementsOf(result.items));
    const read = stateShaped(subject.attributes, result);
    return (
      shown
        .filter((one) => !holds(subject.attributes, one, subject.asState(), read))
        // A server may leave out a false that was configured.
        .filter((one) => !isIdentical(one, read, reading.object))
        .map((one) => `${type}.${one.name}: ${show(one, read)}, not ${show(one, reading.object)}`)
    );
  });
  if (lines.length > 0) {
    throw new StepFailure(`A data source does not show what the server holds:${listed(lines)}`);
  }
  const isLookedUp = sources.some(({ list }) => !list) && shown.length > 0;
  return isLookedUp ? covered(shown, subject.configured) : PASSED;
}

/** The result is undefined if the object does not tell a required argument. */
function argumentsFor({ resource, state }: StepContext, list?: ListSource): HclObject | undefined {
  const { address, scope } = importIdParts(resource);
  const declared = Object.entries(list ? argumentsOf(list) : {});
  const required = list
    ? declared.filter(([, { mode }]) => mode === "required").map(([name]) => name)
    : address;
  const optional = scope.filter((name) => !list || declared.some(([one]) => one === name));
  let values: ObjectValue = {};
  for (const name of [...required, ...optional]) {
    const value = valueAt(state, name);
    if (isScalar(value)) values = withValueAt(values, name, value);
    else if (required.includes(name)) return undefined;
  }
  return values as HclObject;
}

/** A list with filters may leave an object out by default, so that is only a note. */
function missingFrom(
  { instance, state }: StepContext,
  type: string,
  { filters = {} }: ListSource,
  items: readonly Value[],
): string[] {
  const path = instance.values.address.at(-1)?.split(".") ?? [];
  const key = valueAt(state, path);
  const isIt = (item: Value): boolean => {
    const told = isScalar(item) ? item : valueAt(item, path);
    if (isScalar(told) && isScalar(key) && String(told) === String(key)) return true;
    return stringifyJson(item as Json)
      .toLowerCase()
      .includes(instance.suffix);
  };
  if (!isScalar(key) || items.some(isIt)) return [];
  if (Object.keys(filters).length === 0) return [`${type} does not list the object`];
  instance.notes.push(`Without a filter, ${type} does not list the object.`);
  return [];
}
