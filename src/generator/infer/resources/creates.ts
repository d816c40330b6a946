import { groupBy } from "../../util/group-by.js";
import {
  namesNoCreate,
  saysCreate,
  saysOnlyCreates,
  saysOnlyUpdate,
  saysOtherThanCreate,
  saysUpdate,
} from "../operations/intent.js";
import {
  collectionOf,
  isParameter,
  ONE_MORE,
  type PathTemplate,
  shapeOf,
} from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { attributeName } from "../schema/index.js";
import { isSameSchema } from "../waiting/guess-task.js";
import type { SpecContext } from "./context.js";
import { unwrap, unwrapList } from "./envelope.js";
import { fieldsOf } from "./fields.js";
import { nounOf, singular, snakeWords } from "./resource-name.js";

// These functions find the create of an object whose own collection has none.

/** A stray POST is on a collection that has no item to read below it. The keys are nouns. */
export function strayPosts({ operations, reader }: SpecContext): Map<string, SpecOperation[]> {
  return groupBy(operations.all, (operation) => {
    const { segments, variant } = operation.template;
    if (operation.method !== "POST" || isParameter(segments.at(-1))) return [];
    const isAid = segments.some(({ text }) => text === "debug");
    if (reader.edition >= 2 && (isAid || saysOtherThanCreate(operation))) return [];
    const last = attributeName(segments.at(-1)?.text ?? "");
    const isAdding =
      reader.edition >= 2 &&
      singular(last) !== last &&
      operation.statuses.join() === "201" &&
      !namesNoCreate(operation);
    const beside = operations.at("GET", segments, variant)?.reply?.schema;
    const [below, ...writes] = (["GET", "DELETE", "PUT", "PATCH"] as const).map((method) =>
      operations.at(method, [...segments, ...ONE_MORE], variant),
    );
    // What nothing writes, and answers as the collection does, is a filter of it and no item.
    const isFilter = !writes.some(Boolean) && isSameSchema(reader, below?.reply?.schema, beside);
    if (below && !(isAdding && isFilter)) return [];
    // A POST beside the GET of one object updates that object.
    return beside && !isAdding && !unwrapList(reader, beside) ? [] : [nounOf(operation.template)];
  });
}

/** `edit` is a PUT that cannot create. Weaker signs then do, as the only other choice is a take-over. */
export function createdElsewhere(
  { reader }: SpecContext,
  read: SpecOperation,
  strays: ReadonlyMap<string, readonly SpecOperation[]>,
  edit: SpecOperation | undefined,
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
  const takesWhatIsRead = (post: SpecOperation): boolean =>
    reader.edition >= 2 && isSameSchema(reader, post.body?.schema, read.reply?.schema);
  const isAlike = (post: SpecOperation): boolean =>
    (edit && isSameSchema(reader, post.body?.schema, edit.body?.schema)) === true ||
    (edit !== undefined && isSibling(post) && !namesNoCreate(post)) ||
    (structure(post) !== "" && structure(post) === structure(read)) ||
    (isSibling(post) && (structure(post) === "" || takesWhatIsRead(post)));
  return (strays.get(noun) ?? [])
    .filter((post) => inScope(post) && isAlike(post))
    .sort(
      (a, b) =>
        Number(a.deprecated) - Number(b.deprecated) ||
        distance(a) - distance(b) ||
        a.template.segments.length - b.template.segments.length,
    )[0];
}

/** A PUT that says only "Update" does not create what a POST of the same noun, no deeper down, says that it makes. */
export function namedCreate(
  { operations }: SpecContext,
  item: PathTemplate,
  strays: ReadonlyMap<string, readonly SpecOperation[]>,
): SpecOperation | undefined {
  const put = operations.at("PUT", item.segments, item.variant);
  const isOnly201 = put?.statuses.join() === "201" && saysUpdate(put) && namesNoCreate(put);
  if (!put || !(isOnly201 || saysOnlyUpdate(put))) return undefined;
  const collection = collectionOf(item);
  const higher = (strays.get(nounOf(item)) ?? []).filter(
    ({ template }) => template.segments.length < collection.length,
  );
  return [operations.at("POST", collection, item.variant), ...higher].find(
    (post) => post && saysCreate(post) && !saysUpdate(post),
  );
}

/** A PUT may only create: it says so, or its body is the create's and its fields have PUTs of their own. */
export function putsOnce({ reader, operations }: SpecContext, put: SpecOperation): boolean {
  if (saysOnlyCreates(put)) return true;
  const body = put.body?.schema && reader.flatten(put.body.schema);
  if (saysUpdate(put) || !/^create_(?!or_)/.test(snakeWords(body?.name ?? ""))) return false;
  return operations
    .below(put.template)
    .some(({ operation, words }) => operation.method === "PUT" && body?.properties.has(words));
}
