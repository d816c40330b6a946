import { array, crud, integer, object, smallSpec, string } from "./small-spec.js";

const stating = (keys: object, schema: object = string) => ({ ...schema, "x-terraform": keys });
const sent = { name: string, slug: { ...string, "x-normalize": "lowercase" }, note: string };
const team = object({ id: { ...integer, readOnly: true }, ...sent });
const queue = object({
  id: { ...string, readOnly: true },
  url: stating({ exactlyOneOf: ["hostName"] }),
  hostName: stating({ exactlyOneOf: ["url", "hostName"] }),
  user: stating({ requiredWith: ["password"] }),
  password: string,
  rules: array(object({ port: stating({ conflictsWith: ["range"] }, integer), range: string })),
  labels: { type: "object", additionalProperties: string },
});
const filter = object({
  ownerId: integer,
  created: object({ after: string }),
  states: array(string),
});
const parameters = [
  { name: "filter", in: "query", style: "deepObject", schema: filter },
  { name: "name", in: "query", schema: string },
  { name: "page", in: "query", schema: integer },
];

/** Teams are found through the list of their parent, and a queue's attributes depend on each other. */
export const teamsSpec = smallSpec(
  {
    "POST /orgs/{org}/teams": { send: object(sent), reply: team },
    "GET /orgs/{org}/teams": { parameters, reply: array(team) },
    "GET /teams/{id}": { reply: team },
    "DELETE /teams/{id}": {},
    ...crud("/queues/{id}", queue, queue),
  },
  {
    "x-terraform": {
      defaultTags: "labels",
      resources: {
        team: { create: "POST /orgs/{org}/teams", read: "GET /teams/{id}", renamedFrom: "squad" },
      },
      dataSources: { team: { findBy: ["name", "slug"] } },
    },
  },
);
