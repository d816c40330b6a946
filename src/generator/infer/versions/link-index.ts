import type { LinkIndex } from "../../../definition/operation.js";
import { isParameter } from "../operations/path-template.js";
import type { SpecContext } from "../resources/context.js";
import { fieldsOf, itemsOf } from "../resources/fields.js";
import { namedField } from "../resources/key-field.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { pathParameterOf } from "../resources/parameter-uses.js";
import { singular } from "../resources/resource-name.js";
import { listedIn } from "./list-envelope.js";
import { scopedOperation, type VersionParameter } from "./parameters.js";

/** Links at `pool/{pool}/member/{member}` are named by the `members` of each pool in a list of pools. */
export function linkIndexOf(
  context: SpecContext,
  { candidate: { item, read } }: ResourceMapping,
  keys: readonly string[],
  parameters: readonly VersionParameter[],
): LinkIndex | undefined {
  const { reader, operations } = context;
  const [holders, holder, members, member] = item.segments.slice(-4);
  const [holderKey, memberKey, ...more] = keys;
  if (!holders || !members || !isParameter(holder) || !isParameter(member)) return undefined;
  if (holderKey === undefined || memberKey === undefined || more.length > 0) return undefined;
  const list = operations.at("GET", item.segments.slice(0, -3), item.variant);
  const listed = list && listedIn(reader, list);
  if (!list || !listed) return undefined;

  const fields = fieldsOf(reader, listed.schema);
  const [names] =
    [...fields].find(([wire, schema]) => {
      const element = itemsOf(reader, schema);
      const holdsTexts = element !== undefined && reader.flatten(element).type === "string";
      return holdsTexts && singular(wire) === singular(members.text);
    }) ?? [];
  const parameter = pathParameterOf(read, holder?.parameters[0] ?? "");
  const noun = singular(holders.text);
  const name = namedField(reader, { parameter, noun, parents: [], fields, written: fields });
  const request = scopedOperation(context, parameters, list, { envelope: listed.path });
  if (names === undefined || name === undefined || "kind" in request) return undefined;
  return {
    ...request,
    holder: { key: holderKey, field: name },
    members: { key: memberKey, field: names },
  };
}
