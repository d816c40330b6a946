export function quote(text: string): string {
  return JSON.stringify(text);
}

/** The remedy is the name that was probably meant, if there is one. */
export function suggest(nearest: string | undefined, otherwise: string): string {
  return nearest === undefined ? otherwise : `Did you mean ${quote(nearest)}?`;
}

/** This remedy holds whether or not a name was misspelt. */
export function suggestBefore(nearest: string | undefined, remedy: string): string {
  return nearest === undefined ? remedy : `${suggest(nearest, "")} ${remedy}`;
}
