import { BEARER, type TokenPlacement } from "../../definition/access.js";
import { PLACEHOLDER } from "../../definition/address.js";
import type { Operation } from "../../definition/operation.js";
import type { ProviderDefinition } from "../../definition/provider.js";
import { own } from "../../definition/records.js";
import { POSSIBLE_KEY_SCHEME } from "../../definition/secret-words.js";
import type { LoadedSpec } from "../../generator/load/loaded-spec.js";
import { isObject } from "../../generator/load/pointer.js";
import type { ApiClient } from "../../runtime/api.js";
import type { Proposal } from "./findings.js";

const DENIED = [401, 403];
const MAX_READS = 12;
const MAX_MENTIONED = 4;

export interface AccessExperimentOptions {
  readonly spec: LoadedSpec;
  readonly provider: ProviderDefinition;
  /** These reads belong to the resources that will be tried. */
  readonly reads: readonly Operation[];
  readonly mark: string;
  readonly clientFor: (token: TokenPlacement | undefined) => ApiClient;
}

/** If reads are denied, this sends the token in each way that the spec hints at. It only reads. */
export async function probeAccess(
  options: AccessExperimentOptions,
  signal: AbortSignal,
): Promise<{ token: TokenPlacement | undefined; proposals: Proposal[] }> {
  const { spec, provider, reads, mark, clientFor } = options;
  const lists = Object.values(provider.dataSources ?? {}).flatMap((source) =>
    "list" in source && !source.list.path.includes("{") ? [source.list] : [],
  );
  const paths = [...reads.slice(0, MAX_READS / 2), ...lists]
    .filter(({ method }) => method === "GET")
    .map(({ path }) => path.replace(PLACEHOLDER, mark));
  const statusOf = async (path: string, token: TokenPlacement | undefined): Promise<number> => {
    const request = { method: "GET", path, query: {}, headers: {}, secrets: [], signal } as const;
    return (await clientFor(token).send(request)).status;
  };
  for (const path of [...new Set(paths)].slice(0, MAX_READS)) {
    const status = await statusOf(path, provider.token);
    if (!DENIED.includes(status)) continue;
    const answers: { token: TokenPlacement; status: number }[] = [];
    for (const token of placementsIn(spec, provider.token ?? BEARER)) {
      const other = await statusOf(path, token);
      if (!DENIED.includes(other) && other < 500) answers.push({ token, status: other });
      if (answers.some((one) => one.status !== 400)) break;
    }
    // A 400 may be about the header or about the invented key, so it counts only if it is alone.
    const found = answers.length === 1 ? answers[0] : answers.find((one) => one.status !== 400);
    if (found) {
      const { token } = found;
      const value = { [token.in]: token.name, prefix: token.prefix ?? "" };
      const evidence = `A read gave ${status} with the token sent as the spec says, and ${found.status} in this way.`;
      return { token, proposals: [{ key: "auth", value, evidence: [evidence] }] };
    }
    if (status === 401) break;
  }
  return { token: provider.token, proposals: [] };
}

/** Headers come first, since a query ends up in logs. */
function placementsIn({ document }: LoadedSpec, assumed: TokenPlacement): TokenPlacement[] {
  const schemes = own(document.components, "securitySchemes");
  const keys = Object.values(isObject(schemes) ? schemes : {}).filter(isObject);
  const prose = keys.map(({ description }) => (typeof description === "string" ? description : ""));
  const words = prose.flatMap((text) => [...text.matchAll(/["'`](\w+)(?= ?["'`]| [<{$])/g)]);
  const prefixes = [...words.map(([, word = ""]) => `${word} `), "Bearer ", "Token ", ""];
  const declared = keys.flatMap(({ type, in: place, name }): TokenPlacement[] => {
    const isKey = type === "apiKey" && POSSIBLE_KEY_SCHEME.test(String(name));
    const isPlace = place === "header" || place === "query" || place === "cookie";
    return isKey && isPlace ? [{ in: place, name: String(name) }] : [];
  });
  const mentioned = new Set(JSON.stringify(document).match(/\bX-[\w-]*(?:Token|Key)\b/gi));
  const all: TokenPlacement[] = [
    ...prefixes.map((prefix) => ({ ...BEARER, prefix })),
    ...declared.filter((one) => one.in === "header"),
    ...[...mentioned].slice(0, MAX_MENTIONED).map((name) => ({ in: "header", name }) as const),
    ...declared.filter((one) => one.in !== "header"),
  ];
  const print = (one: TokenPlacement): string =>
    [one.in, one.name.toLowerCase(), one.prefix ?? ""].join();
  const distinct = new Map(all.map((one) => [print(one), one]));
  distinct.delete(print(assumed));
  return [...distinct.values()];
}
