import { namesFor, narrow } from "./narrowing.js";
import { namedIn, offeredIn, textsAskedFor } from "./refusals.js";
import { neighbourOf } from "./spellings.js";
import type { Field } from "./fields.js";
import type { ObjectValues, SampleStyle } from "./object-values.js";

export type SampleStyles = ReadonlyMap<Field, SampleStyle>;
/** An attempt creates an object with such values, and gives the server's words if it refuses. */
type Attempt = (styles: SampleStyles) => Promise<string | undefined>;

const MAX_CREATES_PER_STYLE = 80;
/** Only this many optional fields are tried as the one that the server needs. */
const MAX_NEEDED = 20;
const OWN_NAME = /(^|\.)(name|title|slug)$/;

function restyled(
  styles: SampleStyles,
  fields: readonly Field[],
  style: SampleStyle,
): SampleStyles {
  return new Map([...styles, ...fields.map((one) => [one, style] as const)]);
}

/** A text can take the words that a refusal offers, or a notation that it names. A name must stay unique. */
function stylesAskedFor(field: Field, words: string): SampleStyle[] {
  const { type } = field.attribute;
  const isText = ("element" in type ? type.element : type).kind === "string";
  if (!isText || OWN_NAME.test(field.name)) return [];
  const { offered, notations } = textsAskedFor(words, namesFor(field));
  const pairs = notations.map((text) => [text, neighbourOf(text)]);
  return offered.length > 0 ? [offered, ...pairs] : pairs;
}

/**
 * The search finds the least that the server takes and then, if `wantsAll`, every field that can
 * join it. The result has the fields that stay out, with the server's words, or is undefined if the
 * server takes nothing.
 */
export async function learnValues(
  values: ObjectValues,
  attempt: Attempt,
  wantsAll: boolean,
): Promise<Map<Field, string> | undefined> {
  const optional = values.fields.filter((one) => !values.isNeeded(one));
  let styles = await leastAccepted(values, attempt, restyled(values.styles, optional, "absent"));
  if (!styles) return undefined;
  const refused = new Map<Field, string>();
  const absent = (): Field[] => values.fields.filter((one) => styles?.get(one) === "absent");
  for (const style of wantsAll ? (["rich", "plain", "lean"] as const) : []) {
    const base: SampleStyles = styles;
    const valueIn = (field: Field, one: SampleStyle): string =>
      JSON.stringify(values.created(restyled(base, [field], one)));
    const previous = ({ rich: "absent", plain: "rich", lean: "plain" } as const)[style];
    const untried = absent().filter((one) => valueIn(one, style) !== valueIn(one, previous));
    const tried = (some: readonly Field[]): ReturnType<Attempt> =>
      attempt(restyled(base, some, style));
    const result = await narrow(untried, tried, MAX_CREATES_PER_STYLE);
    styles = restyled(base, result.accepted, style);
    for (const [field, words] of result.refused) refused.set(field, words);
  }
  for (const [field, first] of [...refused].filter(([one]) => absent().includes(one))) {
    const base: SampleStyles = styles;
    const tried = async (style: SampleStyle): ReturnType<Attempt> => {
      const next = restyled(base, [field], style);
      const words = await attempt(next);
      if (words === undefined) styles = next;
      return words;
    };
    // A refusal may name fields that are not at fault, and its words may be about another.
    const isAccused = namedIn(first, values.fields, namesFor).some((other) => other !== field);
    const words = isAccused ? await tried("plain") : first;
    if (words === undefined) continue;
    refused.set(field, words);
    for (const style of stylesAskedFor(field, words)) if ((await tried(style)) === undefined) break;
  }
  values.styles = styles;
  return new Map([...refused].filter(([field]) => absent().includes(field)));
}

/** As little is added to `start` as makes the server take the create. */
export async function leastAccepted(
  values: ObjectValues,
  attempt: Attempt,
  start: SampleStyles,
): Promise<SampleStyles | undefined> {
  const { fields } = values;
  const needed = fields.filter((one) => start.get(one) !== "absent");
  const optional = fields.filter(
    (one) => !needed.includes(one) && one.chain.every(({ sentOn }) => sentOn !== "update"),
  );
  const seen = new Map<string, string | undefined>();
  const once = async (styles: SampleStyles): ReturnType<Attempt> => {
    const text = JSON.stringify(values.created(styles));
    if (!seen.has(text)) seen.set(text, await attempt(styles));
    return seen.get(text);
  };
  let styles = start;
  for (const style of ["plain", "lean"] as const) {
    if ((await once(styles)) === undefined) return styles;
    const richer = needed.filter((one) => styles.get(one) !== "lean");
    styles = restyled(styles, richer, style);
  }
  // The server may need more than the spec says, and may name it.
  for (let round = 0; round < MAX_NEEDED; round++) {
    const words = await once(styles);
    if (words === undefined) return styles;
    for (const field of namedIn(words, fields, namesFor)) {
      const isNew = styles.get(field) === "absent" && offeredIn(words).length === 0;
      const [asked] = isNew ? [] : stylesAskedFor(field, words);
      styles = restyled(styles, [field], asked ?? "lean");
    }
  }
  // The server may take an optional key for that of an object to update.
  const keys = needed.filter(
    (one) => one.attribute.mode === "optional" && values.isAddress(one) && !values.isGiven(one),
  );
  const keyless = restyled(styles, keys, "absent");
  if ((await once(keyless)) === undefined) return keyless;
  const likely = optional.filter(
    ({ name, path, attribute: { type } }) =>
      path.length === 1 && (OWN_NAME.test(name) || "enum" in type || type.hints?.examples),
  );
  const singles = [...new Set([...likely, ...optional])].slice(0, MAX_NEEDED).map((one) => [one]);
  for (const some of [...singles, likely, optional]) {
    const wider = restyled(styles, some, "lean");
    if ((await once(wider)) === undefined) return wider;
  }
  return undefined;
}

/**
 * Where no object can be made on trial, the fields that a refusal names are left out, and else all
 * that are optional. It gives those, or undefined if there is nothing left to try.
 */
export function askLess(values: ObjectValues, refusal: string): Field[] | undefined {
  const { fields, styles } = values;
  const before = JSON.stringify(values.created());
  const optional = fields.filter((one) => !values.isNeeded(one) && styles.get(one) !== "absent");
  const named = namedIn(refusal, optional, namesFor);
  const dropped = named.length > 0 ? named : optional;
  const rich = fields.filter((one) => styles.get(one) === "rich");
  values.styles =
    dropped.length > 0 ? restyled(styles, dropped, "absent") : restyled(styles, rich, "lean");
  return JSON.stringify(values.created()) === before ? undefined : dropped;
}
