import { Narrowing } from "./narrowing.js";
import type { Field } from "./fields.js";

/** An attempt may be an engine run, so their number is limited. */
const MAX_ATTEMPTS = 40;

/** A server may call a field by its attribute's name, or by the name on the wire. */
export function namesFor({ name, path, chain }: Field): string[] {
  return [name, chain.map(({ wire }, at) => wire || path[at]).join(".")];
}

/**
 * Each attempt has the fields that the server took so far, and gives its words if it refuses. The
 * last attempt is one that it took, unless it took none.
 */
export async function narrow(
  fields: readonly Field[],
  attempt: (some: readonly Field[]) => Promise<string | undefined>,
  limit = MAX_ATTEMPTS,
): Promise<Narrowing<Field>> {
  const narrowing = new Narrowing(fields, namesFor);
  const { accepted } = narrowing;
  let words: string | undefined;
  for (let count = 0; narrowing.trying.length > 0 && count < limit; count++) {
    words = await attempt([...accepted, ...narrowing.trying]);
    if (words === undefined) narrowing.accept();
    else narrowing.refuse(words);
  }
  if (words !== undefined && accepted.length > 0) await attempt(accepted);
  return narrowing;
}
