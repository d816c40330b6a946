import type { Connection, OAuthClient, BasicCredentials } from "../http/connection.js";
import { type Access, BEARER } from "../../definition/access.js";
import { SECRET_HEADER } from "../../definition/secret-words.js";
import type { SettingValues } from "./setting-values.js";

type Credentials = Pick<Connection, "headers" | "query" | "user" | "oauth" | "secrets">;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE = /^[\t -~\x80-\xff]*$/;
export const UNFIT = "holds a line break or another character that a header cannot carry";

export function credentialsFor(access: Access, values: SettingValues, endpoint: URL): Credentials {
  const headers = new Map<string, string>();
  const query = new Map<string, string>();
  const secrets: string[] = [];
  const setHeader = (name: string, value: string): void => {
    const earlier = name === "cookie" ? headers.get(name) : undefined;
    headers.set(name, earlier === undefined ? value : `${earlier}; ${value}`);
  };

  const user = userOf(values, endpoint);
  const basic = user && Buffer.from(`${user.name}:${user.password}`).toString("base64");
  if (user && basic) secrets.push(user.password, basic);
  if (basic && !access.digest) setHeader("authorization", `Basic ${basic}`);

  const placements = Object.entries({ token: access.token ?? BEARER, ...access.keys });
  for (const [setting, { in: place, name, prefix = "" }] of placements) {
    const key = values.trimmed(setting);
    if (key === undefined) continue;
    if (!HEADER_VALUE.test(key) && place !== "query") throw values.invalid(setting, UNFIT);
    secrets.push(key);
    const text = key.startsWith(prefix) && prefix.includes(" ") ? key : prefix + key;
    if (place === "query") query.set(name, text);
    else if (place === "cookie") setHeader("cookie", `${name}=${text}`);
    else setHeader(name.toLowerCase(), text);
  }

  for (const [name, written] of values.map("headers")) {
    const value = written.trim();
    if (!HEADER_NAME.test(name))
      throw values.invalid("headers", "has a key that is no header name");
    if (!HEADER_VALUE.test(value)) throw values.invalid("headers", `at "${name}" ${UNFIT}`);
    setHeader(name.toLowerCase(), value);
    // Hiding a short value such as a version number would garble every message.
    if (value.length >= 8 || SECRET_HEADER.test(name)) {
      secrets.push(value, ...value.split(/[\s;=]+/).filter((word) => word.length >= 8));
    }
  }

  // A token in the block wins over a client that the environment happens to name.
  const prefersToken = values.isWritten("token") && !values.isWritten("client_id");
  const oauth = prefersToken ? undefined : oauthClient(access, values, endpoint);
  return {
    headers: Object.fromEntries(headers),
    query: Object.fromEntries(query),
    user,
    oauth,
    secrets: oauth ? [...secrets, oauth.secret] : secrets,
  };
}

/** The user comes from the settings, or else from the endpoint's `user:password@`. */
function userOf(values: SettingValues, endpoint: URL): BasicCredentials | undefined {
  const inUrl = (text: string): string =>
    new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";
  const name = values.text("username") ?? inUrl(endpoint.username);
  const password = values.text("password") ?? inUrl(endpoint.password);
  return name === "" && password === "" ? undefined : { name, password };
}

function oauthClient(
  { oauth }: Access,
  values: SettingValues,
  endpoint: URL,
): OAuthClient | undefined {
  if (!oauth || (values.text("client_id") ?? values.text("client_secret")) === undefined) {
    return undefined;
  }
  const scope = values.trimmed("scopes") ?? oauth.scopes?.join(" ");
  const base = `${endpoint.origin}${endpoint.pathname.replace(/\/?$/, "/")}`;
  return {
    id: values.required("client_id").trim(),
    secret: values.required("client_secret").trim(),
    tokenUrl: values.httpUrl("token_url", values.required("token_url", oauth.tokenUrl), base),
    parameters: { ...oauth.parameters, ...(scope !== undefined && { scope }) },
  };
}
