import { anyWord, PARTIES, SELECTORS } from "../../../definition/words.js";
import { namesNoCreate, saysCreate, saysOnlyUpdate, saysUpdate } from "../operations/intent.js";
import { ONE_MORE, type PathTemplate } from "../operations/path-template.js";
import type { SpecOperation, SpecParameter } from "../operations/spec-operation.js";
import type { SpecContext } from "./context.js";
import { unwrap, unwrapList } from "./envelope.js";
import type { Creator, PathFamily } from "./families.js";
import { type FieldSchemas, fieldsOf, isUndescribed, overlap } from "./fields.js";
import { idInQuery, keyInQuery, soundsLikeId } from "./key-field.js";
import { fieldsInBody, rankUpdates } from "./operation-fields.js";
import { nounOf, resourceName, singular, snakeWords } from "./resource-name.js";

const OWNERS = new RegExp(
  `(^|_)${anyWord(PARTIES, "me", "self", "current", "profile", "company", "workspace", "customer", "app", "application", "site")}$`,
);
const SELECTOR = new RegExp(`(^|_)${anyWord(SELECTORS)}s?$`);
const OWNER_GUESS = "Terraform does not make it, so destroy leaves it alone.";

/** A singleton's GET has a path that ends in no parameter. */
export function singletonFamily(context: SpecContext, read: SpecOperation): PathFamily {
  const { operations, reader } = context;
  const { segments, variant } = read.template;
  const [put, patch, post, deletion] = (["PUT", "PATCH", "POST", "DELETE"] as const).map((method) =>
    operations.at(method, segments, variant),
  );
  const replied = fieldsOf(reader, read.reply?.schema);
  const isOfMany =
    deletion && reader.edition >= 2 && mayDeleteAll(context, deletion, read, [put, patch, post]);
  const isPartial =
    deletion && reader.edition >= 2 && deletesPart(context, deletion, [read, put, patch, post]);
  const remove = isPartial || isOfMany ? undefined : deletion;
  // A write that shares no field with the read is an action that happens to have the same path.
  const writesIt = (write: SpecOperation): boolean => {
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
  const updates = rankUpdates(context, [put, patch]).filter(writesIt);
  // A POST that says "Create" adds one of the items that are edited below it.
  const isAdding = (one: SpecOperation): boolean =>
    reader.edition >= 2 &&
    saysCreate(one) &&
    !saysUpdate(one) &&
    (["PUT", "PATCH"] as const).some((method) =>
      operations.at(method, [...segments, ...ONE_MORE], variant),
    );
  const isAlone = post && !put && !patch && !hasItems && !isList;
  if (isAlone && !isAdding(post) && postUpdates(context, post, read)) updates.push(post);

  const isCollection = isList
    ? hasItems || post
    : reader.edition >= 2 && hasItems && post && !read.reply?.schema;
  // What one write says that it creates, and another that it only updates, is not there from the start.
  const isMadeFirst = (one: SpecOperation): boolean =>
    !namesNoCreate(one) &&
    !saysUpdate(one) &&
    updates.some(saysOnlyUpdate) &&
    !isOwner(read.template) &&
    !read.parameters.some((each) => each.in === "query");
  const creators: Creator[] = [];
  // `GET /job?id=` reads one of many, whose key the POST gives.
  const isKeyed = read.parameters.some(
    (one) =>
      one.in === "query" &&
      one.required &&
      (one === idInQuery(read) || (replied.has(one.name) && soundsLikeId(one.name))) &&
      !post?.parameters.some(({ name }) => name === one.name) &&
      !fieldsOf(reader, post?.body?.schema).has(one.name),
  );
  const isCurrent = reader.edition >= 2;
  const above = keyInQuery(read) && operations.at("POST", segments.slice(0, -1), variant);
  if (above && isCurrent && saysCreate(above)) {
    creators.push({ operation: above });
  } else if (post && isCurrent && isKeyed && !hasItems && writesIt(post)) {
    creators.push({ operation: post });
    if (updates.at(-1) === post) updates.pop();
    updates.push(...rankUpdates(context, [postWithId(context, read)]));
  } else if (post && remove && !hasItems && !isList && writesIt(post)) {
    const isMany = picksOneOfMany(context, remove, read);
    if (!isCurrent || (!isMany && !isOwner(read.template))) creators.push({ operation: post });
  } else if (
    post &&
    isCurrent &&
    isMadeFirst(post) &&
    !hasItems &&
    !isList &&
    !isOfMany &&
    writesIt(post)
  ) {
    creators.push({ operation: post });
  } else if (isOfMany && post && (saysCreate(post) || !saysUpdate(post))) {
    // The POST adds one of many, and nothing says which one the other operations mean.
    updates.length = 0;
  } else if (updates.length > 0 && !isCollection) {
    const isOthers = isOwner(read.template) || picksById(read, updates);
    creators.push(remove && isOthers ? { guess: OWNER_GUESS, isTakeOver: true } : {});
  } else if (
    put &&
    remove &&
    !put.body &&
    !put.unwritableBody &&
    !isList &&
    (!isCurrent || isLink(put, read))
  ) {
    creators.push({ operation: put });
  }
  const item = read.template;
  return {
    name: resourceName(item, reader.edition),
    item,
    read,
    listed: false,
    creators,
    updates,
    delete: remove,
  };
}

/** A DELETE that must be told a name or an id which no other operation knows removes something else. */
function deletesPart(
  context: SpecContext,
  remove: SpecOperation,
  others: readonly (SpecOperation | undefined)[],
): boolean {
  const needed = selectorsOf(context, remove).filter(({ required }) => required);
  if (needed.length === 0) return false;
  const known = others
    .filter((one) => one !== undefined)
    .flatMap((one) => [
      ...one.parameters.map(({ name }) => name),
      ...fieldsInBody(context, one, "body").keys(),
      ...fieldsInBody(context, one, "reply").keys(),
    ])
    .map(snakeWords);
  return needed.some(({ name }) => !known.includes(snakeWords(name)));
}

/** A DELETE that may be told what to remove removes everything if it is not told. */
function mayDeleteAll(
  context: SpecContext,
  remove: SpecOperation,
  read: SpecOperation,
  writes: readonly (SpecOperation | undefined)[],
): boolean {
  const takes = (one: SpecOperation | undefined, wanted: string): boolean =>
    one?.parameters.some(({ name }) => name === wanted) ?? false;
  // What a write takes in its query too says where the object is, as a team's id does.
  const selectors = selectorsOf(context, remove).filter(
    ({ name }) => !writes.some((one) => takes(one, name)),
  );
  const isAlwaysSent = ({ name, required }: SpecParameter): boolean =>
    required ||
    (takes(read, name) &&
      writes.some(
        (one) => one?.body?.schema && context.reader.flatten(one.body.schema).required.has(name),
      ));
  return selectors.length > 0 && !selectors.some(isAlwaysSent);
}

function selectorsOf({ globals, supplied }: SpecContext, remove: SpecOperation): SpecParameter[] {
  return remove.parameters
    .filter(({ name }) => !globals.has(name) && !supplied.has(name.toLowerCase()))
    .filter(({ name, in: place }) => place === "query" && SELECTOR.test(snakeWords(name)));
}

/** The object's own id in the query picks one of many, which a write that only updates did not make. */
function picksById(read: SpecOperation, updates: readonly SpecOperation[]): boolean {
  return (idInQuery(read) ?? keyInQuery(read)) !== undefined && !updates.some(saysCreate);
}

/** Of `POST /things` and `POST /things?id={id}`, the second updates what `GET /things?id={id}` reads. */
function postWithId({ operations }: SpecContext, read: SpecOperation): SpecOperation | undefined {
  const { url, query } = read.template;
  return query === ""
    ? undefined
    : operations.all.find(
        (one) => one.method === "POST" && one.template.url === url && idInQuery(one),
      );
}

/** A delete that must be told which one is meant shows that there are many. */
function picksOneOfMany(context: SpecContext, remove: SpecOperation, read: SpecOperation): boolean {
  const { reader } = context;
  const body = remove.body?.schema && reader.flatten(remove.body.schema);
  const needed = [
    ...remove.parameters.flatMap((one) => (one.required && one.in === "query" ? one.name : [])),
    ...[...(body?.required ?? [])].filter((name) => SELECTOR.test(snakeWords(name))),
  ];
  const replied = fieldsOf(reader, read.reply?.schema);
  return needed.some(
    (name) => replied.has(name) && !read.parameters.some((each) => each.name === name),
  );
}

/** A link says all in its URL. Any other PUT with no body has one that the spec forgets. */
function isLink(put: SpecOperation, read: SpecOperation): boolean {
  const word = snakeWords(put.template.segments.at(-1)?.text ?? "");
  const takesValues = put.parameters.some(
    (each) =>
      each.required &&
      each.in === "query" &&
      !read.parameters.some(({ name }) => name === each.name),
  );
  return (
    !takesValues &&
    (singular(word) === word || read.reply?.schema !== undefined || read.statuses.includes("204"))
  );
}

/** The DELETE of `/account` or `/users/me` does not reset a setting. It ends all that is there. */
function isOwner(template: PathTemplate): boolean {
  return OWNERS.test(nounOf(template));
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
