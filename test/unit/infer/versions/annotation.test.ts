import { expect, test } from "vitest";
import { crud, gives, inferred, lists, object, siteSpec, SITE, takes, text, V } from "./support.js";

test("true finds the operations by their last segment, and the version is no resource", async () => {
  const { resources, problems, unused } = await inferred(siteSpec());
  expect(problems).toEqual([]);
  expect(Object.keys(resources)).toEqual(["site"]);
  const { versions } = resources.site.versioning;
  expect(versions).toMatchObject({
    parameters: { site_id: "id" },
    clone: { method: "POST", path: "/sites/{$site_id}/versions/{$version}/clone" },
    update: { source: `PUT ${V}` },
    valid: { status: "ok" },
    fields: { number: "number", active: "active", locked: "locked", marker: "comment" },
  });
  expect(versions.deactivate).toBeUndefined();
  expect(unused.map(({ operation }) => operation)).toEqual([`POST ${SITE}/versions`]);
});

test("the parent's name on a child's path is the same as true on the parent", async () => {
  const named = siteSpec(null);
  named.paths[`${V}/settings`]["x-versioned-parent"] = "site";
  named.paths[`${V}/routes`].post["x-versioned-parent"] = "site";
  expect((await inferred(named)).resources).toEqual((await inferred(siteSpec())).resources);
});

test("an object overrides each default, whatever wraps the replies", async () => {
  const D = `${SITE}/drafts/{draft}`;
  const draft = object({ rev: text, live: { type: "boolean" }, note: text });
  const spec = siteSpec({
    version: D,
    list: `GET ${SITE}/history`,
    clone: "fork",
    validate: `POST ${D}/check`,
    valid: { ok: true },
    activate: `POST ${SITE}/publish`,
    update: false,
    fields: { number: "rev", active: "live" },
  });
  spec.paths = {
    "/sites": spec.paths["/sites"],
    [SITE]: spec.paths[SITE],
    [`${SITE}/history`]: { get: gives(object({ data: { type: "array", items: draft } })) },
    [`${D}/fork`]: { post: { operationId: "fork", ...gives(object({ data: draft })) } },
    [`${D}/check`]: { post: gives(object({ ok: { type: "boolean" } })) },
    [`${SITE}/publish`]: { post: takes(object({ version: text }), draft) },
    ...crud(`${D}/logging/s3`, "name", { name: text }),
  };
  const { resources, problems } = await inferred(spec);
  expect(problems).toEqual([]);
  const { versions, kinds } = resources.site.versioning;
  expect(versions).toMatchObject({
    list: { envelope: ["data"] },
    clone: { path: "/sites/{$site_id}/drafts/{$version}/fork", envelope: ["data"] },
    activate: { fields: { version: "{$version}" } },
    valid: { ok: true },
  });
  expect(versions.fields).toEqual({ number: "rev", active: "live" });
  expect(Object.keys(kinds)).toEqual(["logging_s3"]);
});

const onChild = { [`${V}/x`]: { "x-versioned-parent": "sight" } };
const misspelt = { [`${V}/x`]: { "x-versioned-parnet": "site" } };
const verdict = { [`${V}/validate`]: { get: gives(object({ passed: { type: "boolean" } })) } };
const unnumbered = { [`${SITE}/versions`]: { get: lists(object({ id: text, active: text })) } };
const onCollection = { "/sites/all": { "x-versioned-parent": true } };
const unnamedClone = { [`${V}/clone`]: { post: gives(object({ link: text })) } };
const reason = { ...object({ reason: text }), required: ["reason"] };
const needsReason = {
  [`${V}/activate`]: {
    post: { ...takes(reason), requestBody: { ...takes(reason).requestBody, required: true } },
  },
};
const flag = { type: "boolean" };
const listing = (fields: object) => ({
  [`${SITE}/versions`]: { get: lists(object({ number: text, active: flag, ...fields })) },
});
const carried = { below: SITE, in: ["draft"] };
const HERE = "x-versioned-parent: true";

test.each([
  [{ layuot: "flat" }, {}, "layuot: flat", /Did you mean "layout"/],
  [{ layout: "flta" }, {}, "layout: flta", /Did you mean "flat"/],
  [{ fields: { makrer: "x" } }, {}, "makrer: x", /Did you mean "marker"/],
  [{ fields: { marker: "coment" } }, {}, "marker: coment", /Did you mean "comment"/],
  [{ valid: { staus: "ok" } }, {}, "staus: ok", /Did you mean "status"/],
  [{ order: ["routes"] }, {}, "- routes", /kind "routes". Did you mean "route"/],
  [{ clone: `PUT ${V}/clone` }, {}, `clone: PUT ${V}/clone`, /Did you mean "POST .*clone"/],
  [{ version: `${SITE}/version/{n}` }, {}, `version: ${SITE}/version/{n}`, /mean .*versions/],
  [true, { [`${V}/clone`]: undefined }, HERE, /no clone operation.*clone: METHOD path/],
  [{ fields: { active: "comment" } }, {}, "active: comment", /no boolean.*values: \[VALUE\]/],
  [{ fields: { locked: "number" } }, {}, "locked: number", /no boolean/],
  [true, unnamedClone, HERE, /has no "number" for the new version.*returns: FIELD/],
  [true, needsReason, HERE, /required field "reason".*fields: \{ reason: VALUE/],
  [{ clone: { fields: { a: "{$sorce}" } } }, {}, "clone:", /Did you mean "source"/],
  [{ activate: { query: { a: "{$sealed}" } } }, {}, "activate:", /after a seal with returns/],
  [{ activate: { parameters: { m: 1 } } }, {}, "m: 1", /parameter/],
  [{ environments: ["a", "b"] }, {}, "environments:", /Put \{\$environment\} in fields.active/],
  [{ layout: "flat", live: `GET ${V}` }, {}, "layout: flat", /Use layout: nested/],
  [{ layout: "flat" }, listing({ comment: text }), "layout: flat", /have been live.*locked: FIELD/],
  [{ layout: "flat" }, listing({ locked: flag }), "layout: flat", /provider's.*marker: FIELD/],
  [{ version: carried }, {}, "x-versioned-parent:", /one candidate configuration/],
  [{ references: { "route.targte": "route" } }, {}, "route.targte: route", /mean "target"/],
  [{ kinds: ["routes"] }, {}, "- routes", /Did you mean "route"/],
  [true, verdict, HERE, /no field "status".*valid: \{ FIELD: VALUE \}/],
  [true, unnumbered, HERE, /no field "number".*fields: \{ number: FIELD \}/],
  [true, { "/sites": undefined, [`${SITE}/x`]: {} }, HERE, /no resource is at that path/],
  [null, onCollection, HERE, /parent's item path/],
  [null, onChild, "x-versioned-parent: sight", /Did you mean "site"/],
  [null, misspelt, "x-versioned-parnet: site", /Did you mean "x-versioned-parent"/],
])("%j with %# is an error at its line, with a remedy", async (annotation, paths, line, words) => {
  const spec = siteSpec(annotation, paths);
  if (!spec.paths["/sites"]) delete spec.paths[SITE].put;
  const { problems } = await inferred(spec);
  expect(problems).toMatchObject([{ line, text: expect.stringMatching(words) }]);
});
