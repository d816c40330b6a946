import { expect, test } from "vitest";
import { inferProvider } from "../../../../src/generator/infer/infer-provider.js";
import { resourceName } from "../../../../src/generator/infer/resources/resource-name.js";
import { parsePath } from "../../../../src/generator/infer/operations/path-template.js";
import { crud, infer, input, object, smallSpec, string, thing, things } from "./support.js";

// A change to any row renames people's resources.
test.each([
  ["/api/v1/orgs/{org}/labels/{id}", "org_label"],
  ["/v2/api/widgets/{id}", "widget"],
  ["/apis/apps/v1beta2/namespaces/{namespace}/pods/{name}", "namespace_pod"],
  ["/2010-04-01/Accounts/{AccountSid}/IncomingNumbers/{Sid}.json", "account_incoming_number"],
  ["/accounts/{id}/images/v1/variants/{variant}", "account_images_variant"],
  ["/accounts/{id}/api/tokens/{token}", "account_api_token"],
  ["/repos/{owner}/{repo}/issues/comments/{id}", "repo_issues_comment"],
  ["/{workspace}/plugins/{id}#RateLimiting", "plugin_rate_limiting"],
  ["/dcim/power-ports/{id}/", "dcim_power_port"],
  ["/zones/{zone}/rules", "zone_rules"],
  ["/policies/{a}/addresses/{b}/aliases/{c}/indexes/{d}", "policy_address_alias_index"],
  ["/people/{a}/statuses/{b}/databases/{c}/caches/{d}", "person_status_database_cache"],
  ["/dns/{a}/tls/{b}/https/{c}/gcs/{d}", "dns_tls_https_gcs"],
  ["/status/{a}/kubernetes/{b}/settings/{c}/metadata/{d}", "status_kubernetes_settings_metadata"],
  ["/logging/s3/{name}", "logging_s3"],
  ["/hive_frames/frames/{id}", "hive_frame"],
  ["/users/{user}/user-keys/{id}", "user_key"],
  ["/projects/{project}/keys/{key}/project", "key_project"],
  ["/cafés/{id}", "cafe"],
])("%s is named %s", (path, name) => {
  expect(resourceName(parsePath(path), 2)).toBe(name);
});

test("in a clash, the resource that the schema record shows keeps its name", () => {
  const settings = object({ theme: string });
  const document = smallSpec({
    ...things,
    "GET /thing": { reply: settings },
    "PUT /thing": { send: settings },
  });
  const spec = { document, locate: () => ({ file: "api.yaml" }), files: [], diagnostics: [] };
  const recorded = new Map([["thing", new Set(["id", "theme"])]]);
  const { resources } = inferProvider(spec, { recorded }).provider;
  expect([resources.thing.operations.read.path, resources.thing_item.operations.read.path]).toEqual(
    ["/thing", "/things/{id}"],
  );
});

test("an entry finds a resource under the name that repeats a word", () => {
  const resources = { hive_frames_frame: {} };
  const { names } = infer(crud("/hive_frames/frames/{id}", input, thing), {
    "x-terraform": { resources },
  });
  expect(names).toEqual(["hive_frames_frame"]);
});

test.each([
  [crud("/v2/things/{id}", input, thing), "thing_v2", "GET /v2/things/{id}"],
  [
    { "GET /thing": { reply: thing }, "PUT /thing": { send: input } },
    "thing_settings",
    "GET /thing",
  ],
  [
    crud("/things/{parent}/things/{id}", input, thing),
    "thing_child",
    "GET /things/{parent}/things/{id}",
  ],
  [crud("/{region}/things/{id}", input, thing), "thing_by_region", "GET /{region}/things/{id}"],
])("of two resources with one name, one is told apart by its path (row %#)", (more, name, read) => {
  const { provider, diagnostics } = infer({ ...more, ...things });
  const reads = Object.entries(provider.resources).map(([key, { operations }]) => [
    key,
    operations.read.source,
  ]);
  expect(Object.fromEntries(reads)).toEqual({ thing: "GET /things/{id}", [name]: read });
  expect(diagnostics).toMatchObject([{ code: "name-told-apart", severity: "info" }]);

  const resources = { other: { read } };
  const named = infer({ ...more, ...things }, { "x-terraform": { resources } });
  expect([named.names, named.diagnostics]).toEqual([["other", "thing"], []]);
});
