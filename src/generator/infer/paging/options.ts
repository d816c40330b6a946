import { z } from "zod";

const name = z.string().min(1).optional();

const pagingOptions = z
  .strictObject({
    page: name,
    firstPage: z.int().min(0).optional(),
    offset: name,
    cursor: name,
    nextCursor: name,
    elementCursor: name,
    nextUrl: name,
    size: name,
    pageSize: z.int().min(1).optional(),
    total: name,
    more: name,
    maxPages: z.int().min(1).optional(),
  })
  .refine(
    ({ page, offset, cursor }) => [page, offset, cursor].filter(Boolean).length < 2,
    "give only one of page, offset and cursor",
  )
  .refine(
    ({ cursor, nextCursor, elementCursor }) =>
      [nextCursor, elementCursor].filter(Boolean).length === Number(cursor !== undefined),
    "cursor goes together with one of nextCursor and elementCursor",
  );
export type PagingOptions = z.infer<typeof pagingOptions>;

export const pagingEntries = z.record(z.string(), z.union([z.literal(false), pagingOptions]));
export type PagingEntries = z.infer<typeof pagingEntries>;
