import type { Method } from "../../../definition/operation.js";
import {
  editsDespite201,
  isAddedAndUpdatedBy,
  namesNoCreate,
  saysCreate,
  saysOnlyUpdate,
  saysOtherThanCreate,
  saysReplacesAll,
  saysUpdate,
  saysUpsert,
} from "../operations/intent.js";
import {
  collectionOf,
  hasSelector,
  isOneOf,
  isParameter,
  ONE_MORE,
  parsePath,
  type PathTemplate,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName } from "../schema/index.js";
import { keyInBatch } from "./batch-delete.js";
import type { SpecContext } from "./context.js";
import { createdElsewhere, namedCreate, putsOnce, strayPosts } from "./creates.js";
import { unwrapList } from "./envelope.js";
import { fieldsOf, overlap } from "./fields.js";
import { isKeyOf, namedField, soundsLikeId } from "./key-field.js";
import { withKindNames } from "./kind-names.js";
import { fieldsInBody, rankUpdates } from "./operation-fields.js";
import { picksAnother } from "./other-nouns.js";
import { pathParameterOf } from "./parameter-uses.js";
import { nounOf, resourceName } from "./resource-name.js";
import { singletonFamily } from "./singletons.js";

/** A family's operations seem to belong to one kind of object. */
export interface PathFamily {
  readonly name: string;
  readonly item: PathTemplate;
  readonly read: SpecOperation;
  /** The item has no GET, so `read` lists the collection. */
  readonly listed: boolean;
  /** The best way to create it comes first. There is none where the operations make no resource. */
  readonly creators: readonly Creator[];
  /** The best operation to update the object comes first. */
  readonly updates: readonly SpecOperation[];
  readonly delete?: SpecOperation;
  /** This GET finds the same object by its name. */
  readonly lookup?: SpecOperation | undefined;
}

export interface Creator {
  /** A singleton has none, since its update creates it. */
  readonly operation?: SpecOperation;
  readonly guess?: string;
  /** The object is made elsewhere, so the resource only updates it and never deletes it. */
  readonly isTakeOver?: boolean;
}

const ITEM_METHODS = ["DELETE", "PUT", "PATCH"] as const;
const CREATE_VERBS = ["create", "add", "new"].flatMap((verb) => parsePath(verb).segments);
const DELETE_VERBS = ["delete", "destroy", "revoke"].flatMap((verb) => parsePath(verb).segments);
const UPDATE_VERB = /^(update|edit|modify|tune|configure)$/i;
const NAME_SELECTORS = ["name/{name}", "by-name/{name}"].map((path) => parsePath(path).segments);

