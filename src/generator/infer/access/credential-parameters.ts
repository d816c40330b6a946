import type { TokenPlacement } from "../../../definition/access.js";
import {
  CREDENTIAL_HEADER,
  NO_CREDENTIAL,
  SAYS_CALLERS_KEY,
  soundsSecret,
} from "../../../definition/secret-words.js";
import { groupBy } from "../../util/group-by.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import { attributeName, type SchemaReader } from "../schema/index.js";

/** A credential that fewer operations require is about those, as the password of a sign-in is. */
const USUAL_SHARE = 0.25;
/** In a query, an optional `token` may as well ask for the next page. */
const PAGE_TOKEN = /^_?token$/i;

/** A header that both the GET and a write of one path require speaks of the caller, not the object. */
export function isReadAndWrittenWith(operations: readonly SpecOperation[], name: string): boolean {
  const users = operations.filter(({ parameters }) =>
    parameters.some((one) => one.name === name && one.in === "header" && one.required),
  );
  const read = new Set(users.flatMap((one) => (one.method === "GET" ? [one.template.url] : [])));
  return users.some(({ method, template }) => method !== "GET" && read.has(template.url));
}

/** A spec may describe a credential as a parameter of each operation. The most used comes first. */
export function credentialParameters(
  { edition }: SchemaReader,
  operations: readonly SpecOperation[],
  hasScheme: boolean,
): TokenPlacement[] {
  if (edition < 2) return [];
  // Beside a security scheme, an optional credential is only another way to give that one.
  const mayBeOptional = ({ name, in: place }: SpecParameter): boolean =>
    !hasScheme && (place === "header" || !PAGE_TOKEN.test(name));
  const wanted = operations.flatMap(({ parameters }) =>
    parameters
      .filter((one) => (one.required || mayBeOptional(one)) && isCredential(one))
      .flatMap(({ name, in: place }): TokenPlacement[] =>
        place === "header" || place === "query" ? [{ in: place, name }] : [],
      ),
  );
  const uses = groupBy(wanted, (one) => [`${one.in} ${one.name.toLowerCase()}`]);
  return [...uses.values()]
    .filter(([one, ...more]) => {
      const isUsual = more.length > 0 && more.length + 1 >= USUAL_SHARE * operations.length;
      return isUsual || (one?.in === "header" && isReadAndWrittenWith(operations, one.name));
    })
    .sort((a, b) => b.length - a.length)
    .flatMap((all) => all.slice(0, 1));
}

function isCredential({ name, in: place, description = "" }: SpecParameter): boolean {
  const word = attributeName(name);
  if (NO_CREDENTIAL.test(word)) return false;
  return (
    soundsSecret(word) ||
    word.endsWith("_auth") ||
    (word === "key" && SAYS_CALLERS_KEY.test(description)) ||
    (place === "header" && CREDENTIAL_HEADER.test(word))
  );
}
