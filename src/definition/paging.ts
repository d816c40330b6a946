import type { Path } from "./json.js";

/** How a list is cut into pages. A `Link` header is followed whatever this says. */
export interface Paging {
  /** The query parameter that takes a page's number. */
  readonly page?: string;
  /** By default 1. */
  readonly firstPage?: number;
  /** The query parameter that takes how many elements to skip. */
  readonly offset?: string;
  /** The query parameter that takes `nextCursor` or `elementCursor`. */
  readonly cursor?: string;
  /** Where the reply holds the cursor of the next page. */
  readonly nextCursor?: Path;
  /** Where a page's last element holds it. */
  readonly elementCursor?: Path;
  /** Where the reply holds the URL of the next page. */
  readonly nextUrl?: Path;
  /** The query parameter that takes `pageSize`. The server may give fewer. */
  readonly size?: string;
  readonly pageSize?: number;
  /** Where the reply holds the length of the whole list. */
  readonly total?: Path;
  /** Where the reply says, as a boolean, whether a page follows. */
  readonly more?: Path;
  /** A longer list is an error. By default `MAX_PAGES`. */
  readonly maxPages?: number;
}

export const MAX_PAGES = 1000;
