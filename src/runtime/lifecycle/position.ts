import { isAuthored, visibleAttributes } from "../../definition/attribute-facts.js";
import { type Call, ProviderError } from "../base/errors.js";
import { fingerprint } from "../values/fingerprint.js";
import { shortDigest } from "../values/secrecy.js";
import { isSet, member } from "../values/value.js";
import { located, locationOf } from "./location.js";
import { contentIn, withContent } from "./private-state.js";
import type { Position } from "./remote.js";
import type { Instance, ManagedResource } from "./types.js";

/** A server may answer for any position, so a search must end by itself. */
const MAX_POSITIONS = 1000;

/** A position shifts when a sibling comes or goes, so the object is known by its content. */
export function withShiftingPosition(
  resource: ManagedResource,
  { name: key, exclusively }: Position,
): ManagedResource {
  const { attributes } = resource.schema;
  const content = visibleAttributes(attributes).filter(
    ([name, one]) => isAuthored(one) && !one.volatile && !resource.address?.includes(name),
  );
  const digestOf = ({ state }: Instance): string =>
    shortDigest(
      JSON.stringify(
        content.map(([name, { type }]) => fingerprint(type, member(state, name), undefined)),
      ),
    );

  async function find(stored: Instance, call: Call): Promise<Instance | null> {
    const { state } = stored;
    const isOurs = (read: Instance): boolean =>
      [digestOf(stored), contentIn(stored)].includes(digestOf(read));
    const here = await resource.read(stored, call);
    // An import has only the position to go by.
    if (!content.some(([name]) => isSet(state, name)) || (here && isOurs(here))) return here;
    for (let at = 0; at < MAX_POSITIONS; at++) {
      const moved = located(attributes, state, { [key]: String(at) });
      const there = await resource.read({ ...stored, state: moved }, call);
      if (there && isOurs(there)) return there;
      if (!there && at > 0) break;
    }
    const detail = `What is at its ${key} has other content, and may be a sibling. It is left alone, and the object counts as deleted. If it is the same object, import it again.`;
    if (here)
      call.report({ severity: "warning", summary: "Another object is in its place", detail });
    return null;
  }

  return {
    ...resource,
    read: find,
    apply: (change, call) =>
      exclusively(call, async () => {
        const { prior, planned } = change;
        const found = prior && (await find({ state: prior, private: planned.private }, call));
        if (prior && (!found || locationOf([key], prior, found.state))) {
          const detail = `It is no longer at the ${key} that the plan saw, so nothing was written. Plan again.`;
          throw new ProviderError("The object has moved", detail, [key]);
        }
        const applied = await resource.apply(change, call);
        // The state holds what was planned, also where the server stored something else.
        const held = applied && (await resource.read(applied, call).catch(() => null));
        return applied && held ? withContent(applied, digestOf(held)) : applied;
      }),
    destroy: (prior, call) =>
      exclusively(call, async () => {
        const found = await find(prior, call);
        if (found) await resource.destroy(found, call);
      }),
  };
}
