import type { PlainRule } from "../../definition/rule.js";
import { rules, type TextRule } from "../../runtime/values/index.js";

/** A respelling writes a text another way. */
export type Respelling = (text: string) => string;

/** A notation is one sort of text, such as addresses, with the ways to write it. */
export interface Notation {
  readonly rule: TextRule<PlainRule>;
  readonly looks: RegExp;
  readonly forms: readonly Respelling[];
  /** A field of unknown content gets these texts, whose spelling a server is unlikely to keep. */
  readonly seeds: readonly string[];
  /** A standard says that its spellings mean the same, also where a server keeps two apart. */
  readonly isStandard?: true;
}

const upper: Respelling = (text) => text.toUpperCase();
const lower: Respelling = (text) => text.toLowerCase();

/** These forms are tried on every text. */
export const COMMON_FORMS: readonly Respelling[] = [
  upper,
  lower,
  (text) => ` ${text} `,
  (text) => text.replace(/(?<=\S) +(?=\S)/, "  "),
];

/** These forms are tried on prose, to which they add something to respell. */
export const PROSE_FORMS: readonly Respelling[] = [
  (text) => `${text}  a`,
  (text) => `${text}\u00e9`,
];

/** By rule, these are tried once a server has respelt a text, to see whether it goes as far. */
export const FURTHER_FORMS: Readonly<Record<string, readonly Respelling[]>> = {
  lowercase: [(text) => text.replace(/[a-z]/, upper)],
  trim: [(text) => `${text}\n`],
  whitespace: [(text) => text.replace(/(?<=\S) (?=\S)/, "\n")],
};

