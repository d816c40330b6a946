import { readRefusal } from "../sandbox/index.js";
import type { Field } from "./fields.js";

/** Each attempt is an engine run, so their number is limited. */
const MAX_ATTEMPTS = 24;

export interface Narrowed {
  readonly accepted: readonly Field[];
  /** These are the server's words for each field that it refused. */
  readonly refused: ReadonlyMap<Field, string>;
}

/** `attempt` gives the server's words if it refuses. The last attempt is with all that it took. */
export async function narrow(
  fields: readonly Field[],
  attempt: (some: readonly Field[]) => Promise<string | undefined>,
): Promise<Narrowed> {
  const accepted: Field[] = [];
  const refused = new Map<Field, string>();
  const queue = [fields];
  let words: string | undefined;
  for (let count = 0, group; (group = queue.shift()) && count < MAX_ATTEMPTS; count++) {
    words = await attempt([...accepted, ...group]);
    const [first, second] = group;
    if (words === undefined) accepted.push(...group);
    else if (first && !second) refused.set(first, words);
    else {
      const { mentions } = readRefusal(words);
      const named = group.filter(({ path }) => mentions(path.at(-1) ?? ""));
      const isTold = named.length > 0 && named.length < group.length;
      const suspects = isTold ? named : group.slice(group.length >> 1);
      queue.unshift(group.filter((one) => !suspects.includes(one)));
      queue.push(suspects);
    }
  }
  if (words !== undefined && accepted.length > 0) await attempt(accepted);
  return { accepted, refused };
}
