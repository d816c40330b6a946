import { array, integer, object, type Sketch, string } from "./small-spec.js";

const fields = {
  name: string,
  locked: { type: "boolean" },
  size: integer,
  members: array(string),
  policies: array(string),
  title: string,
  motto: string,
  zone: string,
  shifts: array(object({ start: string })),
  color: string,
};
const members = object({ members: fields.members });

/** The update takes only `color`. Each other field has operations of its own. */
export const crews: Record<string, Sketch> = {
  "POST /crews": { send: object(fields, { required: ["name"] }), reply: object(fields) },
  "GET /crews/{name}": { reply: object(fields) },
  "PATCH /crews/{name}": { send: object({ color: string }) },
  "DELETE /crews/{name}": {},
  "POST /crews/{old}/rename/{newName}": {},
  "POST /crews/{name}/resize/{size}": {},
  "POST /crews/{name}/lock": {},
  "POST /crews/{name}/unlock": {},
  "POST /crews/{name}/members": { send: members, summary: "Add members" },
  "DELETE /crews/{name}/members": { send: members },
  "POST /crews/{name}/policy": { send: object({ policy: string }) },
  "DELETE /crews/{name}/policy/{policyName}": {},
  "PUT /crews/{name}/titleMotto": { send: object({ title: string, motto: string }) },
  "PUT /crews/{name}/shifts": {
    send: object({ zone: string, shifts: fields.shifts }, { required: ["zone", "shifts"] }),
  },
};
