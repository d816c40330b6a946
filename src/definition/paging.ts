import type { Path } from "./json.js";

/** Paging says how a list is cut into pages. A `Link` header is followed whatever this says. */
export interface Paging {
  /** This query parameter takes a page's number. */
  readonly page?: string;
  /** The first page's number is 1 by default. */
  readonly firstPage?: number;
  /** This query parameter takes how many elements to skip. */
  readonly offset?: string;
  /** This query parameter takes `nextCursor` or `elementCursor`. */
  readonly cursor?: string;
  /** The reply holds the cursor of the next page here. */
  readonly nextCursor?: Path;
  /** A page's last element holds the cursor here. */
  readonly elementCursor?: Path;
  /** The reply holds the URL of the next page here. */
  readonly nextUrl?: Path;
  /** This query parameter takes `pageSize`. The server may give fewer. */
  readonly size?: string;
  readonly pageSize?: number;
  /** The reply holds the length of the whole list here. */
  readonly total?: Path;
  /** The reply says here, as a boolean, whether a page follows. */
  readonly more?: Path;
  /** A longer list is an error. By default `MAX_PAGES`. */
  readonly maxPages?: number;
}

export const MAX_PAGES = 1000;
