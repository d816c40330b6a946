import { defineDiagnostic } from "./diagnostic.js";
import { quote, suggest } from "./wording.js";

export const unknownWord = defineDiagnostic<{
  what: "extension" | "key" | "word";
  word: string;
  nearest: string | undefined;
}>("unknown-word", "error", ({ what, word, nearest }) => ({
  message: `Unknown ${what} ${quote(word)}.`,
  remedy: suggest(nearest, "Remove it."),
}));

export const invalidExtension = defineDiagnostic<{ key: string; problem: string }>(
  "invalid-extension",
  "error",
  ({ key, problem }) => ({
    message: `${quote(key)} is not valid: ${problem}.`,
    remedy: "Correct it in the spec or overlay.",
  }),
);

export const unknownField = defineDiagnostic<{
  user: string;
  field: string;
  nearest: string | undefined;
}>("unknown-field", "error", ({ user, field, nearest }) => ({
  message: `${user} names ${quote(field)}, but there is no such field.`,
  remedy: suggest(nearest, "Use a field's name as the API spells it."),
}));

export const unusableKeys = defineDiagnostic<{
  extension?: string | undefined;
  path: string;
  problem: string;
  remedy: string;
}>(
  "unusable-identifying-keys",
  "error",
  ({ extension = "x-identifying-keys", path, problem, remedy }) => ({
    message: `${extension} cannot apply to ${quote(path)}: ${problem}.`,
    remedy,
  }),
);

export const unusableRule = defineDiagnostic<{ rule: string; problem: string; remedy: string }>(
  "unusable-rule",
  "error",
  ({ rule, problem, remedy }) => ({
    message: `The x-normalize rule ${rule} cannot be used: ${problem}.`,
    remedy,
  }),
);

export const idleRule = defineDiagnostic<{ path: string }>("idle-rule", "warning", ({ path }) => ({
  message: `x-normalize does nothing on ${quote(path)}: an object takes only the rule empty.`,
  remedy: "Move the rule to the properties that need it.",
}));

export const contentLeftOut = defineDiagnostic<{ path: string }>(
  "content-left-out",
  "info",
  ({ path }) => ({
    message: `${quote(path)} has the rule sha256, so it is left out where it would only be read.`,
    remedy: "Remove the rule if the content may be stored in the state.",
  }),
);

export const unusableName = defineDiagnostic<{ name: string }>(
  "unusable-attribute-name",
  "error",
  ({ name }) => ({
    message: `The attribute name ${quote(name)} is taken, or reserved by Terraform.`,
    remedy: "Choose another name in x-terraform.",
  }),
);

export const recursiveSchema = defineDiagnostic<{ path: string; cause: string }>(
  "recursive-schema",
  "warning",
  ({ path, cause }) => ({
    message: `${quote(path)} is a JSON string, because ${cause}.`,
    remedy:
      "Write it with jsonencode(). For typed attributes, name a field below it " +
      "in the resource's attributes in x-terraform.",
  }),
);

export const droppedPattern = defineDiagnostic<{ pattern: string }>(
  "unsupported-pattern",
  "info",
  ({ pattern }) => ({
    message: `The pattern ${quote(pattern)} is not ECMAScript, so only the API checks it.`,
    remedy: "Rewrite it in an overlay to have it checked at plan.",
  }),
);

export const droppedProperties = defineDiagnostic<{ path: string }>(
  "additional-properties",
  "info",
  ({ path }) => ({
    message: `${quote(path)} takes more fields than it names, and only the named ones can be set.`,
    remedy: "In an overlay, declare the others, or remove its properties to make it a map.",
  }),
);
