import { describedCondition, describedSource } from "./described-behaviour.js";
import { attributeName } from "./names.js";
import type { Sibling } from "./traits.js";
import { keywordText } from "./value-schemas.js";

/** The spec may say that an optional input is made from siblings. The keys are attribute names. */
export function describedFollows(members: readonly Sibling[]): Map<string, string[]> {
  const inputs = members.filter(({ attribute: { mode } }) => /^(required|optional)$/.test(mode));
  const scalars = new Map(
    inputs
      .filter(
        ({ attribute }) => attribute.type.kind === "string" || attribute.type.kind === "number",
      )
      .map(({ field, attribute }) => [attributeName(field.wire), attribute]),
  );
  const follows = new Map<string, string[]>();
  const add = (name: string, source: string): void => {
    if (name !== source) follows.set(name, [...new Set([...(follows.get(name) ?? []), source])]);
  };
  for (const { field, attribute } of inputs) {
    if (attribute.mode !== "optional") continue;
    const description = keywordText(field.schemas, "description") ?? "";
    const said = describedSource(description);
    const named =
      said && inputs.find((one) => attributeName(one.field.wire) === attributeName(said.word));
    const source = said?.isTwin ? named?.attribute : said && scalars.get(attributeName(said.word));
    if (source) add(attribute.name, source.name);
    if (source?.mode === "optional" && said?.isTwin) add(source.name, attribute.name);
    const condition = describedCondition(description);
    const type = condition && (scalars.get(attributeName(condition)) ?? scalars.get("type"));
    if (type) add(attribute.name, type.name);
  }
  return follows;
}
