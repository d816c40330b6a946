const JSON_TYPE = /^(application|text)\/([^;]+\+)?json\s*(;|$)/i;
const PLAIN_JSON = /^application\/json\s*(;\s*charset=.*)?$/i;
const MERGE_PATCH = /^application\/merge-patch\+json/i;
const JSON_PATCH = /json-patch/i;
const FORM = /^application\/x-www-form-urlencoded/i;
const MULTIPART = /^multipart\/form-data/i;
const ANY = /^(\*|application)\/\*(\+json)?$/;

export function replyMediaType(offered: readonly string[]): string | undefined {
  return firstMatch(offered, [PLAIN_JSON, JSON_TYPE, ANY]);
}

export function requestMediaType(offered: readonly string[]): string | undefined {
  const wholeObjects = offered.filter((type) => !JSON_PATCH.test(type));
  return firstMatch(wholeObjects, [PLAIN_JSON, MERGE_PATCH, JSON_TYPE, ANY, FORM, MULTIPART]);
}

export function jsonPatchMediaType(offered: readonly string[]): string | undefined {
  return offered.find((type) => JSON_PATCH.test(type));
}

export function isForm(type: string): boolean {
  return FORM.test(type);
}

export function isMergePatch(type: string): boolean {
  return MERGE_PATCH.test(type);
}

export function isMultipart(type: string): boolean {
  return MULTIPART.test(type);
}

/** The runtime's default, `application/json`, serves for such a type. */
export function isPlainJson(type: string): boolean {
  return PLAIN_JSON.test(type) || ANY.test(type);
}

function firstMatch(offered: readonly string[], patterns: readonly RegExp[]): string | undefined {
  return patterns.flatMap((pattern) => offered.filter((type) => pattern.test(type)))[0];
}
