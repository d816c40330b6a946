// These words mark ids and statuses. A change to them can rename people's attributes.

/** Case and separators are dropped, so that `in_progress` and `InProgress` are one word. */
export function plainWord(value: unknown): string {
  return String(value)
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** The result is a part of a pattern, and captures nothing. */
export function anyWord(...words: readonly (string | readonly string[])[]): string {
  return `(?:${words.flat().join("|")})`;
}

function except(words: readonly string[], ...unwanted: readonly string[]): string[] {
  return words.filter((word) => !unwanted.includes(word));
}

// Every test for an id is built from these five lists. In each, the best word comes first.
export const PLAIN_IDS = ["id", "uuid", "uid"];
export const IDS = [...PLAIN_IDS, "guid", "sid"];
export const RARER_IDS = ["identifier", "pk", "gid", "public_id"];
export const NAMES = ["name", "username", "slug", "key", "login", "alias", "code"];
export const NUMBERS = ["number", "index", "iid"];

export const PLAIN_ID = new RegExp(`^${anyWord(PLAIN_IDS)}$`);
/** A body with such a field is an object, and no envelope. */
export const IDENTITY = new RegExp(`^${anyWord(PLAIN_IDS, "sid", "name")}$`);
/** The server gives such a field its value once. */
export const OWN_ID = new RegExp(
  `^(?!public_id|index)${anyWord(IDS, RARER_IDS, NUMBERS, "arn", "urn", "crn", "node_id")}$`,
);
/** Such a field names something, so being write-only does not make it a secret. */
export const NAMING = new RegExp(`(^|_)${anyWord(PLAIN_IDS, "guid", "slug", "name")}s?$`);
/** One object usually refers to another by one of these fields. */
export const HANDLES = [...PLAIN_IDS, ...except(NAMES, "alias"), "number"];
/** Some APIs refer by one of these instead, which are spelt as on the wire. */
export const RARER_HANDLE = /^([_$]id|gid|guid|sid)$/i;
/** A parameter picks an object by one of these. A `uid` there is as often the caller's own. */
export const SELECTORS = [...except(PLAIN_IDS, "uid"), "name", "key", "slug"];
/** Two objects can rarely share the value of such a field. A `code` is often one of a fixed set. */
export const UNIQUE_FIELD = new RegExp(
  `(^|_)${anyWord(PLAIN_IDS, except(NAMES, "code"), "identifier", "title", "label", "email")}$`,
);
/** A server makes up such a key if it is given none. A `sid` may be a name that someone chose. */
export const GENERATED_ID = new RegExp(`(^|_)${anyWord(except(IDS, "sid"))}$`);
/** Every word of `IDS` ends in "id", so this ending finds them, also where they follow a noun directly. */
export const ID_LIKE = new RegExp(`^id_|${anyWord("id", "identifier", "(^|_)pk")}\\d*$`);

/** After a noun, these words refer to another object. A `uid` there is often a Unix user's. */
const REFERENCES = [...except(PLAIN_IDS, "uid"), "arn"];
export const REFERENCE_ENDING = new RegExp(`_${anyWord(REFERENCES)}s?$`);
/** The noun before this ending may be a resource of the same API, which an ARN's seldom is. */
export const OWN_API_ENDING = new RegExp(`_${anyWord(except(REFERENCES, "arn"), "ids")}$`);
/** One `uuid` may as well be a value that the author makes up. */
const ID_NAME = new RegExp(`(^|_)(?!uuid$)${anyWord(REFERENCES)}s?$`);

const GENERIC = new RegExp(
  `^${anyWord(PLAIN_IDS, "sid", "identifier", "name", "key", "slug", "index", "number")}\\d*$`,
  "i",
);

/** A generic name says nothing of which object a parameter picks. */
export function isGeneric(name: string): boolean {
  return GENERIC.test(name);
}

/** An attribute of such a name holds the ids of objects. */
export function isIdName(name: string): boolean {
  return ID_NAME.test(name);
}

/** A value of such a name may pick an object that exists. */
export function mayRefer(name: string): boolean {
  const party = anyWord(PARTIES, "member", "assignee", "group");
  return isIdName(name) || new RegExp(`(^|_)(${party}s?|uuid)$`).test(name);
}

/** A field of this name usually holds the object that a body is about. */
export const WRAPPER =
  /^(data|results?|items?|response|payload|resource|entity|object|record|body)$/;

/** Such a field tells when an object was made, and the next when it last changed. */
export const CREATION_TIME =
  /^((created?|creation|inserted)(_(at|on|date|time|timestamp))?|(date|time)_created|ctime)$/;
export const MODIFICATION_TIME =
  /^((updated|modified|last_modified|last_updated)(_(at|on|date|time))?|update_at)$/;
/** Such a field tells who made or changed an object. */
export const AUTHORSHIP = /^(created|(last_)?(updated|modified))_by$/;

/** An object belongs to one of these. */
export const PARTIES =
  "owner user account parent project org organization organisation team tenant".split(" ");

// The words for tasks and statuses are spelt as `plainWord` spells them.
export const STATUS_FIELDS = ["done", "status", "state", "phase"];
export const TASK_WORDS = ["task", "job", "operation", "action"];

export type Phase = "pending" | "done" | "failed";

const UNDER_WAY = /ing$|progress|queued|scheduled|started|submitted|accepted|^(new|false)$/;
const FAILED = /fail|error|cancel|abort|timedout|timeout|reject|denied|expired|unsuccessful/;
const DONE = /^(succe|complete|done$|finished$|ok$|ready$|available$|applied$|processed$|true$)/;

/** The result is undefined for a word that does not tell how a task stands. */
export function usualPhase(status: unknown): Phase | undefined {
  const word = plainWord(status);
  if (UNDER_WAY.test(word)) return "pending";
  if (FAILED.test(word)) return "failed";
  return DONE.test(word) ? "done" : undefined;
}

export function meansDeleted(status: unknown): boolean {
  return /^(deleted|destroyed|terminated|removed)$/.test(plainWord(status));
}

/** An object's status needs stricter words than a task's, since it may stay as it is for good. */
export const OBJECT_STATUS = {
  making: /^(creating|provisioning|pendingcreat(e|ion)|creat(e|ion)inprogress)$/,
  /** The server is at work, and will finish by itself. */
  working: new RegExp(
    "^((re)?(build|configur|deploy|install|start)|updat|delet|destroy|terminat|deprovision|initiali[sz]|" +
      "launch|modify|resiz|scal|upgrad|migrat|restor|prepar|allocat)ing$|^(update|delete)inprogress$|^pendingupdate$",
  ),
  /** Such an object may as well be waiting for a person, as an invitation does. */
  waiting: /^(pending|queued|inprogress|processing|accepted|new)$/,
  /** Where work can be `finished`, such a status is on the way there. */
  running: /^(running|inprogress|processing|executing|started)$/,
  finished: /^(completed?|succeeded|success(ful)?|finished|done)$/,
  ready: /^(ready|available|running)$/,
  failed: /(failed|failure|error|errored)$/,
};
