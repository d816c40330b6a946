import type { StringType } from "../../definition/attribute.js";
import type { Rule } from "../../definition/rule.js";
import type { SamplePosition } from "./position.js";

interface Parts {
  /** The number counts from 1. */
  readonly n: number;
  /** The word differs with `n`, and holds the run's suffix. */
  readonly word: string;
  readonly domain: string;
}

type TextMaker = (parts: Parts) => string;

const instant = (n: number): string => new Date(Date.UTC(2035, 0, n, 12, n - 1)).toISOString();
const base64: TextMaker = ({ word }) => Buffer.from(word).toString("base64");
const timestamp: TextMaker = ({ n }) => instant(n).replace(".000", "");
const host: TextMaker = ({ word, domain }) => `${word.replace(/^example$/, "www")}.${domain}`;
const url: TextMaker = ({ word, domain }) => `https://${domain}/${word}`;
const email: TextMaker = ({ word, domain }) => `${word.replace(/^example/, "user")}@${domain}`;
const ipv4: TextMaker = ({ n }) => `192.0.2.${n % 256}`;
const cidr: TextMaker = ({ n }) => `192.0.2.${((n - 1) * 8) % 256}/29`;
const color: TextMaker = ({ n }) => `#${(0x336698 + n).toString(16)}`;
const digits: TextMaker = ({ n }) => String(n);
const password: TextMaker = ({ word }) => `Pa55-${word}-w0rd`;
const uuid: TextMaker = ({ n, word }) => {
  const tail = Buffer.from(word).toString("hex").slice(-12);
  return `${n.toString(16).padStart(8, "0")}-0000-4000-8000-${tail}`;
};

/** By `format`, or by the name of a rule. Addresses are those reserved for documentation. */
const BY_FORMAT = new Map<string, TextMaker>(
  Object.entries({
    "date-time": timestamp,
    timestamp,
    date: ({ n }) => instant(n).slice(0, 10),
    time: ({ n }) => `${instant(n).slice(11, 19)}Z`,
    duration: ({ n }) => `PT${n}H`,
    "go-duration": ({ n }) => `${n}h`,
    "google-duration": ({ n }) => `${n * 60}s`,
    email,
    "idn-email": email,
    hostname: host,
    fqdn: (parts) => `${host(parts)}.`,
    "idn-hostname": host,
    "dns-name": host,
    uri: url,
    url,
    iri: url,
    "uri-reference": url,
    ip: ipv4,
    ipv4,
    ipv6: ({ n }) => `2001:db8::${n.toString(16)}`,
    cidr,
    uuid,
    guid: uuid,
    byte: base64,
    base64,
    password,
    "hex-color": color,
    int32: digits,
    int64: digits,
    uint64: digits,
    number: digits,
    version: ({ n }) => `${n}.0.0`,
    json: ({ word }) => JSON.stringify({ key: word }),
    yaml: ({ word }) => `key: ${word}\n`,
  } satisfies Record<string, TextMaker>),
);

const BY_NAME: readonly (readonly [RegExp, TextMaker])[] = [
  [/(^|_)e?mails?(_address(es)?)?$/, email],
  [/(^|_)(ur[li]s?|website|homepage)$/, url],
  [/(^|_)(host|host_?name|domain|domain_name|fqdn)s?$/, host],
  [/(^|_)cidrs?(_blocks?)?$/, cidr],
  [/(^|_)(ip|ipv4)(s|_address(es)?)?$/, ipv4],
  [/(^|_)colou?r$/, color],
  [/(^|_)(password|passphrase)(_wo)?$/, password],
  [/(^|_)uuid$/, uuid],
  [/(^|_)time_?zone$/, ({ n }) => (n === 1 ? "UTC" : `Etc/GMT+${n - 1}`)],
];

function ruleNames(rules: readonly Rule[] = []): string[] {
  return rules.flatMap((rule) => (rule.kind === "plain" ? [rule.name] : []));
}

/** A text's format, rules or name may ask for one sort of text. */
export function textFormOf(type: StringType, { path }: SamplePosition): TextMaker | undefined {
  const described = type.hints?.described?.format;
  const stated = [type.hints?.format ?? described ?? "", ...ruleNames(type.normalize)];
  // The format means ISO 8601. Servers that need the rule mostly take Go's notation.
  if (stated.lastIndexOf("duration") > 0 && !stated[0]?.endsWith("duration"))
    return ({ n }) => `${n}h`;
  const form = stated.map((name) => BY_FORMAT.get(name)).find(Boolean);
  return form ?? BY_NAME.find(([name]) => name.test(path.at(-1) ?? ""))?.[1];
}
