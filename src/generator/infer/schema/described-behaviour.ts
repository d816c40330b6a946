import { memoize } from "../../util/memoize.js";

// A wrong reading loses a setting or replaces an object. So only a whole sentence or a label counts,
// and only in a description that makes no exception.

export interface DescribedBehaviour {
  readonly readOnly: boolean;
  readonly immutable: boolean;
  readonly required: boolean;
  readonly inputOnly: boolean;
}

const FIELD = "(?:field|property|attribute|value)";
const THIS = `(?:(?:this|the) ${FIELD}|this|it)`;
const READ_ONLY = "(?:read|output)[- ]?only";
const AFTER_CREATION =
  "(?: (?:after|once) (?:(?:the |its |it is |it's )?(?:[a-z]+ ){0,2}?)(?:creation(?: time)?|insertion|(?:is |has been )?created))";
const UNCHANGING =
  "(?:(?:cannot|can not|can't|may not) be (?:changed|updated|modified)|(?:is )?immutable)";

const sentence = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join("|")})$`);

const SAYS_READ_ONLY = sentence(
  `@?${READ_ONLY}(?: ${FIELD})?`,
  `${THIS} is ${READ_ONLY}`,
  `${THIS} is an? ${READ_ONLY}(?:, auto-generated)? ${FIELD}`,
);
const SAYS_IMMUTABLE = sentence(
  `(?:${THIS} )?${UNCHANGING}${AFTER_CREATION}?`,
  `(?:${THIS} is )?read[- ]?only${AFTER_CREATION}`,
);
const MAY_BE_SET =
  /\b(except|unless|otherwise|required|optional|(can|may|must|should) (only |also )?be (set|specified|provided|used|updated|changed)|(on|at|during|when|for|after|upon) (creat|insert|updat)\w*|if (set|specified|provided|not|un\w+))\b/;
const MAY_CHANGE =
  /\b(except|unless|mutable|(can|may) (only |also )?be (changed|updated|modified|added|increased|set later)|to (change|update|modify))\b/;
const MAY_BE_OMITTED =
  /\b(if|when|unless|except|only|either|optional|defaults?|ignored|deprecated|(for|on|in|during) (updat|patch)\w*)\b/;

/** A leading `[label]` and a closing `(label)` each count as a sentence. */
function sentencesOf(text: string): string[] {
  return text
    .replace(/^\[([^\]]{1,20})\]|\(([^()]{1,20})\)(?=\.?$)/g, ". $1$2. ")
    .split(/\.(?:\s+|$)|\n\s*\n/)
    .map((one) => one.replace(/\s+/g, " ").trim())
    .filter((one) => one !== "");
}

export const describedBehaviour = memoize((description): DescribedBehaviour => {
  const text = description.toLowerCase().replaceAll("**", "").trim();
  const sentences = /only|immutable|required| be /.test(text) ? sentencesOf(text) : [];
  const says = (form: RegExp): boolean => sentences.some((one) => form.test(one));
  const readOnly = says(SAYS_READ_ONLY);
  return {
    readOnly: readOnly && !MAY_BE_SET.test(text),
    immutable: says(SAYS_IMMUTABLE) && !MAY_CHANGE.test(text),
    required: sentences[0] === "required" && !readOnly && !MAY_BE_OMITTED.test(text),
    inputOnly: says(/^input[- ]only$/),
  };
});

/** A description may name the field's twin, or the source of its default. */
export function describedSource(
  description: string,
): { word: string; isTwin: boolean } | undefined {
  const [, twin] =
    /\bis an? (?:deprecated )?alias (?:for|of) [`'"]?(\w+)/.exec(description) ??
    /^(?:Deprecated\W+)?(?:Please )?use [`'"](\w+)[`'"] instead\b/i.exec(description) ??
    [];
  if (twin !== undefined) return { word: twin, isTwin: true };
  const [, word] =
    /\b(?:[Dd]efaults to|not (?:specified|set),) the value of (?:the )?[`'"](\w+)[`'"]/.exec(
      description,
    ) ?? [];
  return word === undefined ? undefined : { word, isTwin: false };
}

/** A field may exist only for some values of a word such as `type` or `eventType`. */
export function describedCondition(description: string): string | undefined {
  const only = /\b(?:present only|only (?:be set|present|valid|applies)) (?:if|for|when|to) /i;
  return new RegExp(`${only.source}[^.]{0,40}?(\\w*type)\\b`, "i").exec(description)?.[1];
}

/** A list may be declared to have keys, and still mean something by its order. */
export function speaksOfOrder(description: string): boolean {
  return /\b(in (the )?order|order (of|in which|matters)|ordered|precedence|previously defined)\b(?! to)/i.test(
    description,
  );
}
