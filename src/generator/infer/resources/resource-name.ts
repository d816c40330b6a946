import { snakeCase } from "change-case";
import { memoize } from "../../util/memoize.js";
import {
  collectionOf,
  hasSelector,
  isParameter,
  type PathTemplate,
} from "../operations/path-template.js";
import pluralize from "pluralize";

/** A version looks like `v1`, `v2.1`, `v1beta2`, `2.0` or `2010-04-01`. */
const VERSION = /^(v\d+([._]\d+)*(-?(alpha|beta|p)\d*)*|\d+(\.\d+)*|\d{4}-\d\d-\d\d)$/i;

// A change to either table renames people's resources.
const UNCHANGED = new Set(
  `aws canvas cors data dns ecs efs eks gcs https iaas ios jwks k8s kms kubernetes media metadata
   mtls nfs ns os paas postgres qos redis saas settings sms sns sqs status tls`.split(/\s+/),
);
const IRREGULAR = new Map([
  ["bases", "base"],
  ["caches", "cache"],
  ["cookies", "cookie"],
  ["cpus", "cpu"],
  ["gpus", "gpu"],
  ["skus", "sku"],
  ["uris", "uri"],
]);

/** The words are lower-case ASCII, joined by `_`. */
export const snakeWords = memoize((text): string => {
  return snakeCase(text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\W/g, " "));
});

/** The result is in snake_case, with its last word singular. */
export const singular = memoize((text): string => {
  return snakeWords(text).replace(/[^_]+$/, (word) =>
    UNCHANGED.has(word) ? word : (IRREGULAR.get(word) ?? (pluralize.singular(word) || word)),
  );
});

/** The noun is what the path calls the object, in the singular. */
export function nounOf(template: PathTemplate): string {
  return singular(collectionOf(template).at(hasSelector(template) ? -2 : -1)?.text ?? "");
}

/** The name depends on this path alone. It is empty where the path has no literal to name it by. */
export function resourceName(template: PathTemplate, edition: number): string {
  const name = pathName(template);
  return edition < 2 ? name : withoutRepeats(name.split("_")).join("_");
}

/** The name has every word of the path, also one that comes twice. */
export function pathName({ segments, variant }: PathTemplate): string {
  const firstParameter = segments.findIndex(isParameter);
  const prefix = segments
    .slice(0, firstParameter < 0 ? undefined : firstParameter)
    .findLastIndex(({ text }) => text.toLowerCase() === "api" || VERSION.test(text));
  const kept = segments.slice(prefix + 1).filter(({ text }) => !VERSION.test(text));
  const words = kept.map((segment, at) => {
    if (isParameter(segment)) return "";
    return isParameter(kept[at + 1]) ? singular(segment.text) : snakeWords(segment.text);
  });
  return [...words, snakeWords(variant)].filter((word) => word !== "").join("_");
}

/** A word keeps its first place. The last word says what the object is, so that one stays last. */
function withoutRepeats(words: readonly string[]): string[] {
  const stems = words.map(singular);
  return words.filter(
    (word, at) =>
      /^\d+$/.test(word) ||
      at === words.length - 1 ||
      (stems[at] !== stems.at(-1) && stems.indexOf(stems[at] ?? "") === at),
  );
}
