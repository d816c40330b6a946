import { own } from "../../../definition/records.js";
import { groupBy } from "../../util/group-by.js";
import { isParameter } from "../operations/path-template.js";
import { KIND_EXTENSION } from "../schema/conventions.js";
import { lookUp } from "../schema/schema-ref.js";
import type { SpecContext } from "./context.js";
import type { PathFamily } from "./families.js";
import { snakeWords } from "./resource-name.js";

/** An object whose read declares its kind is named after that, unless another has the same kind. */
export function withKindNames({ reader }: SpecContext, families: PathFamily[]): PathFamily[] {
  if (reader.edition < 2) return families;
  const byKind = groupBy(families, ({ read, item, creators }) => {
    const operation = lookUp(reader.spec.document, read.pointer)?.node;
    const kind = own(own(operation, KIND_EXTENSION), "kind");
    const isObject = creators.length > 0 && isParameter(item.segments.at(-1));
    return isObject && typeof kind === "string" ? [snakeWords(kind)] : [];
  });
  const names = new Map(
    [...byKind].flatMap(([name, [only, ...others]]) => (others.length > 0 ? [] : [[only, name]])),
  );
  return families.map((family) => ({ ...family, name: names.get(family) ?? family.name }));
}
