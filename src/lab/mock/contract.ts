import { placeholdersIn } from "../../definition/address.js";
import type { Path } from "../../definition/json.js";
import { type Operation, sourceOf } from "../../definition/operation.js";
import { mapRecord } from "../../definition/records.js";
import { OperationIndex } from "../../generator/infer/operations/operation-index.js";
import {
  readOperations,
  type SpecOperation,
  type SpecParameter,
} from "../../generator/infer/operations/spec-operation.js";
import {
  child,
  entries,
  SchemaReader,
  type SchemaRef,
} from "../../generator/infer/schema/index.js";
import { lookUp } from "../../generator/infer/schema/schema-ref.js";
import type { LoadedSpec } from "../../generator/load/loaded-spec.js";
import { isList, isObject, type Json, toLiteral } from "../../runtime/values/index.js";
import { type RoutedRequest, Refusal, type MockRoute } from "./exchange.js";
import { bareMediaType, isForm, typed } from "./read-body.js";
import { RequestSchemas } from "./request-schemas.js";
import { DEFAULT_STYLES, isParameterPlace } from "../../definition/style.js";
import { asItIs, cookiesIn, pairsIn, readPairs, readText } from "./read-styles.js";

/** OpenAPI says to ignore parameters with these names. */
const RESERVED_HEADERS = ["accept", "content-type", "authorization"];

/** The contract is what the spec itself says of the model's operations. */
export class Contract {
  readonly reader: SchemaReader;
  readonly #operations: OperationIndex;
  readonly #schemas: RequestSchemas;

  constructor(spec: LoadedSpec) {
    this.reader = new SchemaReader(spec);
    this.#operations = new OperationIndex(readOperations(this.reader));
    this.#schemas = new RequestSchemas(this.reader);
  }

  of(operation: Operation): SpecOperation | undefined {
    return this.#operations.named(sourceOf(operation));
  }

  /** The check throws a `Refusal` for a request that the spec does not allow. */
  check(route: MockRoute, call: RoutedRequest): void {
    const declared = this.of(route.operation);
    if (!declared) return;
    const problems = declared.parameters.flatMap((parameter) => {
      const given = this.#given(route.operation, parameter, call);
      return (given && this.#parameterProblem(parameter, given.value)) ?? [];
    });
    if (problems.length > 0) throw refusal(400, declared, problems.join("; "));
    this.#checkMediaType(declared, call);
    const problem = this.bodyProblem(route, call);
    if (problem !== undefined) throw refusal(422, declared, problem);
  }

  bodyProblem({ operation, understood }: MockRoute, call: RoutedRequest): string | undefined {
    const { body, bodyRequired } = this.of(operation) ?? {};
    if (call.body === undefined) return body && bodyRequired ? "it needs a body" : undefined;
    const { schema } = body ?? {};
    if (!schema) return undefined;
    // An empty field of a form and a null in a merge patch are no values: they remove one.
    const removals = isForm(call) ? ["", null] : isMergePatch(call) ? [null] : [];
    const problemOf = (json: Json): string | undefined =>
      this.#schemas.problem(schema, toLiteral(without(removals, json)), "body");
    const problem = problemOf(call.body);
    return problem !== undefined && understood ? problemOf(understood(call.body)) : problem;
  }

  /** The result says whether this text may fill the placeholder `name`. */
  takes(operation: Operation, name: string, text: string): boolean {
    const parameter = this.#inPath(operation, name);
    return !parameter || this.#parameterProblem(parameter, text) === undefined;
  }

  /** The result is the pattern of the texts that may fill the placeholder `name`. */
  patternOf(operation: Operation, name: string): string | undefined {
    const schema = this.#inPath(operation, name)?.schema;
    const pattern = schema && this.reader.flatten(schema).keywords.get("pattern");
    return typeof pattern === "string" ? pattern : undefined;
  }

  /** The result is the schema of what an operation's reply holds in its envelope. */
  replySchema(operation: Operation): SchemaRef | undefined {
    return this.below(this.of(operation)?.reply?.schema, operation.envelope ?? []);
  }

  /** A number stands for an array's elements. */
  below(schema: SchemaRef | undefined, [step, ...rest]: Path): SchemaRef | undefined {
    if (!schema || step === undefined) return schema;
    const flat = this.reader.flatten(schema);
    if (typeof step === "number") return this.below(flat.items, rest);
    return this.below(this.reader.allProperties(flat).get(step) ?? flat.values, rest);
  }

  /** The properties are those of all parts of the schema. */
  propertiesOf(schema: SchemaRef | undefined): ReadonlyMap<string, SchemaRef> {
    return schema ? this.reader.allProperties(this.reader.flatten(schema)) : new Map();
  }

  /** The result holds the values that a schema lists, or both booleans. */
  words(schema: SchemaRef | undefined): (string | number | boolean)[] {
    const flat = schema && this.reader.flatten(schema);
    const listed = flat?.enum ?? (flat?.type === "boolean" ? [true, false] : []);
    return listed.filter((word): word is string | number | boolean => typeof word !== "object");
  }

  #inPath(operation: Operation, name: string): SpecParameter | undefined {
    const declared = this.of(operation);
    const index = placeholdersIn(operation.path).indexOf(name);
    const specName = placeholdersIn(declared?.template.url ?? "")[index];
    return declared?.parameters.find((one) => one.in === "path" && one.name === specName);
  }

