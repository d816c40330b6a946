import type { Method } from "../../../definition/operation.js";
import {
  collectionOf,
  isParameter,
  parsePath,
  type PathTemplate,
  shapeOf,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "./context.js";
import { unwrap, unwrapList } from "./envelope.js";
import { type FieldSchemas, fieldsOf, isUndescribed, overlap } from "./fields.js";
import { withKindNames } from "./kind-names.js";
import { resourceName, singular } from "./resource-name.js";

/** These are the operations that seem to belong to one kind of object. */
export interface PathFamily {
  readonly name: string;
  readonly item: PathTemplate;
  readonly read: SpecOperation;
  /** The item has no GET, so `read` lists the collection. */
  readonly listed: boolean;
  /** The best way to create it comes first. There is none where the operations make no resource. */
  readonly creators: readonly Creator[];
  /** These are the operations that could update it, best first. */
  readonly updates: readonly SpecOperation[];
  readonly delete?: SpecOperation;
}

export interface Creator {
  /** A singleton has none, since its update creates it. */
  readonly operation?: SpecOperation;
  readonly guess?: string;
}

const ITEM_METHODS = ["DELETE", "PUT", "PATCH"] as const;
const CREATE_VERBS = ["create", "add", "new"].flatMap((verb) => parsePath(verb).segments);
const DELETE_VERBS = ["delete", "destroy"].flatMap((verb) => parsePath(verb).segments);
const ONE_MORE = parsePath("{id}").segments;

export function nounOf(template: PathTemplate): string {
  return singular(collectionOf(template).at(-1)?.text ?? "");
}

/** This gives one for each GET, and one for each item path that has none. */
export function findFamilies(context: SpecContext): PathFamily[] {
  const { operations } = context;
  const strays = strayPosts(context);
  const direct = operations.all
    .filter(({ method }) => method === "GET")
    .map((read) =>
      isParameter(read.template.segments.at(-1))
        ? itemFamily(context, read.template, read, strays)
        : singletonFamily(context, read),
    );
  const taken = new Set(direct.map(({ creators }) => creators[0]?.operation));
  const names = new Set(direct.filter((each) => each.creators.length > 0).map(({ name }) => name));
  const listed = operations.all.flatMap(({ method, template }) => {
    const { segments, variant } = template;
    const first = ITEM_METHODS.find((each) => operations.at(each, segments, variant));
    if (method !== first || !isParameter(segments.at(-1))) return [];
    if (method !== "DELETE" && !operations.at("POST", segments.slice(0, -1), variant)) return [];
    if (operations.at("GET", segments, variant)) return [];
    const list = operations.at("GET", collectionOf(template), variant);
    if (!list || !unwrapList(context.reader, list.reply?.schema)) return [];
    const family = { ...itemFamily(context, template, list, new Map()), listed: true };
    // With neither GET nor DELETE, a path of the same name is a second way to the same objects.
    const isAlias = method !== "DELETE" && names.has(family.name);
    return isAlias || taken.has(family.creators[0]?.operation) ? [] : [family];
  });
  return withKindNames(context, [...direct, ...listed]);
}

function fieldsInBody(
  { reader }: SpecContext,
  operation: SpecOperation,
  part: "body" | "reply",
  known: FieldSchemas = new Map(),
): FieldSchemas {
  return fieldsOf(
    reader,
    unwrap(reader, operation[part]?.schema, { noun: nounOf(operation.template), known }).schema,
  );
}

/** The one that names the most fields comes first, and of equals PUT, since all are sent. */
function rankUpdates(
  context: SpecContext,
  candidates: (SpecOperation | undefined)[],
): SpecOperation[] {
  const size = (operation: SpecOperation): number => fieldsInBody(context, operation, "body").size;
  return candidates
    .filter((operation) => operation !== undefined)
    .filter(({ body }) => body?.schema ?? body?.jsonPatch)
    .sort((a, b) => Number(a.deprecated) - Number(b.deprecated) || size(b) - size(a));
}

function itemFamily(
  context: SpecContext,
  item: PathTemplate,
  read: SpecOperation,
  strays: ReadonlyMap<string, readonly SpecOperation[]>,
): PathFamily {
  const { operations, reader } = context;
  const { segments, variant } = item;
  const [put, patch, post, remove] = (["PUT", "PATCH", "POST", "DELETE"] as const).map((method) =>
    operations.at(method, segments, variant),
  );
  const parent = segments.slice(0, -1);
  // In `/a/{x}/{y}`, a POST on `/a` creates the `{x}` if that is an object of its own.
  const collection = operations.at("GET", parent, variant) ? parent : collectionOf(item);
  const usual =
    operations.at("POST", parent, variant) ??
    operations.at("POST", collection, variant) ??
    (put ? undefined : collectionPut(context, item)) ??
    CREATE_VERBS.map((verb) => operations.at("POST", [...collection, verb], variant)).find(Boolean);
  const elsewhere = usual ? undefined : createdElsewhere(context, read, strays);
  const creates = (operation: SpecOperation | undefined): boolean =>
    operation?.statuses.includes("201") === true;
  const unrivalled = !usual && !elsewhere;

  const creators: Creator[] = [];
  if (usual) creators.push({ operation: usual });
  if (elsewhere && !creates(put) && !creates(post)) {
    const guess = `${elsewhere.source} creates it, because its noun and its reply fit.`;
    creators.push({ operation: elsewhere, guess });
  }
  const postCreates = post && (creates(post) || (unrivalled && remove && (put ?? !post.body)));
  if (postCreates && (put ?? patch ?? !usual)) creators.push({ operation: post });
  if (put && creates(put)) creators.push({ operation: put });
  else if (put && unrivalled && (remove ?? put.body)) {
    const guess = `${put.source} creates it. If that only updates, the object must exist already.`;
    const isList = put.body?.schema && reader.flatten(put.body.schema).type === "array";
    if (!isList) creators.push({ operation: put, guess });
  }
  const beside = (method: Method): SpecOperation | undefined =>
    elsewhere && operations.at(method, [...elsewhere.template.segments, ...ONE_MORE], variant);
  const updates = [
    rankUpdates(context, [put, patch]),
    rankUpdates(context, postCreates && !usual ? [] : [post]),
    rankUpdates(context, [beside("PUT"), beside("PATCH")]),
    // Where something else creates, a PUT that describes no body can only replace the object.
    put?.body && creators[0]?.operation !== put ? [put] : [],
    usual?.method === "POST" ? collectionUpdates(context, item, usual) : [],
  ].find(({ length }) => length > 0);
  const byVerb = DELETE_VERBS.map((verb) => operations.at("POST", [...segments, verb], variant));
  // `{id}.{format}` and `{name}:export` are other views of an object.
  const isView = !/^\{[^{}]+\}$/.test(segments.at(-1)?.text ?? "") && !remove;
  return {
    name: resourceName(item),
    item,
    read,
    listed: false,
    creators: isView ? [] : creators,
    updates: updates ?? [],
    delete: remove ?? beside("DELETE") ?? byVerb.find((each) => each && !each.bodyRequired),
  };
}

/** A PUT beside the create, of one object with its key in it, updates that object. */
function collectionUpdates(
  context: SpecContext,
  item: PathTemplate,
  create: SpecOperation,
): SpecOperation[] {
  const put = collectionPut(context, item);
  if (!put) return [];
  const sent = fieldsInBody(context, put, "body");
  const keys = ["id", ...(item.segments.at(-1)?.parameters ?? [])];
  const isObject = overlap(sent, fieldsInBody(context, create, "body")) > 0;
  return isObject && keys.some((key) => sent.has(key)) ? [put] : [];
}

/** A PUT of one object on a path that lists many adds to them. */
function collectionPut(context: SpecContext, item: PathTemplate): SpecOperation | undefined {
  const { operations, reader } = context;
  const put = operations.at("PUT", collectionOf(item), item.variant);
  const list = operations.at("GET", collectionOf(item), item.variant);
  if (!put || fieldsOf(reader, put.body?.schema).size === 0) return undefined;
  if (unwrapList(reader, put.body?.schema)) return undefined;
  return !list || unwrapList(reader, list.reply?.schema) ? put : undefined;
}

/** This groups by noun the POSTs on collections that have no item to read below them. */
function strayPosts({ operations, reader }: SpecContext): Map<string, SpecOperation[]> {
  const strays = new Map<string, SpecOperation[]>();
  for (const operation of operations.all) {
    const { segments, variant } = operation.template;
    if (operation.method !== "POST" || isParameter(segments.at(-1))) continue;
    if (operations.at("GET", [...segments, ...ONE_MORE], variant)) continue;
    // A POST beside the GET of one object updates that object.
    const beside = operations.at("GET", segments, variant)?.reply?.schema;
    if (beside && !unwrapList(reader, beside)) continue;
    const noun = nounOf(operation.template);
    strays.set(noun, [...(strays.get(noun) ?? []), operation]);
  }
  return strays;
}

function createdElsewhere(
  { reader }: SpecContext,
  read: SpecOperation,
  strays: ReadonlyMap<string, readonly SpecOperation[]>,
): SpecOperation | undefined {
  const noun = nounOf(read.template);
  const structure = ({ reply }: SpecOperation): string => {
    const { schema } = unwrap(reader, reply?.schema, { noun });
    return schema && fieldsOf(reader, schema).size > 0 ? reader.flatten(schema).identity : "";
  };
  const parameters = ({ template }: SpecOperation): number =>
    template.segments.filter(isParameter).length;
  // The scope of the object must agree: `/user/keys` makes nothing that `/teams/{}/keys/{}` reads.
  const scope = shapeOf(read.template.segments.slice(0, collectionOf(read.template).length - 1));
  const inScope = ({ template }: SpecOperation): boolean =>
    shapeOf(template.segments).startsWith(scope.slice(0, scope.lastIndexOf("}") + 1));
  const distance = (post: SpecOperation): number =>
    Math.abs(parameters(post) - (parameters(read) - 1));
  // `/users` beside `/user/{id}` differs only in number.
  const isSibling = ({ template }: SpecOperation): boolean =>
    shapeOf(template.segments.slice(0, -1)) === scope;
  const isAlike = (post: SpecOperation): boolean =>
    structure(post) === "" ? isSibling(post) : structure(post) === structure(read);
  return (strays.get(noun) ?? [])
    .filter((post) => inScope(post) && isAlike(post))
    .sort(
      (a, b) =>
        Number(a.deprecated) - Number(b.deprecated) ||
        distance(a) - distance(b) ||
        a.template.segments.length - b.template.segments.length,
    )[0];
}

function singletonFamily(context: SpecContext, read: SpecOperation): PathFamily {
  const { operations, reader } = context;
  const { segments, variant } = read.template;
  const [put, patch, post, remove] = (["PUT", "PATCH", "POST", "DELETE"] as const).map((method) =>
    operations.at(method, segments, variant),
  );
  const replied = fieldsOf(reader, read.reply?.schema);
  // A write that shares no field with the read is an action that happens to have the same path.
  const writesWhatIsRead = (write: SpecOperation): boolean => {
    const sent = fieldsInBody(context, write, "body");
    const raw = fieldsOf(reader, write.body?.schema);
    if (write.body?.jsonPatch) return replied.size > 0;
    if (raw.size === 0) return replied.size === 0 && sameType(context, write, read);
    if (!read.reply?.schema) return !read.unreadableReply && !read.statuses.includes("204");
    const { path, schema } = unwrap(reader, read.reply.schema, {
      noun: nounOf(read.template),
      known: sent,
    });
    if (path.length > 0 && isUndescribed(reader, schema)) return write !== post;
    return overlap(raw, replied) + overlap(sent, fieldsOf(reader, schema)) > 0;
  };
  const hasItems = (["GET", "DELETE"] as const).some((method) =>
    operations.at(method, [...segments, ...ONE_MORE], variant),
  );
  const isList = unwrapList(reader, read.reply?.schema) !== undefined;
  const updates = rankUpdates(context, [put, patch]).filter(writesWhatIsRead);
  if (post && !put && !patch && !hasItems && !isList && postUpdates(context, post, read)) {
    updates.push(post);
  }

  const creators: Creator[] = [];
  if (post && remove && !hasItems && !isList && writesWhatIsRead(post)) {
    creators.push({ operation: post });
  } else if (updates.length > 0 && !(isList && (hasItems || post))) {
    creators.push({});
  } else if (put && remove && !put.body && !put.unwritableBody && !isList) {
    creators.push({ operation: put });
  }
  const item = read.template;
  return { name: resourceName(item), item, read, listed: false, creators, updates, delete: remove };
}

/** A POST that sends mostly what the GET shows, and is no search or creation, is an update. */
function postUpdates(context: SpecContext, post: SpecOperation, read: SpecOperation): boolean {
  const sent = fieldsInBody(context, post, "body");
  const shown = fieldsInBody(context, read, "reply", sent);
  const replied = fieldsInBody(context, post, "reply", sent);
  const isSearch =
    read.parameters.filter((each) => each.in === "query" && sent.has(each.name)).length > 1;
  const isMostlyShown = (fields: FieldSchemas): boolean =>
    2 * overlap(fields, shown) >= fields.size;
  const isUpdate = !isSearch && !post.statuses.includes("201");
  const inUrl = new Set(post.parameters.map(({ name }) => name));
  const setsSomething = [...sent.keys()].some((name) => shown.has(name) && !inUrl.has(name));
  return (
    isUpdate &&
    (setsSomething || overlap(sent, shown) > 1) &&
    isMostlyShown(sent) &&
    isMostlyShown(replied)
  );
}

function sameType({ reader }: SpecContext, write: SpecOperation, read: SpecOperation): boolean {
  const [sent, replied] = [write.body?.schema, read.reply?.schema];
  if (!sent || !replied) return false;
  return reader.flatten(sent).type === reader.flatten(replied).type;
}
