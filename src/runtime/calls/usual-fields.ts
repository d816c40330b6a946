import { plainWord, TASK_WORDS, STATUS_FIELDS } from "../../definition/words.js";
import { stringifyJson, type Json } from "../values/json.js";
import { entriesOf, isList, isObject, isScalar, type Value } from "../values/value.js";

/** These field names are spelt as by `plainWord`. The best comes first. */

export const RESULT_FIELDS = ["result", "resource", "response"];
export const RESULT_ID_FIELDS = ["resourceid", "targetid", "entityid", "objectid", "resultid"];
export const RESULT_LINK_FIELDS = ["resourcelocation", "resourceurl", "targetlink", "location"];
const ERROR_FIELDS = ["error", "errors", "lasterror", "failure"];
const MESSAGE_FIELDS = [
  ...["errormessage", "failuremessage", "failurereason", "statusmessage", "statusreason"],
  ...["statemessage", "statereason", "statusdetail", "statusdetails"],
  ...["message", "msg", "reason", "detail"],
];

function isFilled(value: Value): boolean {
  if (isList(value) || isObject(value)) return Object.values(value).some(isFilled);
  return value !== null && value !== "";
}

/** The values come in the order of the names. Empty fields are left out. */
export function fieldsNamed(object: Value | undefined, names: readonly string[]): Json[] {
  const fields = entriesOf(object).filter(([, value]) => isFilled(value));
  return names.flatMap((name) =>
    fields.filter(([key]) => plainWord(key) === name).map(([, value]) => value as Json),
  );
}

/** A reply may wrap its task. */
export function unwrapTask(json: Json | undefined): Json | undefined {
  const wrapped = fieldsNamed(json, [...TASK_WORDS, "data"]);
  return [...wrapped, json].find((each) => statusIn(each) !== undefined) ?? json;
}

export function statusIn(object: Value | undefined): Json | undefined {
  return fieldsNamed(object, STATUS_FIELDS).find(isScalar);
}

export function errorIn(object: Value | undefined): Json | undefined {
  return fieldsNamed(object, ERROR_FIELDS).find((error) => error !== false);
}

/** A task may hold the new object, its id or its URL in these places. */
export function resultsIn(task: Json | undefined): Json[] {
  const objects = fieldsNamed(task, RESULT_FIELDS).filter(isObject);
  const keys = [task, ...objects].flatMap((each) => fieldsNamed(each, RESULT_ID_FIELDS));
  const links = fieldsNamed(task, RESULT_LINK_FIELDS).filter(isLink);
  return [...objects, ...keys, ...links];
}

export function isLink(value: Json | undefined): value is string {
  return typeof value === "string" && /^(https?:\/)?\//i.test(value);
}

/** The message says why a task or an object failed. `stated` is what the spec points at. */
export function messageIn(object: Value | undefined, stated?: Value): string {
  const source =
    (stated as Json | undefined) ?? errorIn(object) ?? fieldsNamed(object, MESSAGE_FIELDS)[0];
  const wordsIn = (json: Json): string => {
    if (isList(json)) return json.map(wordsIn).join(" ");
    const message = fieldsNamed(json, MESSAGE_FIELDS)[0] ?? json;
    return isScalar(message) ? String(message) : stringifyJson(message);
  };
  return source === undefined ? "" : wordsIn(source);
}
