import "../support/no-waiting.js";
import { afterEach, expect, test, vi } from "vitest";
import { HttpRemote } from "../../src/runtime/remote/http-remote.js";
import { ReadBack } from "../../src/runtime/remote/read-back.js";
import * as reply from "../../src/runtime/http/reply.js";
import { UpdateRequest } from "../../src/runtime/remote/update-request.js";
import * as replyMeaning from "../../src/runtime/calls/reply-meaning.js";
import * as dependents from "../../src/runtime/lifecycle/dependents.js";
import * as masks from "../../src/runtime/lifecycle/field-history.js";
import * as removal from "../../src/runtime/lifecycle/removal.js";
import * as settle from "../../src/runtime/lifecycle/settle.js";
import { ObjectWatch } from "../../src/runtime/remote/object-watch.js";
import * as overReply from "../../src/runtime/wire/over-reply.js";
import * as secrets from "../../src/runtime/wire/secrets.js";
import * as selection from "../../src/runtime/wire/selection.js";
import { Story } from "../support/guarantees/story.js";

afterEach(() => void vi.restoreAllMocks());

const replace = (owner: object, name: string, stub: (...given: never[]) => unknown) =>
  vi.spyOn(owner as Record<string, typeof stub>, name).mockImplementation(stub);
const { until } = ReadBack.prototype;

/** How to take each one out, and the guarantee that the model must then find broken. */
const MECHANISMS: [string, () => unknown, RegExp][] = [
  [
    "the read before a create",
    () => replace(HttpRemote.prototype, "lookFor", async () => undefined),
    /^1: a create took/,
  ],
  [
    "the doubt of a proxy's 404",
    () => replace(reply, "isForeign404", () => false),
    /1: proxy passed/,
  ],
  [
    "the test for the object",
    () => replace(replyMeaning, "isTheObject", () => true),
    /1: (error|empty) passed/,
  ],
  [
    "the raw reply under a write",
    () => replace(overReply, "overReply", (_, encoded) => encoded),
    /^2: .*(legacy|mask)/,
  ],
  [
    "the choice of what to send",
    () => replace(selection, "edits", (_, { desired }) => desired),
    /^2: (a mask|relay)/,
  ],
  [
    "the second request",
    () => replace(UpdateRequest.prototype, "next", () => undefined),
    /^[23]: /,
  ],
  [
    "the wait for lagging reads",
    () =>
      replace(ReadBack.prototype, "until", function (this: ReadBack) {
        return until.call(this);
      }),
    /^[23]: /,
  ],
  [
    "the wait after a delete",
    () => replace(ObjectWatch.prototype, "deleted", async () => undefined),
    /^3: destroy ended/,
  ],
  [
    "the check of a removal",
    () => replace(removal, "survivesRemoval", () => false),
    /^3: nothing says/,
  ],
  [
    "unknown computed values",
    () => replace(dependents, "movesWith", () => false),
    /^3: a stale computed/,
  ],
  [
    "the record of the server's keys",
    () => replace(masks, "isServersKey", (_, __, isInState) => !isInState),
    /^[234]: /,
  ],
  [
    "the create's reply",
    () => replace(settle, "mergeReplies", (_, __, later) => later),
    /^5: a secret/,
  ],
  [
    "the redaction of values",
    () => replace(secrets, "withoutSentValues", (words) => words),
    /^5: a value was printed/,
  ],
];

test.each(MECHANISMS)("the model fails without %s", async (_, takeOut, broken) => {
  takeOut();
  const stories = async () => {
    for (let seed = 1; seed <= 80; seed++) await new Story(seed).run();
  };
  await expect(stories()).rejects.toThrow(broken);
});
