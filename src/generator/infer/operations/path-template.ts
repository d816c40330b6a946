import { PLACEHOLDER, placeholdersIn } from "../../../definition/address.js";
import { anyWord, PLAIN_IDS } from "../../../definition/words.js";
import { memoize } from "../../util/memoize.js";

const SELECTOR = new RegExp(
  `^(by[-_]?)?${anyWord(PLAIN_IDS, "name", "slug", "username", "email")}$`,
  "i",
);

export interface Segment {
  readonly text: string;
  readonly parameters: readonly string[];
}

export interface PathTemplate {
  /** A `.json` ending is dropped. */
  readonly segments: readonly Segment[];
  /** What follows `#` picks one of several descriptions of the same URL. */
  readonly variant: string;
  /** The URL goes on the wire, with every parameter written as `{name}`. */
  readonly url: string;
  /** A spec may write a query into the path. */
  readonly query: string;
}

export interface PathParameter {
  readonly name: string;
  /** The position is the shape of the path up to here, however related paths name the parameter. */
  readonly position: string;
  /** The noun is the literal segment before the parameter, or `""`. */
  readonly noun: string;
}

export function parsePath(path: string): PathTemplate {
  const [address = "", variant = ""] = path.split("#");
  const [written = "", query = ""] = address.split("?");
  const url = written.replace(/(?<=\/):(\w+)/g, "{$1}");
  const segments = url
    .replace(/\.json\/?$/, "")
    .split("/")
    .filter((text) => text !== "")
    .map((text) => ({ text, parameters: placeholdersIn(text) }));
  return { segments, variant, url, query };
}

/** After a collection's segments, these give the shape of its items. */
export const ONE_MORE = parsePath("{id}").segments;

export function isParameter(segment: Segment | undefined): boolean {
  return segment !== undefined && segment.parameters.length > 0;
}

/** The shape is equal for paths that differ only in parameter names, a final `/` or `.json`. */
export function shapeOf(segments: readonly Segment[]): string {
  return segments.reduce((shape, { text }) => shape + shapeOfSegment(text), "");
}

const shapeOfSegment = memoize((text) => `/${text.replace(PLACEHOLDER, "{}")}`);

export function pathParameters({ segments }: Pick<PathTemplate, "segments">): PathParameter[] {
  return segments.flatMap(({ parameters }, at) => {
    const before = segments[at - 1];
    return parameters.map((name, index) => ({
      name,
      position: shapeOf(segments.slice(0, at + 1)) + "+".repeat(index),
      noun: before && !isParameter(before) ? before.text : "",
    }));
  });
}

/** In `/users/id/{id}` and `/users/by-name/{name}`, a segment only says which key follows. */
export function hasSelector({ segments }: PathTemplate): boolean {
  const [collection, selector, key] = [segments.at(-3), segments.at(-2), segments.at(-1)];
  if (!collection || isParameter(collection) || !selector || !isParameter(key)) return false;
  return SELECTOR.test(selector.text);
}

/** In `/policies/policy`, the second segment stands for one of the first. */
export function isOneOf(one: Segment | undefined, many: Segment | undefined): boolean {
  return (
    !!one &&
    [`${one.text}s`, `${one.text}es`, one.text.replace(/y$/, "ies")].some(
      (plural) => plural !== one.text && plural === many?.text,
    )
  );
}

/** The collection is the path without the parameters that end it. */
export function collectionOf({ segments }: PathTemplate): readonly Segment[] {
  return segments.slice(0, segments.findLastIndex((segment) => !isParameter(segment)) + 1);
}
