import { type Call, ProviderError } from "../base/errors.js";
import { PollTimer } from "../calls/poll-timer.js";
import { NOT_ABOUT_THE_OBJECT } from "../calls/reply-meaning.js";
import { ApiError } from "../http/reply.js";
import { LAG_MS } from "../remote/read-back.js";
import type { ObjectValue } from "../values/value.js";
import type { Difference, Meaning } from "./difference.js";
import { childKey, isListed, type KindReader, type TypedKind } from "./kinds.js";
import { type Lineage, SideEffects } from "./side-effects.js";

const MAX_SHOWN = 10;

/** Each distinct read is made only once. */
export function readingOnce(read: KindReader): KindReader {
  const reads = new Map<string, Promise<ObjectValue[]>>();
  return (kind, known) => {
    const isWhole = isListed(kind) || kind.type.kind !== "list";
    const ids = isWhole ? [] : new Set(known.map((child) => childKey(kind, child)));
    const key = JSON.stringify([kind.name, isWhole, ...[...ids].sort()]);
    const children = reads.get(key) ?? read(kind, known);
    reads.set(key, children);
    return children;
  };
}

/** The API may keep a kind from this account or this parent, and then no draft can lose it. */
export function unlessWithheld<Result>(read: Promise<Result>): Promise<Result | undefined> {
  return read.catch((error: unknown) => {
    const status = error instanceof ApiError ? error.reply.status : 500;
    if ((status < 500 || status === 501) && !NOT_ABOUT_THE_OBJECT.includes(status))
      return undefined;
    throw error;
  });
}

/** Side effects are the ways in which a draft differs from its source, beyond the provider's own edits. */
export async function sideEffectsIn(
  kinds: readonly TypedKind[],
  known: Meaning["known"],
  lineage: Lineage,
  read: { readonly source: KindReader; readonly draft: KindReader },
): Promise<Difference[]> {
  const effects = new SideEffects(lineage);
  const found = kinds.map(async (kind) => {
    const edits = lineage.log.filter((edit) => edit.kind.name === kind.name);
    const edited = edits.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    const children = isListed(kind) ? [] : [...known(kind), ...edited];
    const reading = read.source(kind, children);
    const source = await (edits.length === 0 ? unlessWithheld(reading) : reading);
    return source ? effects.in(kind, source, await read.draft(kind, children)) : [];
  });
  return (await Promise.all(found)).flat();
}

/** The check looks again for as long as reads may lag, while a difference lies in a kind that `mayLag`. */
export async function lastingDifferences(
  look: () => Promise<Difference[]>,
  mayLag: (kind: TypedKind) => boolean,
  call: Call,
): Promise<Difference[]> {
  for (const timer = new PollTimer(call.signal); ;) {
    const differences = await look();
    if (timer.waitedMs >= LAG_MS || !differences.some(({ kind }) => mayLag(kind)))
      return differences;
    await timer.pause("The API accepted the writes, but its reads did not show them yet.");
  }
}

export function differenceError(
  summary: string,
  lead: string,
  differences: readonly Difference[],
  effect: "none" | "applied",
): ProviderError {
  const shown = differences.slice(0, MAX_SHOWN);
  const more = differences.length - shown.length;
  const lines = [
    ...shown.map(({ text }) => text),
    ...(more > 0 ? [`There are ${more} more.`] : []),
  ];
  const remedies = new Set(shown.flatMap(({ remedy }) => remedy ?? []));
  const detail = [lead, lines.map((line) => `  ${line}`).join("\n"), ...remedies].join("\n\n");
  return new ProviderError(summary, detail, undefined, { effect });
}
