import { UNREACHABLE } from "../../fakes/cdn-api.js";
import { flat, MINIMAL, nested, withBackends } from "../../support/cdn.js";

const request_condition = `\${${flat.child("flat", "condition", "old")}.name}`;
const spare = { address: "spare.example.test" };

/**
 * Commit 0945b6a applied `before`, and then `after`. `services.json` is what the server then held.
 * The flat apply failed at its validation, with a draft in which a field is cleared, one child is
 * added, one is deleted, and the deletion of another is postponed. The nested one left a draft for
 * review.
 */
export const stories = {
  flat: {
    before: flat.service("flat", {
      domain: { "shop.example.test": { comment: "to be cleared" } },
      backend: { ...MINIMAL.backend, gone: spare, spare: { ...spare, request_condition } },
      condition: { old: { statement: "false" } },
    }),
    after: (address = UNREACHABLE) =>
      flat.service("flat", withBackends({ spare, added: { address } })),
  },
  nested: {
    before: nested.service("nested", MINIMAL),
    after: (activate = false) => nested.service("nested", { ...withBackends({ spare }), activate }),
  },
};
