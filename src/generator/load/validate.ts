import type { ErrorObject } from "ajv";
import { Tinypool } from "tinypool";
import { own } from "../../definition/records.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { invalidSpec } from "../diagnostics/load-codes.js";
import type { LoadedSpec } from "./loaded-spec.js";
import { formatPointer, isLongInteger, parsePointer } from "./pointer.js";
import { SpecNode } from "./spec-node.js";
import { FAILURE, type UsedPart, usedParts, type OperationUsers, usersOf } from "./used-parts.js";
import { METHODS, type NodeKind } from "./walk.js";

export interface PartValue {
  readonly kind: NodeKind;
  readonly value: unknown;
}

/** A failure has the index of a part, and an error whose path starts at that part. */
export type PartFailure = readonly [number, ErrorObject];

/** A fault in these keys changes nothing in a provider, or only OpenAPI 3.2 allows the key. */
const UNREAD = new Set([
  ...["example", "examples", "externalDocs", "tags", "links", "callbacks", "encoding", "title"],
  ...["description", "summary", "itemSchema", "itemEncoding", "prefixEncoding", "$id", "$anchor"],
]);

/** These keywords only say that something inside failed, which has an error of its own. */
const WRAPPERS = new Set(["if", "anyOf", "oneOf", "propertyNames"]);

let thread: Tinypool | undefined;

/**
 * Every operation is validated on a thread of its own, while inference finds out which are used.
 * The result reports only on the parts of the spec that those reach.
 */
export function startValidation(
  spec: LoadedSpec,
): (users: OperationUsers) => Promise<Diagnostic[]> {
  const root = new SpecNode(spec.document);
  const sources = root
    .child("paths")
    .children()
    .flatMap(({ key }) => METHODS.map((method) => `${method} ${key}`));
  const all = usedParts(root, new Map(sources.map((source) => [source, new Set()])));
  const values = all.map(({ kind, node }): PartValue => ({ kind, value: node.value }));
  const filename = new URL("validate-worker.js", import.meta.url).href;
  thread ??= new Tinypool({ filename, minThreads: 1, maxThreads: 1, execArgv: [] });
  const validated = thread.run(values) as Promise<PartFailure[]>;
  return async (users) => {
    const failures = await validated;
    if (failures.length === 0) return [];
    const used = new Map(usedParts(root, users).map((part) => [part.node.value, part]));
    return explain(
      spec,
      failures.flatMap(([index, error]) => {
        const part = used.get(values[index]?.value);
        return part ? [[part, error] as const] : [];
      }),
    );
  };
}

function explain(
  spec: LoadedSpec,
  failures: readonly (readonly [UsedPart, ErrorObject])[],
): Diagnostic[] {
  const found = failures.flatMap(([part, error]) => {
    const path = pathAtFault(error);
    const value = path.reduce(own, part.node.value);
    const isExcused = WRAPPERS.has(error.keyword) || isUnread(error, path) || isLongInteger(value);
    return isExcused
      ? []
      : [{ part, error, pointer: formatPointer([...part.node.path(), ...path]) }];
  });
  // A key whose value is wrong also counts as not allowed, as may its neighbours.
  const precise = found.filter(({ error }) => error.keyword !== "unevaluatedProperties");
  const explained = new Set(precise.map(({ part }) => part));
  const reported = new Set<string>();
  const touched = new Map<UsedPart, string[]>();
  return [...precise, ...found.filter(({ part }) => !explained.has(part))].flatMap((each) => {
    const { part, error, pointer } = each;
    if (reported.has(pointer)) return [];
    reported.add(pointer);
    const names = touched.get(part) ?? usersOf(part);
    touched.set(part, names);
    const args = { key: nameAt(pointer), problem: problemOf(error), names };
    return [invalidSpec(args, { pointer, location: spec.locate(pointer) })];
  });
}

function pathAtFault({ instancePath, params }: ErrorObject): string[] {
  const key: unknown = params.unevaluatedProperty ?? params.additionalProperty;
  return [...parsePointer(instancePath), ...(typeof key === "string" ? [key] : [])];
}

function isUnread({ params }: ErrorObject, path: readonly string[]): boolean {
  if (path[0] === "responses" && FAILURE.test(path[1] ?? "")) return true;
  const keys = [...path, String(params.missingProperty)];
  return keys.some((key, index) => UNREAD.has(key) && keys[index - 1] !== "properties");
}

function nameAt(pointer: string): string {
  const [holder = "", key = ""] = parsePointer(pointer).slice(-2);
  return /^\d+$/.test(key) ? `${holder}[${key}]` : key;
}

function problemOf({ keyword, params, message = "is not valid" }: ErrorObject): string {
  if (keyword === "unevaluatedProperties" || keyword === "additionalProperties") {
    return "is not a key that is allowed here";
  }
  if (keyword === "const") return `must be ${JSON.stringify(params.allowedValue)}`;
  if (keyword !== "enum") return message;
  return `must be one of ${(params.allowedValues as string[]).join(", ")}`;
}