function expandedIp(text: string): string {
  const [address = "", ...prefix] = rules.ip.canonical(text).split("/");
  if (!address.includes(":")) return text;
  const [head = [], tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array<string>(Math.max(8 - head.length - tail.length, 0)).fill("0");
  const groups = [...head, ...zeros, ...tail].map((group) => group.padStart(4, "0"));
  return [groups.join(":").toUpperCase(), ...prefix].join("/");
}

function inAnotherZone(text: string): string {
  const instant = Date.parse(rules.timestamp.canonical(text));
  if (Number.isNaN(instant)) return text;
  return new Date(instant + 7_200_000).toISOString().replace(/(\.000)?Z$/, "+02:00");
}

function inSeconds(text: string): string {
  const seconds = rules.duration.canonical(text);
  return text.startsWith("P") ? `PT${seconds}S` : `${seconds}s`;
}

const PEM_SEED = "-----BEGIN DATA-----\nZXhh\nbXBsZQ==\n-----END DATA-----";

/** The narrowest comes first. Hosts and addresses are those reserved for tests and documentation. */
export const NOTATIONS: readonly Notation[] = [
  {
    rule: rules.timestamp,
    looks: /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/,
    forms: [inAnotherZone, (text) => text.replace(/(T\d\d:\d\d:\d\d)(?=[Z+-])/, "$1.000")],
    seeds: ["2035-01-02T14:00:00+02:00"],
    isStandard: true,
  },
  {
    rule: rules.ip,
    looks: /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:]*)(\/\d+)?$/i,
    forms: [
      expandedIp,
      rules.ip.canonical,
      (text) => (text.includes("/") ? text : `${text}/${text.includes(":") ? 128 : 32}`),
    ],
    seeds: ["2001:0DB8:0000:0000:0000:0000:0000:000A"],
    isStandard: true,
  },
  {
    rule: rules.url,
    looks: /^[a-z][a-z\d+.-]*:\/\/\S+$/i,
    forms: [
      (text) => text.replace(/^[^/]*\/\/[^/?#@]*(?=[/?#]|$)/, upper),
      (text) => text.replace(/^(https:\/\/[^/?#:]*)(?=[/?#]|$)/, "$1:443"),
      (text) => text.replace(/^([^/]*\/\/[^/?#]*)\//, "$1/./"),
    ],
    seeds: ["HTTPS://WWW.EXAMPLE.TEST:443"],
    isStandard: true,
  },
  {
    rule: rules.pem,
    looks: /^-----BEGIN /,
    forms: [rules.pem.canonical, (text) => text.replace(/\r?\n/g, "\r\n")],
    seeds: [PEM_SEED],
    isStandard: true,
  },
  {
    rule: rules.version,
    looks: /^v?\d+(\.\d+){0,2}$/,
    forms: [rules.version.canonical, (text) => `${text}.0`],
    seeds: ["6", "6.1.0"],
    isStandard: true,
  },
  {
    rule: rules.number,
    looks: /^-?\d+(\.\d+)?$/,
    forms: [rules.number.canonical, (text) => (text.includes(".") ? `${text}0` : `0${text}`)],
    seeds: ["1.50"],
  },
  {
    rule: rules.duration,
    looks: /^(P[\d.TWDHMS]+|([\d.]+(ms|[smhdw]))+)$/,
    forms: [inSeconds, (text) => text.replace(/^(\d+)h$/, "$1h0m")],
    seeds: ["6h"],
    isStandard: true,
  },
  {
    rule: rules.quantity,
    looks: /^[\d.]+([KMGTPE]i|[kMGT])$/,
    forms: [rules.quantity.canonical],
    seeds: ["2048Mi"],
    isStandard: true,
  },
  {
    rule: rules.json,
    looks: /^\s*(\{\s*["}]|\[)/,
    forms: [rules.json.canonical, (text) => text.replace(/[[{]/, "$&   ")],
    seeds: ['{ "b": 1,   "a": 2 }'],
    isStandard: true,
  },
  {
    rule: rules.hexColor,
    looks: /^(#([\da-f]{3}|[\da-f]{6})|[\da-f]{6})$/i,
    forms: [
      (text) => (text.startsWith("#") ? text.slice(1) : `#${text}`),
      (text) => text.replace(/^(#?)(.)\2(.)\3(.)\4$/, "$1$2$3$4"),
    ],
    seeds: ["#FF00AA"],
  },
  {
    rule: rules.dnsName,
    looks: /^([\w*-]+\.)+[a-z][a-z\d-]*\.?$/i,
    forms: [(text) => (text.endsWith(".") ? text.slice(0, -1) : `${text}.`)],
    seeds: ["WWW.Example.TEST."],
  },
  {
    rule: rules.base64,
    looks: /^[\w+/\r\n-]+==?$/,
    forms: [(text) => text.replace(/=+$/, ""), (text) => `${text.slice(0, 4)}\n${text.slice(4)}`],
    seeds: ["ZXhh\nbXBsZQ=="],
  },
  {
    rule: rules.yaml,
    looks: /^(#.*\n)*[\w-]+:\s/,
    forms: [(text) => `# A comment\n${text}`, (text) => text.replace(": ", ":   ")],
    seeds: ["b:   1\na: [ 2 ]\n"],
  },
];

export function notationsOf(text: string): Notation[] {
  return NOTATIONS.filter(({ looks }) => looks.test(text));
}

/** The result has all the other ways to write a text. A caller keeps those that its rules equate. */
export function spellingsOf(text: string): string[] {
  const ofNotation = notationsOf(text).flatMap(({ forms }) => forms);
  const all = [...ofNotation, ...COMMON_FORMS, ...Object.values(FURTHER_FORMS).flat()].map((form) =>
    form(text),
  );
  return [...new Set(all)].filter((other) => other !== text);
}

function isIn(rule: TextRule, text: string): boolean {
  return notationsOf(text).some((notation) => notation.rule === rule);
}

function isAddressText(text: string): boolean {
  return isIn(rules.ip, text);
}

/**
 * A text is self-contained if another of its sort can be made up without naming somebody else's
 * object.
 */
export function isSelfContained(text: string): boolean {
  const mayBeId = /^\w+$/.test(text) && !isIn(rules.duration, text);
  return !mayBeId && (notationsOf(text).length > 0 || /^"[^"]*"$/.test(text));
}

/** The result is close to the text and means something else. It names no new domain or host. */
export function neighbourOf(text: string): string {
  if (isAddressText(text)) {
    const start = text.includes(":") ? "2001:db8::" : "192.0.2.";
    const prefix = /\/\d+$/.exec(text)?.[0] ?? "";
    return `${start}${text.startsWith(`${start}64`) ? 128 : 64}${prefix}`;
  }
  if (isIn(rules.url, text)) return text.replace(/^[^/]*\/\/[^?#]*?(?=\/?([?#]|$))/, "$&/x");
  if (isIn(rules.dnsName, text)) return text.replace(/^(\*\.)?/, "$&x.");
  if (isIn(rules.timestamp, text)) return text.replace(/(?<=^\d{3})\d/, nextDigit);
  if (isIn(rules.hexColor, text)) return text.replace(/.$/, (last) => (last === "0" ? "1" : "0"));
  if (isIn(rules.pem, text) || isIn(rules.base64, text)) {
    return text.replace(/(?<=-----\r?\n|^)\w/, (first) => (first === "Y" ? "Z" : "Y"));
  }
  if (notationsOf(text).length > 0 && /\d/.test(text)) return text.replace(/\d/, nextDigit);
  if (text.includes("@")) return text.replace("@", "+x@");
  return text.replace(/\w(?=\W*$)/, "$&x");
}

function nextDigit(digit: string): string {
  return String((Number(digit) % 9) + 1);
}
