import { DiagnosticError } from "../../diagnostics/diagnostic.js";
import { unknownField } from "../../diagnostics/schema-codes.js";
import { nearestWord } from "../../util/nearest-word.js";
import { placeAt } from "../errors.js";
import type { SpecContext } from "../resources/context.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { namesOf } from "../resources/parameter-uses.js";
import { child, entries, type SchemaRef } from "../schema/index.js";
import type { MappedChild } from "./child.js";

export interface SharedOverrides {
  readonly parent: ResourceMapping;
  readonly children: readonly MappedChild[];
  readonly kinds: ReadonlyMap<string, SchemaRef>;
}

/** An entry of a parent's `attributes` that enters a kind goes to that kind's children. */
export function shareOverrides(
  { reader }: SpecContext,
  parent: ResourceMapping,
  children: readonly MappedChild[],
): SharedOverrides {
  const { candidate, object, bindings } = parent;
  const kindNames = children.map(({ kind }) => kind);
  const fields = [...object.all.keys(), ...object.written.keys()];
  const own = [...fields, ...[...bindings.byUse.keys()].flatMap(namesOf)];
  const handedToKinds = new Set<string>();
  const kinds = new Map<string, SchemaRef>();
  const inherited = new Map(kindNames.map((kind) => [kind, new Map<string, SchemaRef>()]));
  for (const [path, ref] of entries(child(candidate.ref, "attributes"))) {
    const [head = "", ...below] = path.split(".");
    const inKind = inherited.get(head);
    if (inKind && (below.length === 0 || !fields.includes(path))) handedToKinds.add(path);
    if (inKind && below.length === 0) kinds.set(head, ref);
    else if (inKind && !fields.includes(path)) inKind.set(below.join("."), ref);
    else {
      const isOwn = own.some((name) => `${path}.`.startsWith(`${name}.`));
      const nearest = nearestWord(head, [...own, ...kindNames]) ?? "";
      if (!isOwn && inherited.has(nearest)) {
        const args = { user: "attributes", field: path, nearest: [nearest, ...below].join(".") };
        throw new DiagnosticError([unknownField(args, placeAt(reader, ref.pointer))]);
      }
    }
  }
  return {
    parent: { ...parent, candidate: { ...candidate, handedToKinds } },
    children: children.map(({ kind, mapping }) => ({
      kind,
      mapping: { ...mapping, candidate: { ...mapping.candidate, inherited: inherited.get(kind) } },
    })),
    kinds,
  };
}
