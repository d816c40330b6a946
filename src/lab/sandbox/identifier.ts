/** These values of one attribute, each from another object, look like the objects' identifiers. */
export function areIdentifiers(values: readonly unknown[]): boolean {
  const isToken = (value: unknown): boolean =>
    typeof value === "string" && /^[\w-]{8,}$/.test(value);
  return values.every(isToken) && new Set(values).size > 1;
}
