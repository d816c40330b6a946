/** JSON as a definition holds it. */
export type Literal =
  null | string | number | boolean | readonly Literal[] | { readonly [name: string]: Literal };

/** Names and list indexes that lead into a value or a body. */
export type Path = readonly (string | number)[];
