import type { Access, TokenPlacement } from "../../definition/access.js";
import type { GlobalSetting } from "../../definition/provider.js";
import { ownSettings } from "../../runtime/schemas.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { unknownParameter } from "../diagnostics/resource-codes.js";
import { invalidExtension } from "../diagnostics/schema-codes.js";
import { nearestWord } from "../util/nearest-word.js";
import { credentialParameters } from "./access/credential-parameters.js";
import type { AccessOptions } from "./access/options.js";
import { Security } from "./access/security.js";
import { inferServer } from "./access/servers.js";
import { placeAt } from "./errors.js";
import { PROVIDER_ARGUMENTS } from "./interface/settings.js";
import { pathParameters } from "./operations/path-template.js";
import type { SpecOperation } from "./operations/spec-operation.js";
import { attributeName, elements, type SchemaReader, type SchemaRef } from "./schema/index.js";
import { usualGlobals } from "./usual-globals.js";

export interface InferredSettings {
  readonly access: Access;
  readonly globals: Globals;
}

/** `globalsRef` is the author's list of global parameters. */
export function inferSettings(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  { auth, idempotencyKey, requestsPerSecond }: AccessOptions,
  globalsRef: SchemaRef,
): InferredSettings {
  const security = new Security(reader, operations, auth);
  const oauth = security.oauth();
  const stated = elements(globalsRef).map(({ node }) => node);
  const known = [security.token(), ...security.keys().map(([, key]) => key)];
  const undeclared = (
    auth ? [] : credentialParameters(reader, operations, security.offersToken())
  ).filter(
    ({ name }) =>
      !stated.includes(name) &&
      !known.some((key) => key?.name.toLowerCase() === name.toLowerCase()),
  );
  const token = security.token() ?? (security.offersToken() ? undefined : undeclared[0]);
  const further = undeclared
    .filter((key) => key !== token)
    .map((key) => [key.name.replace(/^x-/i, ""), key] as const);
  const taken = new Set([...Object.keys(ownSettings({ oauth })), ...PROVIDER_ARGUMENTS]);
  const globals = inferGlobals(reader, operations, globalsRef, taken, [...known, ...undeclared]);
  for (const name of globals.settings.keys()) taken.add(name);
  const claim = (wanted: string, prefix: string): string => {
    let name = attributeName(wanted);
    while (taken.has(name)) name = `${prefix}_${name}`;
    taken.add(name);
    return name;
  };
  const keys = [...security.keys(), ...further].map(
    ([scheme, key]) => [claim(scheme, "auth"), key] as const,
  );
  const access: Access = {
    ...inferServer(reader.spec.document, (variable) => claim(variable, "server")),
    ...(token && { token }),
    ...(keys.length > 0 && { keys: Object.fromEntries(keys) }),
    ...(security.isDigestOnly() && { digest: true }),
    ...(oauth && { oauth }),
    ...(idempotencyKey !== undefined && { idempotencyKey }),
    ...(requestsPerSecond !== undefined && { requestsPerSecond }),
  };
  return { access, globals };
}

export function suppliedBy({ token, keys = {}, idempotencyKey }: Access): string[] {
  const names = [token?.name, idempotencyKey, ...Object.values(keys).map(({ name }) => name)];
  return names.flatMap((name) => name?.toLowerCase() ?? []);
}

export interface Globals {
  readonly names: ReadonlyMap<string, string>;
  readonly settings: ReadonlyMap<string, GlobalSetting>;
  readonly diagnostics: readonly Diagnostic[];
}

function inferGlobals(
  reader: SchemaReader,
  operations: readonly SpecOperation[],
  ref: SchemaRef,
  taken: ReadonlySet<string>,
  credentials: readonly (TokenPlacement | undefined)[],
): Globals {
  const names = new Map<string, string>();
  const settings = new Map<string, GlobalSetting>();
  const diagnostics: Diagnostic[] = [];
  const declared = operations.flatMap(({ parameters }) => parameters);
  const inPaths = operations.flatMap(({ template }) => pathParameters(template));
  const known = new Set([...declared, ...inPaths].map(({ name }) => name));
  const usual =
    ref.node === undefined ? usualGlobals(reader, operations, credentials.some(Boolean)) : [];
  const add = (name: string): void => {
    const parameter = declared.find((each) => each.name === name);
    const schema = parameter && reader.flatten(parameter.schema);
    const values = schema?.enum?.map(String) ?? [];
    const value = schema?.keywords.get("default") ?? (values.length === 1 ? values[0] : undefined);
    const isPlain =
      typeof value === "string" || typeof value === "number" || typeof value === "boolean";
    names.set(name, attributeName(name));
    settings.set(attributeName(name), {
      ...(parameter?.description !== undefined && { description: parameter.description }),
      ...(isPlain && { default: String(value) }),
      ...(values.length > 1 && { values }),
    });
  };
  for (const name of usual) {
    const isCredential = credentials.some((key) => key?.name.toLowerCase() === name.toLowerCase());
    if (!isCredential && !taken.has(attributeName(name))) add(name);
  }
  for (const { node, pointer } of elements(ref)) {
    const name = String(node);
    const attribute = attributeName(name);
    const place = placeAt(reader, pointer);
    if (!known.has(name)) {
      diagnostics.push(unknownParameter({ name, nearest: nearestWord(name, known) }, place));
    } else if (taken.has(attribute)) {
      const problem = `the provider block already has "${attribute}"`;
      diagnostics.push(invalidExtension({ key: "globals", problem }, place));
    } else add(name);
  }
  return { names, settings, diagnostics };
}
