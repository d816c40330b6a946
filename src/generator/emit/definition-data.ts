import type { OperationModel } from "../../model/operation.js";
import { block, Commented } from "./code.js";

/** Fields of the model that explain it to `inspect`, and that the runtime does not take. */
const EXPLANATIONS = new Set(["guesses", "unusedOperations"]);

/**
 * The fields of a model as the runtime's definition takes them. They are copied whatever they are
 * called, so a field that the model and the runtime both gain needs no change here.
 */
export function definitionData(model: object): Record<string, unknown> {
  const fields = Object.entries(model).filter(([key]) => !EXPLANATIONS.has(key));
  return Object.fromEntries(fields.map(([key, value]) => [key, fieldData(value)]));
}

function fieldData(field: unknown): unknown {
  return isOperation(field) ? request(field) : withRequests(field);
}

/** Puts its request in the place of each operation, at any depth. */
function withRequests(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return value.map((item: unknown) => withRequests(isOperation(item) ? item.request : item));
  }
  const fields: [string, unknown][] = Object.entries(value);
  const data = Object.fromEntries(fields.map(([key, field]) => [key, fieldData(field)]));
  return fields.some(([, field]) => isOperation(field)) ? block(data) : data;
}

function request({ source, request }: OperationModel): unknown {
  const data = withRequests(request);
  const isAsWritten = source === `${request.method} ${request.path.replaceAll("{$", "{")}`;
  return isAsWritten ? data : new Commented(`In the spec: ${source}`, data);
}

function isOperation(value: unknown): value is OperationModel {
  const { source, request } = (value ?? {}) as Partial<OperationModel>;
  return (
    typeof source === "string" &&
    request?.method !== undefined &&
    source.startsWith(`${request.method} `)
  );
}