  /** The result is undefined for a parameter that is not checked. */
  #given(
    operation: Operation,
    { name, in: place, schema, style }: SpecParameter,
    call: RoutedRequest,
  ): { value: Json | undefined } | undefined {
    if (!isParameterPlace(place)) return undefined;
    const { reader } = this;
    const styled = { name, schema, style: style ?? DEFAULT_STYLES[place] };
    if (place === "query" || place === "cookie") {
      const pairs =
        place === "query" ? pairsIn(call.url.search.slice(1), "&") : cookiesIn(call, style);
      const others = this.of(operation)?.parameters.filter(
        (each) => each.in === place && each.name !== name,
      );
      const all = pairs.all.filter(([key]) => !others?.some((each) => each.name === key));
      return { value: readPairs(reader, styled, { ...pairs, all }) };
    }
    if (place === "header") {
      if (RESERVED_HEADERS.includes(name.toLowerCase())) return undefined;
      const text = call.headers[name.toLowerCase()]?.toString();
      return { value: text === undefined ? text : readText(reader, styled, text, asItIs) };
    }
    const inSpec = placeholdersIn(this.of(operation)?.template.url ?? "");
    const text = call.inPath[inSpec.indexOf(name)];
    if (text === undefined || inSpec.length !== call.inPath.length) return undefined;
    return { value: readText(reader, styled, text, decodeURIComponent) };
  }

  #parameterProblem(parameter: SpecParameter, given: Json | undefined): string | undefined {
    const { schema, required } = parameter;
    const name = `the ${parameter.in} parameter ${parameter.name}`;
    if (given === undefined) return required ? `${name} is missing` : undefined;
    const value = typed(this.reader, schema, given);
    return this.#schemas.problem(schema, toLiteral(value), name);
  }

  #checkMediaType(declared: SpecOperation, { headers, content }: RoutedRequest): void {
    const operation = lookUp(this.reader.spec.document, declared.pointer);
    if (!operation || content.length === 0) return;
    const request = this.reader.resolve(child(operation, "requestBody"));
    const offered = entries(request.field("content")).map(([type]) => bareMediaType(type));
    const sent = bareMediaType(headers["content-type"]);
    if (offered.length === 0 || offered.some((type) => type === sent || type.includes("*"))) return;
    throw refusal(415, declared, `the body must be ${offered.join(" or ")}`);
  }
}

export function isMergePatch({ headers }: RoutedRequest): boolean {
  return bareMediaType(headers["content-type"]).includes("merge-patch");
}

function refusal(status: number, { source }: SpecOperation, problem: string): Refusal {
  return new Refusal(status, `The spec of ${source} does not allow this request: ${problem}.`);
}

function without(removals: readonly Json[], json: Json): Json {
  if (removals.length === 0) return json;
  if (isList(json)) return json.map((one) => without(removals, one));
  if (!isObject(json)) return json;
  return mapRecord(json, (one) => (removals.includes(one) ? undefined : without(removals, one)));
}
