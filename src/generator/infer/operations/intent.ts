import type { Operations } from "../../../definition/operation.js";
import { memoize } from "../../util/memoize.js";
import { snakeWords } from "../resources/resource-name.js";
import type { SpecOperation } from "./spec-operation.js";

// What an operation's summary and operationId say that it does.

const CREATES =
  /^(creat(e|es|ing)|adds?|new|registers?|enables?|inserts?|upserts?|provisions?|saves?|stores?|writes?|uploads?)$/;
const UPDATES =
  /^(updat(e|es|ing)|edits?|modif(y|ies)|changes?|patch(es)?|replaces?|renames?|upserts?|sets?|writes?|saves?|stores?|configures?|manages?)$/;
/** These verbs may as well make the object that they write. */
const MAY_CREATE = /^(sets?|configures?|manages?|replaces?)$/;
const ASKS =
  /^(lists?|search(es)?|quer(y|ies)|finds?|gets?|retrieves?|fetch(es)?|filters?|looks?|lookup|returns?|counts?|checks?|validates?|verif(y|ies)|calculates?|previews?|prox(y|ies))$/;
const UPSERTS =
  /\bupserts?\b|\b(add|create|insert)s? (or )?(update|replace)s?\b|\bupdates? or (add|create|insert)s?\b/;
const CHANGES = /^(updat(e|es|ing)|upserts?|edits?|modif(y|ies)|replaces?|overwrites?|sets?)$/;
const REMOVES = /^(deletes?|removes?|cancels?|revokes?|destroys?)$/;
const RENEWS = /^(resets?|rotates?|refresh(es)?|regenerates?)$/;
const MERGES =
  /\bonly (the |those )?((fields|properties|attributes|parameters|values) (that (are|you) )?(provided?|specified|supplied|included|sent|passed|present)|(provided|specified|supplied) (fields|properties|attributes|parameters|values))\b[^.]{0,60}\b(updated|changed|modified)\b|\b(unspecified|omitted|not (provided|specified|supplied|included))\b[^.]{0,40}\b(remains?|left|stays?) (unchanged|untouched)\b/i;
const REPLACES =
  /\b(is|does|doing|performs) an? (complete|full) (replace(ment)?|overwrite)\b|\b(replaces|overwrites) the (entire|whole)\b|\b(completely|fully) (replace|overwrite)/i;
const RETURNS_EXISTING =
  /\b(or|else|otherwise)\W+returns? (an? |the )?existing\b|\bexisting( \w+){0,2} (is|will be) returned\b|\b(get|find)s? or creates?\b/i;

const IF_EXISTS =
  /\b(if|when)\b[^.]*\b(exists?|existing|same|match(es|ing)?)\b[^.]*\b(update[sd]?|overwrit(es?|ten)|replace[sd]?)\b/i;
const IF_SENT =
  /\b(?:replace|update|change|rotate)s\b[^.]*\b(?:when|if) `?(\w+)`? is (?:sent|provided|given|supplied|present|included)\b/i;

const firstWords = memoize((text): string[] =>
  snakeWords(text.split(/\.\s|\n/)[0] ?? "").split("_"),
);

function wordsOf({ description = "", operationId = "" }: SpecOperation): string[] {
  return [...firstWords(description), ...firstWords(operationId)];
}

function says(operation: SpecOperation, verbs: RegExp): boolean {
  return wordsOf(operation).some((word) => verbs.test(word));
}

export function saysCreate(operation: SpecOperation): boolean {
  return operation.statuses.includes("201") || says(operation, CREATES);
}

/** Only the words count, since some specs list a 201 for every write. */
export function namesNoCreate(operation: SpecOperation): boolean {
  return !says(operation, CREATES) && !mayCreate(operation);
}

/** In "Update a scale set", the last word is no verb. */
function mayCreate(operation: SpecOperation): boolean {
  const words = wordsOf(operation);
  const isVerb = (at: number): boolean =>
    !/^updates?$/.test(words[0] ?? "") || /^(or|and)$/.test(words[at - 1] ?? "");
  return words.some((word, at) => MAY_CREATE.test(word) && (word !== "set" || isVerb(at)));
}

