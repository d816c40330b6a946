import type { Literal } from "../../definition/json.js";
import type { Operation } from "../../definition/operation.js";
import { jsonAt } from "../../runtime/api.js";
import { isScalar } from "../../runtime/values/index.js";
import type { Parameters, RoutedRequest } from "./exchange.js";

const PLACEHOLDER = /\{(\$\w+|provider\.\w+)\}/;

type SentText = readonly [template: string, sent: unknown];

/** Each text among an operation's constants, beside what the request holds in its place. */
function textsIn(
  { query = {}, headers = {}, fields = {} }: Operation,
  call: RoutedRequest,
): SentText[] {
  const constants = (sources: object, sent: (name: string) => unknown): SentText[] =>
    Object.entries(sources).flatMap(([name, source]: [string, { value?: string }]) =>
      source.value === undefined ? [] : [[source.value, sent(name)] as const],
    );
  const inBody = (value: Literal, path: readonly string[]): SentText[] => {
    if (typeof value === "object" && value !== null)
      return Object.entries(value).flatMap(([key, one]: [string, Literal]) =>
        inBody(one, [...path, ...key.split(".")]),
      );
    const steps = path.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    return typeof value === "string" ? [[value, jsonAt(call.body, steps)]] : [];
  };
  return [
    ...constants(query, (name) => call.url.searchParams.get(name)),
    ...constants(headers, (name) => call.headers[name.toLowerCase()]),
    ...inBody(fields, []),
  ];
}

function valuesIn([template, sent]: SentText): [string, string][] | undefined {
  const parts = template.split(PLACEHOLDER);
  const pattern = parts.map((part, at) => (at % 2 ? "(.*)" : part.replace(/[^\w]/g, "\\$&")));
  const found = isScalar(sent) ? new RegExp(`^${pattern.join("")}$`, "s").exec(String(sent)) : null;
  return found?.slice(1).map((text, at) => [parts[2 * at + 1] ?? "", text]);
}

/** A request's parameters, with what it holds for the placeholders in its operation's constants. */
export function placeholderValues(operation: Operation, call: RoutedRequest): Parameters {
  const values = textsIn(operation, call).flatMap((text) => valuesIn(text) ?? []);
  return { ...Object.fromEntries(values), ...call.parameters };
}

/** Environments may share an operation, and differ only in its constants. */
export function hasConstants(operation: Operation, call: RoutedRequest): boolean {
  return textsIn(operation, call).every((text) => valuesIn(text) !== undefined);
}
