import { type PathTemplate, shapeOf } from "../operations/path-template.js";
import { attributeName } from "../schema/index.js";

/** `{teamId}` gives `team`, and `{id}` or `{name}` gives nothing. */
function ownerOfKey({ segments }: PathTemplate): string | undefined {
  return /^(.+)_(uu)?id$/.exec(attributeName(segments.at(-1)?.parameters.at(-1) ?? ""))?.[1];
}

/** Words that begin alike, as `org` and `organization` do, mean one thing. */
function isRelated(one: string, other: string): boolean {
  const mentions = (text: string, words: string): boolean =>
    words.split("_").some((word) => text.includes(word.slice(0, 3)));
  return mentions(one, other) || mentions(other, one);
}

/** `/team/{companyId}` has the shape of `/team/{teamId}`, but its parameter picks no team. */
export function picksAnother(item: PathTemplate, path: PathTemplate): boolean {
  if (shapeOf(item.segments) !== shapeOf(path.segments)) return false;
  const [own, other] = [ownerOfKey(item), ownerOfKey(path)];
  return own !== undefined && other !== undefined && !isRelated(own, other);
}
