import type { Path } from "../../../definition/json.js";
import type { Operation, ParameterSource } from "../../../definition/operation.js";
import type { Context } from "./context.js";
import { dotted, fieldsOf } from "./fields.js";
import type { Plan } from "./plan.js";
import type { Slot } from "./slots.js";

// What a request or its reply holds besides the attributes themselves.

type Write = "create" | "update";
type Sources = ReadonlyMap<Slot, ParameterSource>;

function isJsonApi({ reader }: Context, { bodies }: Plan, role: Write): boolean {
  const { path, schema } = bodies[role].request;
  const fields = fieldsOf(reader, schema);
  const hasContent = fields.has("attributes") || fields.has("relationships");
  return dotted(path) === "data" && fields.has("type") && hasContent;
}

/** JSON:API wants `type` in every request, whether or not the spec requires it. */
export function impliedFields(context: Context, plan: Plan, role: Write): Record<string, string> {
  const { reader } = context;
  const type = fieldsOf(reader, plan.bodies[role].request.schema).get("type");
  if (!type || !isJsonApi(context, plan, role)) return {};
  const { enum: listed, keywords } = reader.flatten(type);
  const [value, ...others] = listed ?? [keywords.get("default")];
  return typeof value === "string" && others.length === 0 ? { "data.type": value } : {};
}

/** The object's own keys, each with its field and the name of its attribute. */
function ownKeys(plan: Plan, sources: Sources): { slot: Slot; path: Path; name: string }[] {
  return [...plan.bindings.bySlot].flatMap(([slot, binding]) => {
    const name = sources.get(slot);
    const isKey = slot.own && binding.kind === "field" && typeof name === "string";
    return isKey ? [{ slot, path: binding.path, name }] : [];
  });
}

export function writeExtras(
  context: Context,
  plan: Plan,
  role: Write,
  sources: Sources,
): Pick<Operation, "returns" | "fieldsFrom"> {
  const keys = ownKeys(plan, sources);
  if (role === "create") {
    const returns = keys.flatMap(({ slot, name }) => {
      const path = plan.bindings.returned.get(slot);
      return path ? [[name, path] as const] : [];
    });
    return returns.length > 0 ? { returns: Object.fromEntries(returns) } : {};
  }
  // The body says which object is meant where the URL does not, and always in JSON:API.
  const { update } = plan.draft;
  const inBody = keys
    .filter(({ slot, path }) =>
      isJsonApi(context, plan, role) ? dotted(path) === "id" : update && !slot.uses.has(update),
    )
    .map(
      ({ path, name }) => [dotted([...plan.bodies.update.request.path, ...path]), name] as const,
    );
  return inBody.length > 0 ? { fieldsFrom: Object.fromEntries(inBody) } : {};
}

/** A read that the spec gives no body only says whether the object, often a link, exists. */
export function readExtras({ draft, object }: Plan): Pick<Operation, "bodiless"> {
  const { reply, statuses } = draft.read;
  const isBare = statuses.includes("204") || (!reply && object.written.size === 0);
  return isBare && !draft.listed ? { bodiless: true } : {};
}
