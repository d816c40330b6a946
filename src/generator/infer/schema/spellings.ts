import { quotedIn } from "./described-values.js";
import type { FlatSchema } from "./flat-schema.js";
import { keywordText } from "./value-schemas.js";

// A request and a reply may list other words for one field.

function wordsOf(schema: FlatSchema): string[] {
  return schema.enum?.map(String) ?? quotedIn(keywordText({ read: schema }, "description") ?? "");
}

/** Each word that is written comes back in another letter case. */
export function differsInCase(input: FlatSchema, reply: FlatSchema | undefined): boolean {
  if (!reply || reply === input) return false;
  const [written, shown] = [wordsOf(input), wordsOf(reply)];
  const folded = shown.map((word) => word.toLowerCase());
  return (
    written.length > 1 &&
    written.every((word) => !shown.includes(word) && folded.includes(word.toLowerCase()))
  );
}

/** No reply could equal what was written, though their types agree. */
export function canNeverMatch(input: FlatSchema, reply: FlatSchema): boolean {
  if (input.type === "object" && reply.type === "array") return true;
  const [written = [], shown = []] = [input.enum?.map(String), reply.enum?.map(String)];
  const areChoices =
    input.type === "string" && reply.type === "string" && written.length > 1 && shown.length > 1;
  return (
    areChoices && !written.some((word) => shown.includes(word)) && !differsInCase(input, reply)
  );
}
