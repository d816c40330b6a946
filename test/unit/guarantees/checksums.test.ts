import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { object, string } from "../../support/small-spec.js";
import { queueWith, readOnly } from "./support.js";

const unread = { ...string, writeOnly: true };
const TEXT = Buffer.from("made-up bytes").toString("base64");
const hex = (text: string) => hash("sha256", text);

test.each([
  ["a digest in the state", { ...unread, "x-normalize": "sha256" }, "content", hex],
  ["a secret", unread, "content", (text) => `md5:${hash("md5", text)}`],
  ["a write-only secret", unread, "content_wo", (text) => hash("sha1", text, "base64")],
  ["bytes", unread, "content", (text) => hash("sha512", Buffer.from(text, "base64"))],
])("the server's checksum shows the drift of %s", async (_, content, name, checksum) => {
  const metadata = object({ sum: string }, { readOnly: true });
  const { api, queue } = await queueWith({ content, metadata, topic: string }, { verb: "PATCH" });
  api.show = ({ content, ...rest }) => ({ ...rest, metadata: { sum: checksum(content) } });
  const config = { name: "jobs", [name]: TEXT };
  await queue.apply(config);
  await queue.apply({ ...config, topic: "other" });
  expect(await queue.action({ ...config, topic: "other" })).toBe("none");

  api.last.content = "theirs";
  await queue.apply({ ...config, topic: "other" });
  expect(api.last.content).toBe(TEXT);
  expect(await queue.action({ ...config, topic: "other" })).toBe("none");
});

test("a field that is no hash of the content counts only if it follows that", async () => {
  const salted = { ...readOnly, "x-terraform": { follows: ["content"] } };
  const { api, queue } = await queueWith({ content: unread, salted, other: readOnly });
  let reads = 0;
  api.show = ({ content, ...rest }) => ({
    ...rest,
    salted: hex(`salt${content}`),
    other: hex(String(++reads)),
  });
  const config = { name: "jobs", content: TEXT };
  await queue.apply(config);
  expect(await queue.action(config)).toBe("none");
  api.last.content = "theirs";
  await queue.apply(config);
  expect(api.last.content).toBe(TEXT);
});

test.each([
  ["a secret", unread],
  ["a digest", { ...unread, "x-normalize": "sha256" }],
])("a state that has %s proves a checksum that no write has recorded", async (_, content) => {
  const { api, queue } = await queueWith({ content, sum: readOnly });
  const config = { name: "jobs", content: TEXT };
  api.show = ({ content, ...rest }) => rest;
  await queue.apply(config);
  api.show = ({ content, ...rest }) => ({ ...rest, sum: hex(content) });
  expect(await queue.action(config)).toBe("none");
  api.last.content = "theirs";
  await queue.apply(config);
  expect(api.last.content).toBe(TEXT);
  expect(await queue.action(config)).toBe("none");
});
