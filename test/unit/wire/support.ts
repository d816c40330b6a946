import { onTestFinished } from "vitest";
import { startMock } from "../../../src/lab/mock/index.js";
import { FakeApi } from "../../fakes/fake-api.js";
import { specFile } from "../guarantees/support.js";

/** It records each request as it arrives, and has the spec's mock answer it. */
export async function recordingMock(spec: object) {
  const mock = await startMock({ spec: specFile(spec) });
  onTestFinished(() => mock.close());
  const api = new FakeApi();
  for (const method of ["GET", "POST", "PUT", "PATCH", "DELETE"]) {
    api.route(`${method} /[^?]+`, async ({ target, headers, text }) => {
      const {
        connection,
        host,
        "content-length": length,
        ...passed
      } = headers as Record<string, string>;
      const reply = await fetch(new URL(target, mock.url), {
        method,
        headers: passed,
        body: text || undefined,
      });
      return { status: reply.status, text: await reply.text() };
    });
  }
  return api;
}
