/** A definition holds JSON with plain numbers. */
export type Literal =
  null | string | number | boolean | readonly Literal[] | { readonly [name: string]: Literal };

/** A path's names and list indexes lead into a value or a body. */
export type Path = readonly (string | number)[];
