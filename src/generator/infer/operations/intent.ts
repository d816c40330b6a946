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
const REMOVES = /^(deletes?|removes?|cancels?|revokes?|destroys?)$/;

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

export function saysUpdate(operation: SpecOperation): boolean {
  return says(operation, UPDATES);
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

/** This holds if the summary begins with a verb that makes nothing, such as "List" or "Delete". */
export function saysOtherThanCreate(operation: SpecOperation): boolean {
  const words = firstWords(operation.description ?? operation.operationId ?? "");
  const verb =
    words.find((word) => !/^(p|batch|bulk|this|endpoint|method|will|to)$/.test(word)) ?? "";
  return (ASKS.test(verb) || REMOVES.test(verb)) && !saysCreate(operation);
}
