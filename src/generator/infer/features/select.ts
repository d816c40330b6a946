import { type FeatureKind, unknownFeature } from "../../diagnostics/resource-codes.js";
import { suggest } from "../../diagnostics/wording.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { collecting, operationNamed, placeAt } from "../errors.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import { whyNotInferred } from "../origin.js";
import { BLOCK_NAME, child, nothingAt, type SchemaRef } from "../schema/index.js";
import type { FeatureContext, FeatureEntry } from "./context.js";
import type { InvocationOptions, StatedFeature, StatedFeatures } from "./options.js";

/** A feature is made from an operation, or from a resource of this name. */
export type FeatureOrigin = SpecOperation | string;

export interface FeatureCandidate {
  readonly name: string;
  readonly origin: FeatureOrigin;
}

export interface ChosenFeature<Options, From = FeatureOrigin> extends FeatureEntry {
  readonly origin: From;
  /** One that is only inferred has none. */
  readonly options?: Options;
}

export interface FeatureSelection<Options> {
  readonly choices: readonly ChosenFeature<Options>[];
  /** Each guess that is not chosen has a reason. */
  readonly reasons: ReadonlyMap<FeatureOrigin, string>;
}

const ALL = "*";

/** What is inferred is joined with the author's entries, which `ref` holds. */
export function select<Options extends InvocationOptions>(
  scope: FeatureContext,
  kind: FeatureKind,
  guesses: readonly FeatureCandidate[],
  entries: StatedFeatures<Options> = {},
  ref: SchemaRef,
): FeatureSelection<Options> {
  const reasons = new Map<FeatureOrigin, string>();
  const stated = Object.entries(entries).flatMap(([name, entry]) =>
    collecting(scope.diagnostics, (): ChosenFeature<Options>[] => {
      const subject = { kind, name, ref: child(ref, name) };
      if (entry !== false) return [statedChoice(scope, subject, entry, guesses)];
      if (isOfAbsentResource(scope, name)) return [];
      for (const { origin } of name === ALL ? guesses : named(scope, subject, guesses)) {
        reasons.set(origin, `x-terraform leaves out its ${kind}`);
      }
      return [];
    }),
  );
  const claimed = new Set(stated.map(({ origin }) => origin));
  const free = guesses.filter(({ origin }) => !claimed.has(origin) && !reasons.has(origin));
  const byName = groupBy([...stated, ...free], ({ name }) => [name]);

  const inferred = free.flatMap(({ name, origin }): ChosenFeature<Options>[] => {
    const choice = {
      kind,
      name,
      origin,
      ref: nothingAt(typeof origin === "string" ? ref : origin),
    };
    const reason = !scope.inferred.keepsInferred
      ? whyNotInferred(scope.context.reader.spec)
      : byName.get(name)?.length !== 1
        ? `another ${kind} would also be named "${name}", so name it in x-terraform`
        : undefined;
    if (reason === undefined) return [choice];
    reasons.set(origin, reason);
    return [];
  });
  const choices = [...stated, ...inferred].filter((choice) => {
    const isKept = keeps(scope, choice);
    if (!isKept) reasons.set(choice.origin, `--only leaves out the ${kind} "${choice.name}"`);
    return isKept;
  });
  return { choices: choices.sort((a, b) => (a.name < b.name ? -1 : 1)), reasons };
}

/** `--only` keeps a feature with its resource, and by name if it has an entry or no resource. */
function keeps(scope: FeatureContext, { name, origin, options }: ChosenFeature<unknown>): boolean {
  if (typeof origin === "string") return scope.resources.has(origin);
  const owner = scope.ownerOf(origin);
  if (owner?.resource) return true;
  return (!owner || options !== undefined) && scope.inferred.isWanted(name);
}

function statedChoice<Options extends InvocationOptions>(
  scope: FeatureContext,
  subject: FeatureEntry,
  entry: StatedFeature<Options>,
  guesses: readonly FeatureCandidate[],
): ChosenFeature<Options> {
  if (!BLOCK_NAME.test(subject.name)) {
    const remedy = "Use lower-case letters, digits and underscores.";
    scope.refuse(subject, "its name is not valid", remedy);
  }
  if (typeof entry === "string") {
    const origin = operationNamed(scope.context, entry, subject.ref);
    return { ...subject, origin, options: {} as Options };
  }
  if ("resource" in entry) return { ...subject, origin: known(scope, subject, entry.resource) };
  if (entry.operation !== undefined) {
    const origin = operationNamed(scope.context, entry.operation, child(subject.ref, "operation"));
    return { ...subject, origin, options: entry };
  }
  const [only, ...others] = named(scope, subject, guesses);
  if (
    only &&
    others.length === 0 &&
    (typeof only.origin !== "string" || Object.keys(entry).length === 0)
  ) {
    return { ...subject, origin: only.origin, options: entry };
  }
  const reason =
    others.length > 0
      ? "several are inferred under that name"
      : "it is made from a resource, and takes no other keys";
  return scope.refuse(subject, reason, "Give its operation.");
}

/** Nothing is inferred from a resource that `--only` leaves out, but its entries are still right. */
function isOfAbsentResource({ inferred, resources }: FeatureContext, name: string): boolean {
  return inferred.selectables.some(
    (each) =>
      !resources.has(each.name) && [each.name, activateActionName(each.name)].includes(name),
  );
}

export function activateActionName(resource: string): string {
  return `${resource}_activate`;
}

function known(scope: FeatureContext, subject: FeatureEntry, resource: string): string {
  const names = scope.inferred.selectables.flatMap((each) =>
    each.kind === "ready" ? [each.name] : [],
  );
  if (names.includes(resource)) return resource;
  const nearest = nearestWord(resource, names);
  const remedy = suggest(nearest, "inspect lists the resources.");
  return scope.refuse(subject, `there is no resource "${resource}"`, remedy);
}

function named(
  scope: FeatureContext,
  { kind, name, ref }: FeatureEntry,
  guesses: readonly FeatureCandidate[],
): FeatureCandidate[] {
  const found = guesses.filter((guess) => guess.name === name);
  if (found.length > 0) return found;
  const names = guesses.map((guess) => guess.name);
  const nearest = nearestWord(name, names);
  const remedy = "To add or rename one, give its operation.";
  const place = placeAt(scope.context.reader, ref.pointer);
  throw unknownFeature.asError({ kind, name, nearest, remedy }, place);
}
