import { canonicalJson, type Json } from "../../values/json.js";
import { member } from "../../values/value.js";
import { jsonAt } from "../../wire/json-path.js";
import { markerText, type Page } from "./page.js";
import type { Paging } from "../../../definition/paging.js";

export interface PageRequest {
  readonly query?: Readonly<Record<string, string>>;
  readonly url?: URL;
  /** Nothing says that the page exists. A short page proves no end, as servers cap the size. */
  readonly isProbe?: boolean;
}

/** The progress through one list decides which page comes next. */
export class PagingProgress {
  pages = 0;
  /** Only distinct elements count. */
  count = 0;
  total: number | undefined;
  /** The last page held elements, and all of them had come before. */
  repeated = false;
  private offset = 0;
  private origin: string | undefined;
  private wasLinked = false;
  private readonly seen = new Set<string>();

  constructor(private readonly paging: Paging) {}

  first(): PageRequest {
    return { query: this.counters() };
  }

  /** Only new elements are returned. One with an id is not repeated when the list shifts. */
  take({ elements, total, reply }: Page): Json[] {
    const keys = elements.map((element) => canonicalJson(element));
    const isOld = keys.map((key) => this.seen.has(key));
    for (const key of keys) this.seen.add(key);
    this.repeated = elements.length > 0 && isOld.every(Boolean);
    const fresh = elements.filter(
      (element, at) => !(isOld[at] && (this.repeated || member(element, "id") !== undefined)),
    );
    this.pages++;
    this.offset += elements.length;
    this.count += fresh.length;
    this.total = total ?? this.total;
    this.origin ??= reply.url.origin;
    return fresh;
  }

  get lacksElements(): boolean {
    return this.total !== undefined && this.count < this.total;
  }

  /** The result is undefined after the last page, and if there is no way to ask for the next. */
  next(page: Page): PageRequest | undefined {
    const { link, cursor, more } = page;
    const { wasLinked } = this;
    this.wasLinked ||= link !== undefined;
    if (more === false) return undefined;
    if (cursor !== undefined && this.paging.cursor) {
      return { query: { [this.paging.cursor]: cursor } };
    }
    const query = this.following(page);
    // Another origin gets no credentials, and is often only what a proxied server calls itself.
    if (link) return query && link.origin !== this.origin ? { query } : { url: link };
    if (!query) return undefined;
    if (more) return { query };
    const isAll = this.total === undefined ? page.endsLinks || wasLinked : !this.lacksElements;
    return isAll ? undefined : { query, isProbe: true };
  }

  private following({ elements }: Page): PageRequest["query"] {
    const { page, offset, cursor, elementCursor } = this.paging;
    if (elements.length === 0) return undefined;
    if (page ?? offset) return this.counters();
    const last = elementCursor && markerText(jsonAt(elements.at(-1), elementCursor));
    return cursor && last !== undefined ? { [cursor]: last } : undefined;
  }

  private counters(): Record<string, string> {
    const { page, offset, firstPage = 1 } = this.paging;
    if (page) return { [page]: String(firstPage + this.pages) };
    return offset ? { [offset]: String(this.offset) } : {};
  }
}
