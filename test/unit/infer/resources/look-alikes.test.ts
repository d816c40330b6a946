import { expect, test } from "vitest";
import { array, crud, infer, integer, object, string } from "./support.js";

const id = { type: "string", readOnly: true };

test("what signs in, and a bank's account number, are sensitive", () => {
  const pair = object({ name: string, value: string });
  const fields = {
    form_login: array(pair),
    labels: array(pair),
    payee: object({ account_number: string, routing_number: string }),
    cloud: object({ account_number: string }),
  };
  const spec = crud("/things/{id}", object(fields), object({ id, ...fields }));
  const { attributes } = infer(spec).provider.resources.thing;
  const isSensitive = (outer: string, name: string) => {
    const { type } = attributes[outer];
    return (type.element ?? type).attributes[name].sensitive === true;
  };
  expect(isSensitive("form_login", "value")).toBe(true);
  expect(isSensitive("labels", "value")).toBe(false);
  expect(isSensitive("payee", "account_number")).toBe(true);
  expect(isSensitive("cloud", "account_number")).toBe(false);
});

test("a field that resembles the request is no envelope beside the object's id", () => {
  const sent = { check_id: string, status: string };
  const reply = object({ WatchID: string, FirstCheck: object({ ...sent, score: integer }) });
  const { operations } = infer(crud("/watches/{watch_id}", object(sent), reply)).provider.resources
    .watch;
  expect(operations.read.envelope).toBeUndefined();
  expect(operations.read.path).toBe("/watches/{watch_id}");
});

test("a list is paged by an offset whose name is one word", () => {
  const thing = object({ id, name: string });
  const parameters = ["startindex", "count"].map((name) => ({
    name,
    in: "query",
    schema: integer,
  }));
  const { dataSources } = infer({
    ...crud("/things/{id}", object({ name: string }), thing),
    "GET /things": { reply: array(thing), parameters },
  }).provider;
  expect(dataSources.things.list.paging).toMatchObject({ offset: "startindex", size: "count" });
});
