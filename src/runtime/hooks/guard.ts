import { AlreadyExistsError } from "../calls/ownership.js";
import { ProviderError } from "../base/errors.js";
import { redact } from "../wire/secrets.js";

const GRACE_MS = 500;

/** The diagnostic names the hook that threw. */
export function hookFailure(
  hook: string,
  error: unknown,
  secrets: readonly string[] = [],
): ProviderError {
  if (error instanceof AlreadyExistsError) return error;
  if (error instanceof ProviderError) {
    return error.withDetail(`${error.detail}\n\nIn the hook ${hook}.`);
  }
  return new ProviderError(`The hook ${hook} failed`, redact(String(error), secrets));
}

/** A hook is abandoned when the signal aborts, so that none can hold up Ctrl-C. */
export async function runHook<Result>(
  hook: string,
  { secrets, signal }: { readonly secrets?: readonly string[]; readonly signal?: AbortSignal },
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let abandon = (): void => undefined;
  const abandoned = new Promise<never>((_, reject) => {
    // Requests under way end first, and may still record what they created.
    abandon = () => setTimeout(reject, GRACE_MS, signal?.reason).unref();
  });
  signal?.addEventListener("abort", abandon);
  try {
    return await Promise.race([work(), abandoned]);
  } catch (error) {
    throw hookFailure(hook, error, secrets);
  } finally {
    signal?.removeEventListener("abort", abandon);
  }
}