/** Each GET gives a family, and so does each item path that has none. */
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
    const isRepeat = isAlias || taken.has(family.creators[0]?.operation);
    const isRecorded = !names.has(family.name) && context.recorded?.has(family.name);
    return isRepeat && !isRecorded ? [] : [family];
  });
  return withKindNames(context, [...direct, ...listed]);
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
  const isCurrent = reader.edition >= 2;
  const mayCreate = (operation: SpecOperation): boolean =>
    !isCurrent || !saysOtherThanCreate(operation);
  const parent = segments.slice(0, -1);
  // In `/a/{x}/{y}`, a POST on `/a` creates the `{x}` if that is an object of its own.
  const collection = operations.at("GET", parent, variant) ? parent : collectionOf(item);
  const hasId = soundsLikeId(segments.at(-1)?.parameters.at(-1) ?? "");
  const isSingular = isCurrent && isOneOf(segments.at(-2), segments.at(-3));
  const selected = (hasSelector(item) && hasId) || isSingular ? segments.slice(0, -2) : undefined;
  const usual = [
    operations.at("POST", parent, variant),
    operations.at("POST", selected ?? collection, variant),
    put
      ? [collectionPut(context, item)].find(
          (one) => one && isCurrent && saysOnlyUpdate(put) && saysCreate(one),
        )
      : [collectionPut(context, item)].find((one) => one && !(isCurrent && saysOnlyUpdate(one))),
    ...[collection, ...(selected && isCurrent ? [selected] : [])].flatMap((path) =>
      CREATE_VERBS.map((verb) => operations.at("POST", [...path, verb], variant)),
    ),
  ].find((operation) => operation && mayCreate(operation));
  const isEdit = (write: SpecOperation): boolean =>
    isCurrent &&
    hasId &&
    (editsDespite201(write) ||
      (write === put &&
        !write.statuses.includes("201") &&
        saysUpdate(write) &&
        namesNoCreate(write)));
  const edit = [put].find(
    (one) => one && isCurrent && hasId && (saysOnlyUpdate(one) || isEdit(one)),
  );
  const alike = usual ? undefined : createdElsewhere(context, read, strays, edit);
  const named =
    isCurrent && remove && !hasId && !(usual ?? alike)
      ? namedCreate(context, item, strays)
      : undefined;
  const elsewhere = alike ?? named;
  const creates = (operation: SpecOperation | undefined): boolean =>
    operation?.statuses.includes("201") === true && !isEdit(operation) && !named;
  const unrivalled = !usual && !elsewhere;
  const writer = post && writesWhatIsRead(context, post, read) ? post : undefined;

  const creators: Creator[] = [];
  if (usual) creators.push({ operation: usual });
  if (elsewhere && !creates(put) && !creates(post)) {
    const why = named ? "the write to its item only updates" : "its noun and its reply fit";
    const guess = `${elsewhere.source} creates it, because ${why}.`;
    creators.push({ operation: elsewhere, guess });
  }
  const postCreates =
    post &&
    mayCreate(post) &&
    !isEdit(post) &&
    (creates(post) || (unrivalled && remove && !saysOnlyUpdate(post) && (put ?? !post.body)));
  // Where both say that they create, the one that takes more of the object makes it.
  const putCreates = isCurrent && put && creates(put) && !namesNoCreate(put);
  const isOutdone = putCreates && rankUpdates(context, [post, put])[0] === put;
  if (postCreates && !isOutdone && (put ?? patch ?? !usual)) creators.push({ operation: post });
  const createsInParent = isCurrent && postCreates && picksAnother(item, post.template);
  if (put && creates(put)) creators.push({ operation: put });
  else if (unrivalled && !creates(post) && !createsInParent) {
    const isList = put?.body?.schema && reader.flatten(put.body.schema).type === "array";
    const byPut = (remove ?? put?.body) && !isList ? put : undefined;
    const byPost = writer && (remove ?? saysCreate(writer)) ? writer : undefined;
    const operation = put ? byPut : byPost;
    if (operation) creators.push(itemCreator(operation, hasId, isEdit(operation), remove));
  }
  // A POST that makes the object also updates it, unless it speaks only of making.
  const onlyCreates =
    post && creators.some(({ operation }) => operation === post) && !usual
      ? (saysCreate(post) && !saysUpdate(post)) || (put ?? patch) !== undefined
      : false;
  const beside = (method: Method): SpecOperation | undefined =>
    elsewhere && operations.at(method, [...elsewhere.template.segments, ...ONE_MORE], variant);
  const isPutOnce = isCurrent && remove && put && putsOnce(context, put);
  const onlyAdds = isCurrent && put && writer && isAddedAndUpdatedBy(put, writer);
  const whole = isPutOnce || onlyAdds ? undefined : put;
  // A PUT may erase what an element of a list lacks, or what its own schema does.
  const mayErase = read.template !== item || (put && saysReplacesAll(put));
  const updates = [
    rankUpdates(context, isCurrent && mayErase ? [patch, whole] : [whole, patch]),
    rankUpdates(context, onlyCreates ? [] : [post]),
    rankUpdates(context, [beside("PUT"), beside("PATCH")]),
    // Where something else creates, a PUT that describes no body can only replace the object.
    whole?.body && creators[0]?.operation !== put ? [whole] : [],
    patch?.body ? [patch] : [],
    usual?.method === "POST" ? collectionUpdates(context, item, usual) : [],
    rankUpdates(context, isCurrent ? updatesByVerb(context, item) : []),
    usual && isCurrent && isUpsert(context, item, usual) ? [usual] : [],
  ].find(({ length }) => length > 0);
  const byVerb = DELETE_VERBS.filter(({ text }) => isCurrent || text !== "revoke").map((verb) =>
    operations.at("POST", [...segments, verb], variant),
  );
  // `{id}.{format}` and `{name}:export` are other views of an object.
  const isView = !/^\{[^{}]+\}$/.test(segments.at(-1)?.text ?? "") && !remove;
  // In `/lamps/{room}` above `/lamps/{room}/{key}`, the parameter picks a collection.
  const isCollection =
    isCurrent &&
    read.template === item &&
    operations.at("GET", [...segments, ...ONE_MORE], variant) !== undefined &&
    unwrapList(reader, read.reply?.schema) !== undefined;
  const lookups = NAME_SELECTORS.map(
    (end) => selected && operations.at("GET", [...selected, ...end]),
  );
  return {
    name: resourceName(item, reader.edition),
    item,
    read,
    listed: false,
    creators: isView || isCollection ? [] : creators,
    lookup: lookups.find(Boolean),
    updates: updates ?? [],
    delete:
      remove ??
      beside("DELETE") ??
      byVerb.find((each) => each && !each.bodyRequired) ??
      (isCurrent
        ? (deleteWithScope(context, item, read) ?? deleteOnCollection(context, item))
        : undefined),
  };
}

