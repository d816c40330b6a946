import { PLACEHOLDER, placeholdersIn } from "../../definition/address.js";
import type { Operation, ParameterSource } from "../../definition/operation.js";
import { jsonAt } from "../../runtime/api.js";
import { isScalar, type Json } from "../../runtime/values/index.js";
import type { Contract } from "./contract.js";
import {
  type RoutedRequest,
  type MockReply,
  type MockRequest,
  type Parameters,
  Refusal,
  type MockRoute,
} from "./exchange.js";
import { type ParsedBody, parseBody, typedForm } from "./read-body.js";
import { own } from "../../definition/records.js";
import { withoutPathPrefix } from "../../definition/style.js";
import { cookiesIn } from "./read-styles.js";

interface CompiledRoute {
  readonly route: MockRoute;
  readonly pattern: RegExp;
  /** Paths that match one URL sort by this: a literal segment beats a parameter, from the left. */
  readonly precision: string;
}

/** The router gives each request to its route, once the spec has allowed it. */
export class Router {
  readonly #entries: readonly CompiledRoute[];

  constructor(
    private readonly contract: Contract,
    routes: readonly MockRoute[],
    /** The provider may put this before every path. */
    base = "",
  ) {
    this.#entries = routes.map((route) => {
      const { path } = route.operation;
      return { route, pattern: patternOf(path, base), precision: precisionOf(path) };
    });
  }

  async answer(request: MockRequest): Promise<MockReply> {
    const entries = this.#matching(request);
    const body = await parseBody(request);
    const offers = entries.map((entry) => {
      const call = this.#callOf(entry, request, body);
      const { route } = entry;
      return { route, call, fit: entries.length > 1 ? fitOf(route, call) : 0 };
    });
    const best = Math.max(...offers.map(({ fit }) => fit));
    const tied = offers.filter(({ fit }) => fit === best);
    const isValid = ({ route, call }: (typeof tied)[number]): boolean =>
      this.contract.bodyProblem(route, call) === undefined;
    const chosen = (tied.length > 1 ? tied.find(isValid) : undefined) ?? tied[0];
    if (!chosen) {
      // A provider would take a 404 to mean that an object is gone.
      const asked = `${request.method} ${request.url.pathname}`;
      throw new Refusal(501, `The mock serves what the provider uses, and ${asked} is not that.`);
    }
    this.contract.check(chosen.route, chosen.call);
    return chosen.route.serve(chosen.call);
  }

  #matching({ method, url }: MockRequest): CompiledRoute[] {
    const entries = this.#entries.filter(
      ({ route, pattern }) => route.operation.method === method && pattern.test(url.pathname),
    );
    const best = entries.map(({ precision }) => precision).sort();
    return entries.filter(({ precision }) => precision === best.at(-1));
  }

  #callOf(
    { route, pattern }: CompiledRoute,
    request: MockRequest,
    parsed: ParsedBody,
  ): RoutedRequest {
    const declared = this.contract.of(route.operation);
    const body =
      declared && parsed.pairs ? typedForm(this.contract.reader, declared, parsed) : parsed.json;
    const texts = pattern.exec(request.url.pathname)?.slice(1) ?? [];
    const { operation } = route;
    const inPath = placeholdersIn(operation.path).map(
      (name, at) =>
        [
          name,
          decodeSegment(withoutPathPrefix(own(operation.styles?.path, name), texts[at] ?? "")),
        ] as const,
    );
    const parameters = {
      ...otherParameters(operation, request, body),
      ...Object.fromEntries(inPath),
    };
    return { ...request, parameters, inPath: texts, body };
  }
}

function patternOf(path: string, base: string): RegExp {
  const parts = path.split(PLACEHOLDER).map((part, index) => {
    if (index % 2) return "([^/]+)";
    return new URL(`http://host/x${part}x`).pathname.slice(2, -1).replace(/[^\w/]/g, "\\$&");
  });
  return new RegExp(`^(?:${base.replace(/[^\w/]/g, "\\$&")})?${parts.join("")}$`);
}

function precisionOf(path: string): string {
  const rank = (segment: string): number =>
    !segment.includes("{") ? 2 : segment.replace(PLACEHOLDER, "") === "" ? 0 : 1;
  return path.split("/").map(rank).join("");
}

function decodeSegment(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new Refusal(400, "The path has a % that starts no character.");
  }
}

/** Calls that share a URL, as reads by POST often do, differ in a constant that each must have. */
function fitOf(route: MockRoute, call: RoutedRequest): number {
  const { query = {}, headers = {}, fields = {} } = route.operation;
  // A text with a placeholder is no constant.
  const isFixed = (text: unknown): boolean => typeof text === "string" && !text.includes("{$");
  const lacks = (source: ParameterSource, given: unknown): boolean =>
    typeof source !== "string" && isFixed(source.value) && given !== source.value;
  const isMissed =
    Object.entries(query).some(([name, one]) => lacks(one, call.url.searchParams.get(name))) ||
    Object.entries(headers).some(([name, one]) => lacks(one, call.headers[name.toLowerCase()])) ||
    Object.entries(fields).some(([dotted, constant]) => {
      const given = jsonAt(call.body, dotted.split("."));
      return isFixed(constant) && !(isScalar(given) && String(given) === constant);
    });
  return isMissed ? -Infinity : (route.fit?.(call) ?? 0);
}

function otherParameters(
  { query = {}, headers = {}, cookies = {}, fieldsFrom = {}, styles }: Operation,
  request: MockRequest,
  body: Json | undefined,
): Parameters {
  const cookie = (key: string): string | undefined => {
    const { all, decode } = cookiesIn(request, own(styles?.cookie, key));
    return all.flatMap(([name, raw]) => (name === key ? decode(raw) : []))[0];
  };
  const given = [
    ...Object.entries(cookies).map(([key, name]) => [name, cookie(key)]),
    ...Object.entries(query).map(([key, name]) => [name, request.url.searchParams.get(key)]),
    ...Object.entries(headers).map(([key, name]) => [name, request.headers[key.toLowerCase()]]),
    ...Object.entries(fieldsFrom).map(([key, name]) => [name, jsonAt(body, key.split("."))]),
  ];
  return Object.fromEntries(
    given.flatMap(([name, value]) =>
      typeof name === "string" && isScalar(value) ? [[name, String(value)]] : [],
    ),
  );
}
