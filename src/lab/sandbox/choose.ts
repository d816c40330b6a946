import { own } from "../../definition/records.js";
import picomatch from "picomatch";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { unmatchedOnly } from "../../generator/diagnostics/resource-codes.js";
import { valueOf } from "../../generator/samples/hcl.js";
import { nearestWord } from "../../generator/util/nearest-word.js";
import { addressAttributes, type Link, pathLinks } from "./parents.js";
import { harmlessValue, type ForeignKey, referencesOf } from "./references.js";
import type { AuthorValues, GivenValues } from "./values-file.js";

export interface ChooseOptions {
  /** These globs choose among the resources, and parents come along. The default is all. */
  readonly only?: readonly string[];
  /** The run also takes resources that exist once, and are changed instead of created. */
  readonly singletons?: boolean;
  /** The run also takes resources that cannot be deleted. */
  readonly undeletable?: boolean;
  readonly values: AuthorValues;
  /** The API takes any address, as a mock does, so a parent that is no resource can be invented. */
  readonly inventParents?: boolean;
  /** This function gives a further reason to leave a resource alone, and so its children. */
  readonly refuse?: (candidate: Chosen) => string | undefined;
}

export interface Chosen {
  readonly name: string;
  readonly resource: ResourceDefinition;
  /** A parent that is only there for its children is not wanted. */
  readonly wanted: boolean;
  readonly links: readonly Link[];
  /** The author gave these values. */
  readonly given: GivenValues;
}

export interface ResourceSelection {
  /** Parents come first, so deletion goes in the reverse order. */
  readonly chosen: readonly Chosen[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

export function isSingleton({ operations }: ResourceDefinition): boolean {
  return !operations.create;
}

/** An activation is undone by deactivating, or goes with its parent. */
export function isUndeletable({ operations, versioning }: ResourceDefinition): boolean {
  return !operations.delete && versioning?.role !== "activation";
}

/** This function throws a `DiagnosticError` if a glob matches nothing. */
export function chooseResources(
  { resources }: ProviderDefinition,
  options: ChooseOptions,
): ResourceSelection {
  const wanted = matching(Object.keys(resources), options.only ?? []);
  const chooser = new Chooser(resources, wanted, options);
  const skipped = [...wanted].flatMap((name) => {
    const reason = chooser.refusal(name);
    return reason === undefined ? [] : [{ name, reason }];
  });
  const chosen = new Map<string, Chosen>();
  const take = (name: string): void => {
    if (chosen.has(name)) return;
    const candidate = chooser.candidate(name);
    for (const { parent } of candidate.links) take(parent);
    chosen.set(name, candidate);
  };
  for (const name of wanted) if (chooser.refusal(name) === undefined) take(name);
  return { chosen: [...chosen.values()], skipped };
}

function matching(names: readonly string[], globs: readonly string[]): Set<string> {
  const found = globs.map((glob) =>
    glob ? names.filter((one) => picomatch.isMatch(one, glob)) : [],
  );
  const problems = globs
    .filter((_, at) => found[at]?.length === 0)
    .map((glob) => unmatchedOnly({ glob, nearest: nearestWord(glob, names, 3) }));
  if (problems.length > 0) throw new DiagnosticError(problems);
  const matched = new Set(found.flat());
  return new Set(names.filter((name) => globs.length === 0 || matched.has(name)));
}

function isGiven(given: GivenValues, dotted: string): boolean {
  return valueOf(given, dotted.split(".")) !== undefined;
}

class Chooser {
  readonly #candidates: Map<string, Chosen>;
  readonly #refusals = new Map<string, string | undefined>();

  constructor(
    resources: ProviderDefinition["resources"],
    wanted: ReadonlySet<string>,
    private readonly options: ChooseOptions,
  ) {
    const fromPaths = pathLinks(resources);
    const candidates = Object.entries(resources).map(([name, resource]): [string, Chosen] => {
      const given = options.values.resources.get(name) ?? {};
      const stated = options.values.links.get(name) ?? [];
      const found = (own(fromPaths, name) ?? []).filter(
        ({ attribute }) =>
          !isGiven(given, attribute) && !stated.some((link) => link.attribute === attribute),
      );
      const links = [...found, ...stated];
      return [name, { name, resource, wanted: wanted.has(name), links, given }];
    });
    this.#candidates = new Map(candidates);
    if (options.inventParents) return;
    for (const [name, resource] of Object.entries(resources)) {
      for (const reference of referencesOf(resource, resources)) this.#settle(name, reference);
    }
    this.#refusals.clear();
  }

  /** A required reference gets an object of the run's own. Failing that, a reference gets none. */
  #settle(name: string, { attribute, links: possible }: ForeignKey): void {
    const candidate = this.candidate(name);
    const { given, links } = candidate;
    const [field, { mode }] = attribute;
    const isLinked = links.some((link) => link.attribute.split(".")[0] === field);
    if (isLinked || isGiven(given, field)) return;
    const [link, ...others] = possible.filter(
      ({ parent }) => this.refusal(parent) === undefined && !this.#needs(parent, name),
    );
    if (mode === "required" && link && others.length === 0) {
      this.#candidates.set(name, { ...candidate, links: [...links, link] });
      return;
    }
    const value = harmlessValue(attribute);
    if (value === undefined) return;
    this.#candidates.set(name, { ...candidate, given: { ...given, [field]: value } });
  }

  #needs(name: string, other: string): boolean {
    return (
      name === other || this.candidate(name).links.some((one) => this.#needs(one.parent, other))
    );
  }

  candidate(name: string): Chosen {
    const candidate = this.#candidates.get(name);
    if (!candidate) throw new Error(`There is no resource ${name}.`);
    return candidate;
  }

  refusal(name: string): string | undefined {
    if (!this.#refusals.has(name)) {
      this.#refusals.set(name, "it needs itself, through its parents");
      const candidate = this.candidate(name);
      this.#refusals.set(name, this.#ownRefusal(candidate) ?? this.#parentRefusal(candidate));
    }
    return this.#refusals.get(name);
  }

  #ownRefusal(candidate: Chosen): string | undefined {
    const { singletons, undeletable, inventParents, refuse } = this.options;
    if (isSingleton(candidate.resource)) {
      if (!singletons) return "it is a singleton, which would be changed for good (--singletons)";
    } else if (isUndeletable(candidate.resource) && !undeletable) {
      return "it has no delete, so it would stay (--undeletable)";
    }
    const missing = inventParents ? [] : missingParents(candidate);
    if (missing.length > 0) return `it needs an existing ${missing.join(" and ")} (--values)`;
    return refuse?.(candidate);
  }

  #parentRefusal({ links }: Chosen): string | undefined {
    for (const { parent } of links) {
      const reason = this.refusal(parent);
      if (reason !== undefined) return `it needs ${parent}: ${reason}`;
    }
    return undefined;
  }
}

/** A parent is missing if the address names it, and nothing creates it and nobody gave it. */
function missingParents({ resource, links, given }: Chosen): string[] {
  const path = resource.operations.create?.path.replace(/(\.json|\/)$/, "");
  return addressAttributes(resource).filter(
    (name) =>
      !path?.endsWith(`{${name}}`) &&
      !isGiven(given, name) &&
      !links.some(({ attribute }) => attribute === name),
  );
}
