import { error, info, warning } from "./diagnostic.js";
import { quote, suggest } from "./wording.js";

export const unknownWord = error(
  "unknown-word",
  (args: { what: "extension" | "key" | "word"; word: string; nearest: string | undefined }) => ({
    message: `Unknown ${args.what} ${quote(args.word)}.`,
    remedy: suggest(args.nearest, "Remove it."),
  }),
);

export const invalidExtension = error(
  "invalid-extension",
  (args: { key: string; problem: string }) => ({
    message: `${quote(args.key)} is not valid: ${args.problem}.`,
    remedy: "Correct it in the spec or overlay.",
  }),
);

export const unknownField = error(
  "unknown-field",
  (args: { user: string; field: string; nearest: string | undefined }) => ({
    message: `${args.user} names ${quote(args.field)}, but there is no such field.`,
    remedy: suggest(args.nearest, "Use a field's name as the API spells it."),
  }),
);

export const unusableKeys = error(
  "unusable-identifying-keys",
  ({
    extension = "x-identifying-keys",
    path,
    problem,
    remedy,
  }: {
    extension?: string | undefined;
    path: string;
    problem: string;
    remedy: string;
  }) => ({
    message: `${extension} cannot apply to ${quote(path)}: ${problem}.`,
    remedy,
  }),
);

export const unusableRule = error(
  "unusable-rule",
  (args: { rule: string; problem: string; remedy: string }) => ({
    message: `The x-normalize rule ${args.rule} cannot be used: ${args.problem}.`,
    remedy: args.remedy,
  }),
);

export const idleRule = warning("idle-rule", ({ path }: { path: string }) => ({
  message: `x-normalize does nothing on ${quote(path)}: an object takes only the rule empty.`,
  remedy: "Move the rule to the properties that need it.",
}));

export const contentLeftOut = info("content-left-out", ({ path }: { path: string }) => ({
  message: `${quote(path)} has the rule sha256, so it is left out where it would only be read.`,
  remedy: "Remove the rule if the content may be stored in the state.",
}));

export const unusableName = error("unusable-attribute-name", ({ name }: { name: string }) => ({
  message: `The attribute name ${quote(name)} is taken, or reserved by Terraform.`,
  remedy: "Choose another name in x-terraform.",
}));

export const recursiveSchema = warning(
  "recursive-schema",
  (args: { path: string; cause: string }) => ({
    message: `${quote(args.path)} is a JSON string, because ${args.cause}.`,
    remedy:
      "Write it with jsonencode(). For typed attributes, name a field below it " +
      "in the resource's attributes in x-terraform.",
  }),
);

export const droppedPattern = info("unsupported-pattern", ({ pattern }: { pattern: string }) => ({
  message: `The pattern ${quote(pattern)} is not ECMAScript, so only the API checks it.`,
  remedy: "Rewrite it in an overlay to have it checked at plan.",
}));

export const droppedProperties = info("additional-properties", ({ path }: { path: string }) => ({
  message: `${quote(path)} takes more fields than it names, and only the named ones can be set.`,
  remedy: "In an overlay, declare the others, or remove its properties to make it a map.",
}));