export function saysUpdate(operation: SpecOperation): boolean {
  return says(operation, UPDATES);
}

/** An upsert says "Add/Update", "Create or update" or "Upsert". */
export function saysUpsert({ description = "", operationId = "" }: SpecOperation): boolean {
  return [description, operationId].some((text) => UPSERTS.test(firstWords(text).join(" ")));
}

/** The description may say that a PUT keeps what it is not sent, or that a POST does not. */
export function describedSend({ method, details = "" }: SpecOperation): Operations["send"] {
  const text = details.replace(/\s+/g, " ");
  if (MERGES.test(text) === REPLACES.test(text)) return undefined;
  return MERGES.test(text) ? "changed" : method === "POST" ? "all" : undefined;
}

/** The description says what the update does if this field is sent. */
export function fieldSentAtWill({ details = "" }: SpecOperation): string | undefined {
  return IF_SENT.exec(details.replace(/\s+/g, " "))?.[1];
}

/** The result is the clause that says when a create writes over an object that exists. */
export function overwriteCondition({ details = "" }: SpecOperation): string | undefined {
  const clause = IF_EXISTS.exec(details.replace(/\s+/g, " "))?.[0];
  return clause === undefined || /\b(not|no|never)\b|n't/i.test(clause) ? undefined : clause;
}

/** Of two writes to one path, the first speaks only of adding and the second only of updating. */
export function isAddedAndUpdatedBy(add: SpecOperation, update: SpecOperation): boolean {
  return says(add, CREATES) && !saysUpdate(add) && saysOnlyUpdate(update);
}

export function saysReplacesAll({ description = "", details = "" }: SpecOperation): boolean {
  return REPLACES.test(`${description} ${details}`);
}

/** Such a create answers with another's object as if it were new. */
export function returnsExisting({
  description = "",
  details = "",
  statuses,
}: SpecOperation): boolean {
  const tellsByStatus = statuses.includes("200") && statuses.includes("201");
  return !tellsByStatus && RETURNS_EXISTING.test(`${description} ${details}`);
}

/** Some APIs answer every write with 201. Only a PUT that has another success too may mean it. */
export function editsDespite201(operation: SpecOperation): boolean {
  const { method, statuses } = operation;
  const isIdle = statuses.includes("201") && (method === "POST" || statuses.length === 1);
  return isIdle && saysUpdate(operation) && namesNoCreate(operation);
}

/** A write whose conflict is that the object exists, and that speaks of no change, makes none. */
export function saysOnlyCreates(operation: SpecOperation): boolean {
  const conflict = operation.refusals.get("409") ?? "";
  const makes =
    operation.statuses.join() === "201" ||
    /^(create|add|import|register)s?$/.test(wordsOf(operation)[0] ?? "");
  return makes && /already exists/i.test(conflict) && !says(operation, CHANGES);
}

/** A write that can only answer "created" or "conflict" does not change what exists. */
export function refusesExisting(operation: SpecOperation): boolean {
  const { statuses, refusals } = operation;
  return statuses.join() === "201" && refusals.has("409") && !says(operation, CHANGES);
}

export function saysOnlyUpdate(operation: SpecOperation): boolean {
  // In "Update a user with a new name", only the first verb tells.
  const tells = wordsOf(operation).filter((word) => word !== "new");
  return (
    saysUpdate(operation) &&
    !operation.statuses.includes("201") &&
    !tells.some((word) => CREATES.test(word) || MAY_CREATE.test(word))
  );
}

/** The summary begins with a verb that makes nothing, such as "List" or "Delete". */
export function saysOtherThanCreate(operation: SpecOperation): boolean {
  const words = firstWords(operation.description ?? operation.operationId ?? "");
  const verb =
    words.find((word) => !/^(p|batch|bulk|this|endpoint|method|will|to)$/.test(word)) ?? "";
  return (
    (ASKS.test(verb) || REMOVES.test(verb) || (!operation.body && RENEWS.test(verb))) &&
    !saysCreate(operation)
  );
}
