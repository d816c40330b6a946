import { expect, test } from "vitest";
import { resourceName } from "../../../../src/generator/infer/resources/resource-name.js";
import { parsePath } from "../../../../src/generator/infer/operations/path-template.js";
import { crud, infer, input, thing, things } from "./support.js";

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
  ["/cafés/{id}", "cafe"],
])("%s is named %s", (path, name) => {
  expect(resourceName(parsePath(path))).toBe(name);
});

test("of two resources with one name neither is generated, until the printed overlay names them", () => {
  const operations = { ...things, ...crud("/v2/things/{id}", input, thing) };
  const { names, diagnostics } = infer(operations);
  expect(names).toEqual([]);
  expect(diagnostics).toMatchObject([{ code: "name-clash" }]);
  expect(diagnostics[0].remedy).toMatch(/thing_item_2:\s+read: GET \/v2\/things\/\{id\}/);

  const resources = {
    thing_item: { read: "GET /things/{id}" },
    thing_item_2: { read: "GET /v2/things/{id}" },
  };
  expect(infer(operations, { "x-terraform": { resources } }).names).toEqual(Object.keys(resources));
});
