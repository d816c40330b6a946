import { type Access, type TokenPlacement, BEARER } from "../../../definition/access.js";
import { KEY_SCHEME } from "../../../definition/secret-words.js";
import { type SpecOperation, trimmedText } from "../operations/spec-operation.js";
import { child, elements, entries, rootRef, type SchemaReader } from "../schema/index.js";
import { describedPrefix } from "./described-prefix.js";
import type { AuthOptions, PlacementOptions } from "./options.js";
import { namesRealHost, relativeToServers } from "./servers.js";

/** With more, no one client is likely to have them all, and the server's default serves better. */
const MAX_SCOPES = 10;

/** A requirement holds schemes that are needed together, each with its scopes. */
type Requirement = ReadonlyMap<string, readonly string[]>;

interface TokenOffer {
  readonly key: string;
  readonly token: TokenPlacement;
  /** The offer with the lowest rank becomes `token`. */
  readonly rank: number;
}

export class Security {
  private readonly schemes: readonly (readonly [key: string, Readonly<Record<string, unknown>>])[];
  /** The root's alternatives come first, then those of each operation. */
  private readonly choices: readonly (readonly Requirement[])[];
  private readonly offers: readonly TokenOffer[];
  private readonly takesAuthorization: boolean;

  constructor(
    private readonly reader: SchemaReader,
    operations: readonly SpecOperation[],
    private readonly auth: AuthOptions = {},
  ) {
    this.takesAuthorization = operations.some(({ parameters }) =>
      parameters.some(({ name }) => /^authorization$/i.test(name)),
    );
    const root = rootRef(reader.spec.document);
    this.schemes = entries(child(root, "components", "securitySchemes")).map(
      ([key, ref]) => [key, reader.resolve(ref).node] as const,
    );
    this.choices = [child(root, "security").node, ...operations.map((each) => each.security)].map(
      (node) => elements(rootRef(node)).map((ref) => requirementOf(ref.node)),
    );
    const isRequired = (key: string): boolean =>
      this.choices[0]?.some((requirement) => requirement.has(key)) ?? false;
    this.offers = this.schemes
      .flatMap(([key, scheme]) => {
        const [token, order] = offerOf(scheme) ?? [];
        return token ? [{ key, token, rank: 2 * (order ?? 0) + Number(!isRequired(key)) }] : [];
      })
      .sort((a, b) => a.rank - b.rank);
  }

  /** The result is undefined for a bearer token, which is the runtime's default. */
  token(): TokenPlacement | undefined {
    const token = placed(this.auth, this.offers[0]?.token ?? BEARER);
    return isSamePlace(token, BEARER) && token.prefix === BEARER.prefix ? undefined : token;
  }

  /** A header that takes a bearer token counts as well as a scheme. */
  offersToken(): boolean {
    return this.offers.length > 0 || this.takesAuthorization;
  }

  /** A key has its own setting if it goes together with another, or if `token` cannot replace it. */
  keys(): [scheme: string, TokenPlacement][] {
    if (this.auth.keys) {
      return Object.entries(this.auth.keys).map(([name, key]) => [name, placed(key, BEARER)]);
    }
    const token = this.token() ?? BEARER;
    const isToken = ({ token: other }: TokenOffer): boolean => isSamePlace(token, other);
    const tokenKeys = this.offers.filter(isToken).map(({ key }) => key);
    const needed = new Set(
      this.choices.flatMap((choice) => {
        const takesToken = choice.some((each) => tokenKeys.some((key) => each.has(key)));
        return choice.flatMap((each) => (each.size > 1 || !takesToken ? [...each.keys()] : []));
      }),
    );
    // A stated place corrects the scheme that would have been the token's.
    const isCorrected = (offer: TokenOffer): boolean =>
      tokenKeys.length === 0 && offer === this.offers[0];
    return this.offers
      .filter((offer) => needed.has(offer.key) && !isToken(offer) && !isCorrected(offer))
      .filter(({ token: one }, i, all) => all.findIndex((o) => isSamePlace(o.token, one)) === i)
      .map(({ key, token: place }) => [key, place]);
  }

  /** Where basic is offered too, a digest challenge is still answered. */
  isDigestOnly(): boolean {
    const words = this.schemes.map(([, { scheme }]) => trimmedText(scheme)?.toLowerCase());
    return this.auth.digest ?? (words.includes("digest") && !words.includes("basic"));
  }

  oauth(): Access["oauth"] {
    const [key, flow] =
      this.schemes
        .map(
          ([name, scheme]) => [name, child(rootRef(scheme), "flows", "clientCredentials")] as const,
        )
        .find(([, { node }]) => node) ?? [];
    if (!flow && !this.auth.oauth) return undefined;
    const written = flow && trimmedText(child(flow, "tokenUrl").node);
    const url = written && relativeToServers(this.reader.spec.document, written);
    const isUsable = url !== undefined && (namesRealHost(url) || !/^https?:|\{/i.test(url));
    const required = new Set(this.choices.flat().flatMap((each) => each.get(key ?? "") ?? []));
    const {
      tokenUrl = isUsable ? url : undefined,
      scopes = required.size <= MAX_SCOPES ? [...required].sort() : [],
      parameters,
    } = this.auth.oauth ?? {};
    return {
      ...(tokenUrl !== undefined && { tokenUrl }),
      ...(scopes.length > 0 && { scopes }),
      ...(parameters && { parameters }),
    };
  }
}

function requirementOf(node: unknown): Requirement {
  return new Map(
    entries(rootRef(node)).map(([key, scopes]) => [
      key,
      elements(scopes).flatMap((scope) => trimmedText(scope.node) ?? []),
    ]),
  );
}

function isSamePlace(one: TokenPlacement, other: TokenPlacement): boolean {
  return one.in === other.in && one.name.toLowerCase() === other.name.toLowerCase();
}

function placed(stated: PlacementOptions, offered: TokenPlacement): TokenPlacement {
  const place = (["header", "query", "cookie"] as const).find((each) => stated[each] !== undefined);
  const base: TokenPlacement = place ? { in: place, name: stated[place] ?? "" } : offered;
  const prefix = stated.prefix ?? base.prefix;
  return { in: base.in, name: base.name, ...(prefix !== undefined && prefix !== "" && { prefix }) };
}

/** The number says how well the scheme's place suits `token`: the lower the better. */
function offerOf(node: Readonly<Record<string, unknown>>): [TokenPlacement, number] | undefined {
  const { type, scheme, in: place, name } = node;
  const word = trimmedText(scheme)?.toLowerCase();
  if (type === "http" && word === "bearer") return [BEARER, 0];
  if (type === "oauth2" || type === "openIdConnect") return [BEARER, 2];
  if (type === "http" && typeof scheme === "string" && word !== "basic" && word !== "digest") {
    return [{ ...BEARER, prefix: `${scheme} ` }, 1];
  }
  if (type !== "apiKey" || typeof name !== "string") return undefined;
  const isKey = KEY_SCHEME.test(name);
  const prefix =
    /^authorization$/i.test(name) && describedPrefix(trimmedText(node.description) ?? "");
  if (place === "header") return [{ in: place, name, ...(prefix && { prefix }) }, isKey ? 1 : 3];
  if (place !== "query" && place !== "cookie") return undefined;
  return [{ in: place, name }, place === "query" ? 4 : 5];
}
