import { MAX_FILE_BYTES } from "./limits.js";

const TIMEOUT_MS = 30_000;

/** The download stops once it is past the size limit, so an endless reply does no harm. */
export async function download(url: string): Promise<Buffer> {
  const response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: unknown) => {
      // The message of `fetch` itself says only that it failed.
      throw (error as Error).cause ?? error;
    },
  );
  if (!response.ok) {
    await response.body?.cancel();
    throw new Error(`the server answered with the status ${response.status}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_FILE_BYTES) break;
  }
  return Buffer.concat(chunks);
}
