import type { Attribute, Type } from "./attribute.js";

/** A configuration writes a wrapped object as a collection of at most one. */
export function shownType({ type, wrappedIn, mode }: Attribute): Type {
  if (!wrappedIn) return type;
  const identity = { keys: [], as: wrappedIn, extra: "drift" } as const;
  return {
    kind: "list",
    element: type,
    identity,
    minItems: Number(mode === "required"),
    maxItems: 1,
  };
}

/** Terraform has an empty collection, and never null, where such an attribute has no value. */
export function isEmptyWhenAbsent({ type, block, wrappedIn, mode }: Attribute): boolean {
  if (!wrappedIn) return block === true && type.kind === "list";
  return block === true || mode === "computed";
}