/** A write to the item creates it, unless it only updates what has an id of the server's. */
function itemCreator(
  operation: SpecOperation,
  hasId: boolean,
  isEdit: boolean,
  remove?: SpecOperation,
): Creator {
  const onlyUpdates = remove ? hasId && saysOnlyUpdate(operation) : !saysCreate(operation);
  if (operation.body?.schema && (onlyUpdates || isEdit)) {
    const guess = `Nothing creates it, so ${operation.source} takes over an object that exists, and destroy leaves that alone.`;
    return { guess, isTakeOver: true };
  }
  const guess = `${operation.source} creates it. If that only updates, the object must exist already.`;
  return { operation, guess };
}

/** A POST on the item may send the object, or be a command that shares its path. */
function writesWhatIsRead(context: SpecContext, post: SpecOperation, read: SpecOperation): boolean {
  const sent = fieldsInBody(context, post, "body");
  if (sent.size === 0 || saysOtherThanCreate(post)) return false;
  if (unwrapList(context.reader, read.reply?.schema)) return false;
  const raw = fieldsOf(context.reader, post.body?.schema);
  const shown = fieldsInBody(context, read, "reply", sent);
  return shown.size === 0 || overlap(sent, shown) + overlap(raw, shown) > 0;
}

function updatesByVerb({ operations }: SpecContext, item: PathTemplate): SpecOperation[] {
  return operations
    .below(item)
    .filter(({ operation, words }) => operation.method !== "GET" && UPDATE_VERB.test(words))
    .map(({ operation }) => operation);
}

/** `/badges/{issuer}/{id}` deletes what `/badges/{id}` reads, if the object shows its issuer. */
function deleteWithScope(
  context: SpecContext,
  { segments, variant }: PathTemplate,
  read: SpecOperation,
): SpecOperation | undefined {
  const longer = [...segments, ...ONE_MORE];
  const remove = context.operations.at("DELETE", longer, variant);
  if (!remove || context.operations.at("GET", longer, variant)) return undefined;
  const [scope, key] = remove.template.segments.slice(-2);
  const isShown = fieldsInBody(context, read, "reply").has(scope?.parameters[0] ?? "");
  return key?.text === segments.at(-1)?.text && isShown ? remove : undefined;
}

/** `DELETE /things?thingId=7` deletes what `/things/{id}` reads, and so does one with a list of ids. */
function deleteOnCollection(context: SpecContext, item: PathTemplate): SpecOperation | undefined {
  const remove = context.operations.at("DELETE", item.segments.slice(0, -1), item.variant);
  if (remove && keyInBatch(context.reader, item, remove)) return remove;
  return remove?.parameters.some((one) => isKeyOf(item, one)) ? remove : undefined;
}

/** A write beside the create, of one object with its key in it, updates that object. */
function collectionUpdates(
  context: SpecContext,
  item: PathTemplate,
  create: SpecOperation,
): SpecOperation[] {
  const put =
    context.reader.edition < 2
      ? collectionPut(context, item)
      : (["PUT", "PATCH"] as const)
          .map((method) => context.operations.at(method, collectionOf(item), item.variant))
          .find((one) => one && !unwrapList(context.reader, one.body?.schema));
  if (!put) return [];
  const sent = fieldsInBody(context, put, "body");
  const keys = ["id", `${nounOf(item)}_id`, ...(item.segments.at(-1)?.parameters ?? [])].map(
    attributeName,
  );
  const isObject = overlap(sent, fieldsInBody(context, create, "body")) > 0;
  return isObject && [...sent.keys()].some((key) => keys.includes(attributeName(key))) ? [put] : [];
}

/** A create that says it also updates does so, if its body holds each part of the key. */
export function isUpsert(context: SpecContext, item: PathTemplate, create: SpecOperation): boolean {
  if (!saysUpsert(create)) return false;
  const { reader } = context;
  const fields = new Map(
    [...fieldsInBody(context, create, "body")].filter(([, one]) => !reader.flatten(one).readOnly),
  );
  const keys = item.segments
    .slice(create.template.segments.length)
    .flatMap((one) => one.parameters);
  const holds = (name: string): boolean => {
    const parameter = pathParameterOf(create, name);
    return (
      namedField(reader, { parameter, noun: nounOf(item), fields, written: fields }) !== undefined
    );
  };
  return keys.length > 0 && keys.every(holds);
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
