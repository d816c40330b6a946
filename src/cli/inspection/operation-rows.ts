import type { ResourceModel } from "../../model/provider.js";

/** Each operation's role, and its method and path as the spec writes them. */
export function operationRows({
  operations,
}: Pick<ResourceModel, "operations">): [string, string][] {
  const roles = (["create", "read", "update", "delete", "lookup"] as const).map(
    (role) => [role, operations[role]] as const,
  );
  const writes = Object.entries(operations.writes ?? {}).map(
    ([name, { operation }]) => [`write ${name}`, operation] as const,
  );
  return [...roles, ...writes].flatMap(([role, it]) => (it ? [[role, it.source]] : []));
}

/** How the operations are used, where that is not plain from their methods. */
export function habitRows({ operations }: ResourceModel): [string, string][] {
  const { create, update, send, singleton, adopt } = operations;
  const mask = update?.request.updateMask;
  const named = mask && `, named in ${"query" in mask ? mask.query : mask.field.join(".")}`;
  const existing = create?.request.existing;
  const rows = {
    sends: update && (send ? `what changed${named ?? ""}` : "the whole object"),
    adopts: (singleton ?? adopt) && "an object that exists already",
    refuses: existing !== undefined && `a ${String(existing)} from create, as another's object`,
  };
  return Object.entries(rows).flatMap(([label, text]) => (text ? [[label, text]] : []));
}
