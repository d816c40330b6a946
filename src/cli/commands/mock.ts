import { once } from "node:events";
import { EXIT } from "../exit.js";
import { defineCommand } from "../command.js";
import { SPEC_ARGUMENTS } from "../spec-arguments.js";

export const mockCommand = defineCommand({
  name: "mock",
  describe: "Serve the spec's API on loopback, with objects kept in memory",
  arguments: {
    ...SPEC_ARGUMENTS,
    port: { type: "number", describe: "The port on 127.0.0.1 (by default a free one)" },
  },
  async run(values, { terminal }) {
    const { startMock } = await import("../../lab/mock/index.js");
    terminal.progress("Reading the spec");
    const mock = await startMock({
      ...values,
      onRequest({ method, path, status, problem }) {
        terminal.warn(`${[method, path, status, problem ?? []].flat().join(" ")}\n`);
      },
    });
    const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
    terminal.print(`Listening on ${mock.url}\n`);
    await stopped;
    await mock.close();
    return EXIT.done;
  },
});
