import type { SchemaContext } from "./context.js";
import { attributeName } from "./names.js";
import { keywordText, type BodySchemas, type ValueSchemas } from "./value-schemas.js";

const SURE = /^((resource|lock|row)_version|concurrency_(token|stamp))$/;
const POSSIBLE = /^(version|revision|rev|e_?tag)$/;
const SAYS_LOCK = /optimistic|concurren|\block(ing)?\b|conflict|must match|current version/i;
const ABOUT_ITSELF = /^(|meta|metadata|sys)$/;

/** An update must repeat a lock as it was last read. A `version` may as well be a setting. */
export function seemsLock(
  context: SchemaContext,
  object: ValueSchemas,
  wire: string,
  field: BodySchemas,
): boolean {
  const { create, update, read } = field;
  const name = attributeName(wire);
  const isOwn = ABOUT_ITSELF.test(object.path) && !object.hoist?.has(wire);
  if (!context.resource || !update || !read || !isOwn) return false;
  if (SURE.test(name)) return true;
  if (!POSSIBLE.test(name) || update.enum || update.keywords.has("default")) return false;
  if (SAYS_LOCK.test(keywordText(field, "description") ?? "")) return true;
  const isDemanded = object.update?.required.has(wire) === true;
  if (update.readOnly) return isDemanded;
  if (create && !create.readOnly && object.create?.required.has(wire)) return false;
  return (
    update.type === "integer" || name !== "version" || (!create && isDemanded && !!object.create)
  );
}
