const ENGINE_CHECK_MS = 500;

/** All later output goes to stderr. The result is the only way left to write to stdout. */
export function reserveStdout(): (text: string) => void {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  // Bun's console does not write through `stdout`.
  console.log = console.info = console.debug = console.error;
  // Once the engine is gone, a log line has no reader.
  stderr.on("error", () => undefined);
  return write;
}

/** The provider lives as long as the engine, and leaves by `process.exit` so that clean-up runs. */
export function followEngine(): void {
  // Ctrl-C reaches the whole process group. The engine answers it with StopProvider.
  process.on("SIGINT", () => undefined);
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  const engine = process.ppid;
  setInterval(() => {
    if (!isParent(engine)) process.exit(1);
  }, ENGINE_CHECK_MS).unref();
}

function isParent(pid: number): boolean {
  if (process.platform !== "win32") return process.ppid === pid;
  // Windows gives an orphan no new parent.
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
