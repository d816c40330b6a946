#!/usr/bin/env node
import { runCli } from "./run-cli.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, is no failure.
    if (error.code !== "EPIPE") throw error;
  });
}

// A call of process.exit() would cut off what is still on its way into a pipe.
process.exitCode = await runCli(process.argv.slice(2), process);
