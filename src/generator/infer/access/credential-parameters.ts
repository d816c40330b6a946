import type { TokenPlacement } from "../../../definition/access.js";
import { soundsSecret } from "../../../definition/words.js";
import { groupBy } from "../../util/group-by.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName, type SchemaReader } from "../schema/index.js";

/** A credential that fewer operations require is about those, as the password of a sign-in is. */
const USUAL_SHARE = 0.25;
const CREDENTIAL_HEADER = /(key|auth|authentication|session(_id)?|jwt)$/;
const NO_CREDENTIAL = /^authorization$|idempoten|(request|partition|csrf|xsrf)_?(key|token)$/;

/** A spec may describe a credential as a parameter of each operation. The most used comes first. */
export function credentialParameters(
  { edition }: SchemaReader,
  operations: readonly SpecOperation[],
): TokenPlacement[] {
  if (edition < 2) return [];
  const required = operations.flatMap(({ parameters }) =>
    parameters.flatMap(({ name, in: place, required }): TokenPlacement[] =>
      required && (place === "header" || place === "query") ? [{ in: place, name }] : [],
    ),
  );
  const isCredential = ({ name, in: place }: TokenPlacement): boolean => {
    const word = attributeName(name);
    if (NO_CREDENTIAL.test(word)) return false;
    return soundsSecret(word) || (place === "header" && CREDENTIAL_HEADER.test(word));
  };
  const uses = groupBy(required.filter(isCredential), (one) => [
    `${one.in} ${one.name.toLowerCase()}`,
  ]);
  return [...uses.values()]
    .filter(({ length }) => length > 1 && length >= USUAL_SHARE * operations.length)
    .sort((a, b) => b.length - a.length)
    .flatMap((all) => all.slice(0, 1));
}
