import { mapRecord, own } from "../../definition/records.js";
import { randomBytes } from "node:crypto";
import { isWritable } from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import type { Literal } from "../../definition/json.js";
import type { ProviderDefinition, ResourceDefinition } from "../../definition/provider.js";
import { type Diagnostic, DiagnosticError } from "../../generator/diagnostics/diagnostic.js";
import { badValuesFile } from "../../generator/diagnostics/lab-codes.js";
import { suggest } from "../../generator/diagnostics/wording.js";
import { formatPointer, isObject } from "../../generator/load/pointer.js";
import { readSourceFile, type SourceFile } from "../../generator/load/source-file.js";
import { nearestWord } from "../../generator/util/nearest-word.js";
import type { Link } from "./parents.js";

export type GivenValues = Readonly<Record<string, Literal>>;

/** The author supplies what cannot be invented. Maps are by resource name. */
export interface AuthorValues {
  /** `${unique}` stands for this suffix. */
  readonly suffix: string;
  /** The provider block gets these arguments, such as its globals. */
  readonly provider: GivenValues;
  /** Values are by attribute name, as a configuration holds them. Null leaves an attribute out. */
  readonly resources: ReadonlyMap<string, GivenValues>;
  /** An update changes the values to these. */
  readonly updates: ReadonlyMap<string, GivenValues>;
  /** A link comes from a value written `${resource.attribute}`, which is not in `resources`. */
  readonly links: ReadonlyMap<string, readonly Link[]>;
}

const SECTIONS = ["provider", "resources", "updates"];
const REFERENCE = /^\$\{(\w+)\.([\w.]+)\}$/;
const UNIQUE = "${unique}";

/** These lower-case letters and digits tell this run's objects from all others. */
export function runSuffix(): string {
  return `t${randomBytes(3).toString("hex")}`;
}

/** `${unique}` in a text becomes `suffix`. It throws a `DiagnosticError` on a name that is unknown. */
export function readValues(
  file: string | undefined,
  provider: ProviderDefinition,
  suffix: string,
): AuthorValues {
  if (file === undefined) {
    return { suffix, provider: {}, resources: new Map(), updates: new Map(), links: new Map() };
  }
  return new ValuesReader(readSourceFile(file), provider.resources, suffix).read();
}

class ValuesReader {
  readonly #problems: Diagnostic[];
  readonly #links = new Map<string, Link[]>();

  constructor(
    private readonly source: SourceFile,
    private readonly resources: ProviderDefinition["resources"],
    private readonly suffix: string,
  ) {
    // Of a repeated key one value would be lost.
    this.#problems = source.diagnostics.map((found) => ({ ...found, severity: "error" }));
  }

  read(): AuthorValues {
    const top = this.#object(this.source.data, []);
    for (const key of Object.keys(top)) this.#known(key, SECTIONS, "section", [key]);
    const values = {
      suffix: this.suffix,
      provider: this.#object(top.provider, ["provider"]),
      resources: this.#section(top.resources, "resources"),
      updates: this.#section(top.updates, "updates"),
      links: this.#links,
    };
    if (this.#problems.length > 0) throw new DiagnosticError(this.#problems);
    return values;
  }

  #section(data: unknown, section: string): Map<string, GivenValues> {
    const entries = Object.entries(this.#object(data, [section])).flatMap(([name, stated]) => {
      const path = [section, name];
      const resource = this.#resource(name, path);
      if (!resource) return [];
      const given = this.#object(stated, path);
      const plain = this.#attributes(given, resource.attributes, path);
      return [[name, plain] as const];
    });
    return new Map(entries);
  }

  /** This method checks the names, and takes the references out. */
  #attributes(given: GivenValues, attributes: Attributes, path: readonly string[]): GivenValues {
    const settable = mapRecord(attributes, (one) => (isWritable(one) ? one : undefined));
    const names = Object.keys(settable);
    const entries = Object.entries(given).flatMap(([name, value]): [string, Literal][] => {
      const inner = [...path, name];
      this.#known(name, names, "configurable attribute", inner);
      const type = own(settable, name)?.type;
      if (type?.kind === "object" && isObject(value)) {
        return [[name, this.#attributes(value, type.attributes, inner)]];
      }
      const [, parent, from] = (typeof value === "string" ? REFERENCE.exec(value) : null) ?? [];
      if (parent === undefined || from === undefined) return [[name, this.#unique(value, inner)]];
      this.#link(inner, parent, from);
      return [];
    });
    return Object.fromEntries(entries);
  }

  #link(path: readonly string[], parent: string, from: string): void {
    const [section, resource = "", ...attribute] = path;
    if (section !== "resources") this.#misplacedReference(path);
    const attributes = this.#resource(parent, path)?.attributes;
    if (attributes)
      this.#known(
        from.split(".")[0] ?? "",
        Object.keys(attributes),
        `attribute of ${parent}`,
        path,
      );
    const others = this.#links.get(resource) ?? [];
    this.#links.set(resource, [...others, { attribute: attribute.join("."), parent, from }]);
  }

  #unique(value: Literal, path: readonly string[]): Literal {
    if (typeof value === "string") {
      if (REFERENCE.test(value)) this.#misplacedReference(path);
      return value.replaceAll(UNIQUE, this.suffix);
    }
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(
      ([key, one]) =>
        [key.replaceAll(UNIQUE, this.suffix), this.#unique(one, [...path, key])] as const,
    );
    return Array.isArray(value) ? entries.map(([, one]) => one) : Object.fromEntries(entries);
  }

  #misplacedReference(path: readonly string[]): void {
    const remedy = "Use it as the value of an attribute under resources, outside lists and maps.";
    this.#refuse("A reference cannot stand here.", remedy, path);
  }

  #resource(name: string, path: readonly string[]): ResourceDefinition | undefined {
    this.#known(name, Object.keys(this.resources), "resource", path);
    return own(this.resources, name);
  }

  #known(name: string, valid: readonly string[], what: string, path: readonly string[]): void {
    if (valid.includes(name)) return;
    const nearest = nearestWord(name, valid, 3);
    const all =
      valid.length <= 20 ? `Choose from ${valid.join(", ")}.` : "inspect lists the names.";
    const remedy = suggest(nearest, all);
    this.#refuse(`${JSON.stringify(name)} is no ${what}.`, remedy, path);
  }

  #object(data: unknown, path: readonly string[]): GivenValues {
    if (isObject(data)) return data as GivenValues;
    if (data !== undefined && data !== null) {
      const what = path.join(".") || "The values file";
      this.#refuse(`${what} has the wrong kind of value.`, "Write keys and values.", path);
    }
    return {};
  }

  #refuse(problem: string, remedy: string, path: readonly string[]): void {
    const location = this.source.locate(formatPointer(path));
    this.#problems.push(badValuesFile({ problem, remedy }, { location }));
  }
}
