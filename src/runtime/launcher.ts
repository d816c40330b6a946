/** A built provider finds its `Launcher` under the global symbol of this name. */
export const LAUNCHER = "openapi-to-provider.launcher";

/** `build` puts a launcher around a provider. A provider that is run in another way has none. */
export interface Launcher {
  /** These replies were recorded when the provider was built. Each key is a gRPC path. */
  readonly replies?: Readonly<Record<string, () => Uint8Array>>;
  /** A rehearsal is present only at build time, when no engine is there. */
  readonly rehearsal?: Rehearsal;
}

export interface Rehearsal {
  /** What has been compiled up to here goes into the code cache. */
  keepCode(): void;
  record(path: string, reply: Uint8Array): void;
}

export function findLauncher(): Launcher {
  return (globalThis as Record<symbol, Launcher | undefined>)[Symbol.for(LAUNCHER)] ?? {};
}
