import type { Guess } from "../../../definition/explanations.js";
import type { Path } from "../../../definition/json.js";
import {
  mapWrite,
  type Operation,
  type Operations,
  type ParameterSource,
} from "../../../definition/operation.js";
import { mapRecord } from "../../../definition/records.js";
import type { InferredAttribute } from "../inferred-attribute.js";
import type { InferredResource } from "../inferred-provider.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { invalidOption, operationGuess, operationsOf } from "../resources/candidate.js";
import type { SpecContext } from "../resources/context.js";
import { dotted } from "../resources/fields.js";
import type { ResourceMapping } from "../resources/mapping.js";
import { statedField } from "../resources/object-fields.js";
import type { ParameterUse } from "../resources/parameter-uses.js";
import { sourcesIn } from "../resources/request.js";
import { guessReadiness } from "./readiness.js";
import { finishTask, taskOf } from "./tasks.js";

export function withWaiting(
  context: SpecContext,
  mapping: ResourceMapping,
  sources: ReadonlyMap<ParameterUse, ParameterSource>,
  resource: InferredResource,
): InferredResource {
  const { candidate, object } = mapping;
  const guesses = [...resource.guesses];

  const withTask = (
    built: Operation,
    write: SpecOperation | undefined,
    ...at: string[]
  ): Operation => {
    const found = write && taskOf(context, candidate, write, object.read);
    if (!write || found === undefined) return built;
    if (found && found.poll) {
      const text = `${write.source} is awaited at ${found.poll.source}.`;
      guesses.push({ about: ["operations", ...at], text });
    }
    const task = found && finishTask(context, found, new Map(sourcesIn(sources, write, "path")));
    return { ...built, task };
  };
  const { create, update, delete: deletion, writes } = resource.operations;
  const awaitedWrites = mapRecord(writes ?? {}, (write, name) =>
    mapWrite(write, (built) => {
      const spec = operationsOf(candidate).find(({ source }) => source === built.source);
      return withTask(built, spec, "writes", name);
    }),
  );
  const { guesses: ofStatus = [], ...readiness } = readinessOf(context, mapping, resource);
  const operations: Operations = {
    ...resource.operations,
    ...(create && { create: withTask(create, candidate.create, "create") }),
    ...(update && { update: withTask(update, candidate.update, "update") }),
    ...(deletion && { delete: withTask(deletion, candidate.delete, "delete") }),
    ...(writes && { writes: awaitedWrites }),
    ...readiness,
  };
  const { timeouts } = candidate.options;
  return {
    ...resource,
    ...(timeouts && { timeouts }),
    operations,
    guesses: [...guesses, ...ofStatus],
  };
}

function readinessOf(
  context: SpecContext,
  mapping: ResourceMapping,
  { attributes, operations }: InferredResource,
): Pick<Operations, "ready" | "gone"> & { guesses?: Guess[] } {
  const { candidate, object } = mapping;
  const stated = candidate.options.ready;
  if (stated === false) return {};
  if (stated) {
    const attributeFor = (key: string, text: string): string => {
      const path = statedField(context, candidate, object, text, ["ready", key]);
      const name = nameAt(attributes, path, stated.where !== undefined);
      if (name !== undefined) return name;
      const problem =
        path.includes(0) && !stated.where
          ? `"${text}" lies in a list, so where must pick the element`
          : `"${text}" is no attribute of the resource`;
      throw invalidOption(context, candidate, problem, "ready", key);
    };
    const status = attributeFor("status", stated.status);
    const where = Object.entries(stated.where ?? {}).map(([wire, value]): [string, string] => [
      attributeFor(
        "where",
        stated.status.replace(/[^.]*$/, () => wire),
      ).replace(/.*\./, ""),
      value,
    ]);
    const message = stated.message && attributeFor("message", stated.message);
    return {
      ready: {
        ...stated,
        status,
        ...(stated.where && { where: Object.fromEntries(where) }),
        ...(message && { message }),
      },
    };
  }
  const guess = guessReadiness(context, mapping);
  const status = guess && nameAt(attributes, guess.path);
  if (!guess || status === undefined) return {};
  const { path, deleted, ...values } = guess;
  const brief = values.briefly?.map((value) => `${value} (for 30 s)`) ?? [];
  const awaited = `A write is awaited while "${dotted(path)}" is one of ${[...values.pending, ...brief].join(", ")}.`;
  const gone = `It is gone once "${dotted(path)}" is ${deleted.join(" or ")}.`;
  const marksGone = deleted.length > 0 && !operations.gone?.when;
  return {
    guesses: [
      operationGuess("ready", awaited),
      ...(marksGone ? [operationGuess("gone", gone)] : []),
    ],
    ready: { status, ...values },
    ...(marksGone && { gone: { ...operations.gone, when: { path, values: deleted } } }),
  };
}

/** The result is the dotted name of the attribute that a reply fills from the wire path. */
export function nameAt(
  attributes: readonly InferredAttribute[],
  path: Path,
  entersLists = false,
): string | undefined {
  for (const { name, type, options } of attributes) {
    const wire = options.readFrom ?? options.wirePath ?? [options.wire ?? name];
    if (!wire.every((step, at) => step === path[at])) continue;
    if (wire.length === path.length) return name;
    const isEntered = entersLists && type.kind === "list" && path[wire.length] === 0;
    const holder = isEntered ? type.element : type;
    const below = path.slice(wire.length + Number(isEntered));
    const inner =
      holder.kind === "object" ? nameAt(holder.attributes, below, entersLists) : undefined;
    if (inner !== undefined) return `${name}.${inner}`;
  }
  return undefined;
}
