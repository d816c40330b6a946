import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

/** A run names each file before reading it, so that a change starts the next. It need not exist. */
export type WatchFile = (file: string) => void;

const INTERVAL_MS = 150;

/**
 * `run` is called again after each change to a file that it named. Paths are polled, because an event
 * watcher follows the file that an editor's save replaces, and hears nothing on a mounted folder.
 */
export async function watch(run: (watchFile: WatchFile) => Promise<void>): Promise<never> {
  for (;;) {
    const seen = new Map<string, string>();
    await run((file) => {
      if (!seen.has(file)) seen.set(file, stamp(file));
    });
    while ([...seen].every(([file, last]) => stamp(file) === last)) await setTimeout(INTERVAL_MS);
    // A save may have several steps.
    await setTimeout(INTERVAL_MS);
  }
}

function stamp(file: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(file);
    return [ino, size, ctimeMs].join();
  } catch {
    return "unreadable";
  }
}
