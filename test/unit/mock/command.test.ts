import { expect, it, onTestFinished } from "vitest";
import { runCli } from "../../../src/cli/run-cli.js";
import { startMock } from "../../../src/lab/mock/index.js";
import { inRepository } from "../../support/paths.js";

const spec = inRepository("specs/cdn.yaml");

function run(port: string) {
  const output = { stdout: "", stderr: "" };
  const status = runCli(["mock", spec, "--port", port], {
    stdout: { write: (text) => (output.stdout += text) },
    stderr: { write: (text) => (output.stderr += text) },
  });
  return { status, output };
}

it("prints its address and each request, until it is stopped", async () => {
  const { status, output } = run("0");
  await expect
    .poll(() => output.stdout, { timeout: 60_000 })
    .toMatch(/^Listening on http:\/\/127\.0\.0\.1:\d+\n$/);
  await fetch(`${output.stdout.trim().split(" ").at(-1)}/services/none?key=secret`);
  process.emit("SIGINT");
  expect(await status).toBe(0);
  expect(output.stderr).toBe("GET /services/none 404 There is no such service.\n");
});

it("says why it cannot have a port", async () => {
  const other = await startMock({ spec });
  onTestFinished(() => other.close());
  for (const [port, cause] of [
    [new URL(other.url).port, "it is in use"],
    ["70000", "no such port"],
  ] as const) {
    const { status, output } = run(port);
    expect(await status).toBe(1);
    expect(output.stderr).toContain(cause);
  }
});
