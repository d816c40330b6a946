import type { ApiReply } from "../../http/types.js";
import type { Operation } from "../../../definition/operation.js";
import { ProviderError, type Call, warning } from "../../base/errors.js";
import type { Json } from "../../values/json.js";
import { readPage, type Page } from "./page.js";
import { MAX_PAGES, type Paging } from "../../../definition/paging.js";
import { PagingProgress, type PageRequest } from "./progress.js";

/** Servers refuse a page size, or a page past the end, with these statuses. */
const REFUSALS = [400, 416, 422];
const REMEDY = "The provider's spec needs the right paging in x-terraform.";

export interface PageSource {
  send(step: PageRequest): Promise<ApiReply>;
  saysGone(reply: ApiReply): boolean;
}

/**
 * Pages are read up to the first with an element that `isWanted`. The result is null if what holds
 * the list is gone. A list known to be short is an error, and one that may be is a warning.
 */
export async function readPages(
  operation: Operation,
  source: PageSource,
  call: Call,
  isWanted?: (element: Json) => boolean,
): Promise<Json[] | null> {
  const { envelope = [] } = operation;
  const opened = await openList(operation.paging || {}, source);
  const { paging } = opened;
  if (source.saysGone(opened.reply)) return null;
  let page = readPage(opened.reply, envelope, paging);
  if (operation.paging === false) return [...page.elements];

  const progress = new PagingProgress(paging);
  const pages: Json[][] = [];
  const asked = new Set([opened.reply.url.href]);
  let fullSize = 0;
  for (;;) {
    pages.push(progress.take(page));
    if (isWanted && page.elements.some(isWanted)) return pages.flat();
    const step = progress.next(page);
    if (!step) break;
    const key = step.url?.href ?? JSON.stringify(step.query);
    // A server that counts from 1 may take page 0 for page 1.
    const mayRepeat = paging.firstPage === 0 && progress.pages === 2;
    if (asked.has(key) || (progress.repeated && !mayRepeat)) {
      const promisesMore = page.more === true || !(step.isProbe ?? asked.has(key));
      checkRepeatedPage({ ...page, more: promisesMore }, step, progress, paging, call);
      return pages.flat();
    }
    asked.add(key);
    if (progress.pages >= (paging.maxPages ?? MAX_PAGES)) throw tooLong(page, progress);

    const reply = await source.send(sized(step, paging));
    fullSize = Math.max(fullSize, page.elements.length, paging.pageSize ?? 0);
    const isPastEnd = page.elements.length < fullSize && REFUSALS.includes(reply.status);
    if (step.isProbe && !progress.lacksElements && (reply.status === 404 || isPastEnd)) break;
    page = readPage(reply, envelope, paging);
  }
  checkLastPage(page, progress, paging, call);
  return pages.flat();
}

function sized(step: PageRequest, { size, pageSize }: Paging): PageRequest {
  if (size === undefined || pageSize === undefined) return step;
  return { ...step, query: { ...step.query, [size]: String(pageSize) } };
}

/** A server may refuse a size above a limit that its spec does not state. */
async function openList(
  paging: Paging,
  source: PageSource,
): Promise<{ reply: ApiReply; paging: Paging }> {
  const reply = await source.send(sized(new PagingProgress(paging).first(), paging));
  if (paging.pageSize === undefined || !REFUSALS.includes(reply.status)) return { reply, paging };
  return openList({ ...paging, pageSize: undefined }, source);
}

/** The server gave a page, a cursor or a link for the second time. */
function checkRepeatedPage(
  page: Page,
  step: PageRequest,
  progress: PagingProgress,
  paging: Paging,
  call: Call,
): void {
  const fault = progress.repeated ? "gave the same page again" : "pointed back to an earlier page";
  const isFull = page.elements.length === paging.pageSize;
  const neverMoved = progress.repeated && progress.count === page.elements.length;
  const isConfirmed = progress.total !== undefined && !progress.lacksElements;
  if (isConfirmed || (page.elements.length === 0 && !progress.lacksElements && !page.more)) return;
  if (progress.lacksElements || page.more === true || (neverMoved && isFull)) {
    throw new ProviderError("The list is incomplete", sentence(page, progress, fault));
  }
  // Past the end, some servers give the last page again.
  if (step.isProbe && !neverMoved) return;
  warn(call, sentence(page, progress, fault));
}

function checkLastPage(page: Page, progress: PagingProgress, paging: Paging, call: Call): void {
  const canTurn = (paging.page ?? paging.offset ?? paging.cursor ?? paging.nextUrl) !== undefined;
  const isStranded = !canTurn && progress.pages === 1 && !page.endsLinks;
  const noWay = "gave no way to ask for the next page";
  if (page.more === true || (isStranded && progress.lacksElements)) {
    throw new ProviderError("The list is incomplete", sentence(page, progress, noWay));
  }
  // A total may count what the caller cannot see, or what was deleted meanwhile.
  if (progress.lacksElements) warn(call, sentence(page, progress, "ended"));
  else if (progress.repeated && progress.total === undefined) {
    warn(call, sentence(page, progress, "ended with a page that it had given"));
  }
  const isSilent = page.more === undefined && progress.total === undefined;
  if (isStranded && isSilent && progress.count === paging.pageSize) {
    warn(call, sentence(page, progress, `filled its page and ${noWay}`));
  }
}

function sentence({ reply }: Page, { count, total }: PagingProgress, fault: string): string {
  const of = total === undefined ? "" : ` of ${String(total)}`;
  return `${reply.label} ${fault} after ${String(count)}${of} elements. ${REMEDY}`;
}

function warn(call: Call, detail: string): void {
  call.report(warning("The list may be incomplete", detail));
}

function tooLong({ reply }: Page, { pages }: PagingProgress): ProviderError {
  return new ProviderError(
    "The list is too long",
    `${reply.label} has not ended after ${String(pages)} pages. Narrow it with a filter, or raise maxPages in the paging of the provider's spec.`,
  );
}
