import { StoreApi } from "../../fakes/store-api.js";
import { array, crud, object, smallSpec, string } from "../../support/small-spec.js";

// terraform.tfstate is what Terraform 1.15 and opentofu.tfstate what OpenTofu stored, with the
// provider that commit 0945b6a made of this spec, after importing q0 and applying main.tf.
// They stand for states that users have, so never write them anew with a later commit.

const readOnly = { ...string, readOnly: true };
const reader = object({ login: string, role: string, seat: readOnly }, { required: ["login"] });
const queue = object(
  {
    id: readOnly,
    name: string,
    topic: string,
    note: string,
    password: { ...string, writeOnly: true },
    api_key: string,
    token: readOnly,
    labels: { type: "object", additionalProperties: string },
    readers: { ...array(reader), "x-identifying-keys": ["login"] },
  },
  { required: ["name"] },
);
export const spec = smallSpec(crud("/queues/{id}", queue, queue));

const seated = (readers) =>
  readers
    ?.map((one) => ({ ...one, seat: `seat-${one.login}` }))
    .sort((a, b) => a.login.localeCompare(b.login));

/** It sorts readers, hides the password, masks the key, and shows the token once. */
export function queuesApi() {
  const api = new StoreApi();
  api.save = (sent) => ({ note: "from the server", ...sent, readers: seated(sent.readers) });
  api.show = (stored, { method }) => ({
    ...stored,
    password: undefined,
    api_key: stored.api_key && "********",
    token: method === "POST" ? "made-up-shown-once" : undefined,
  });
  const readers = seated([{ login: "kim" }, { login: "lou" }]);
  api.objects.set("q0", { id: "q0", name: "mail", topic: "letters", readers });
  return api;
}

/** As the server was when the states were written. */
export function apiAfterApply() {
  const api = queuesApi();
  api.objects.set("q1", {
    id: "q1",
    name: "jobs",
    topic: "builds",
    note: "from the server",
    password: "made-up-hidden",
    api_key: "made-up-masked",
    labels: { team: "ci", tier: "gold" },
    readers: seated([{ login: "zoe", role: "admin" }, { login: "abe" }]),
  });
  return api;
}
