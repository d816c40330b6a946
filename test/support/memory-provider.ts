import { writeFiles } from "./files.js";
import { inRepository, scratchDir } from "./paths.js";
import { buildProvider } from "./providers.js";

/** The source of a provider that needs no generator: test/fakes/memory-provider.ts. */
export function memorySource() {
  const main = `import ${JSON.stringify(inRepository("test/fakes/memory-provider.ts"))};`;
  return { dir: writeFiles(scratchDir("source"), { "main.ts": main }), name: "memory" };
}

export function memoryProvider() {
  const { dir, name } = memorySource();
  return buildProvider(dir, name);
}
