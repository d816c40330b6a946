import { isWritable } from "../../definition/attribute-facts.js";
import type { DefaultTags, TagForm } from "../../definition/default-tags.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { specNameOf, wireOf } from "./attribute-edits.js";
import { invalidKey, placeAt } from "./errors.js";
import type { InferredAttribute } from "./inferred-attribute.js";
import type { InferredResource } from "./inferred-provider.js";
import type { RootOptions } from "./resources/options.js";
import {
  attributeName,
  child,
  claimName,
  type SchemaReader,
  type SchemaRef,
} from "./schema/index.js";

export interface Tagged {
  readonly resources: readonly InferredResource[];
  /** The keys are settings of the provider block. */
  readonly defaultTags?: Readonly<Record<string, TagForm>>;
  readonly diagnostics: readonly Diagnostic[];
}

/** The result is empty if the resource lacks the field. */
function attributesByWire(
  attributes: readonly InferredAttribute[],
  wires: string,
): InferredAttribute[] {
  const literal = attributes.find(
    (each) =>
      (each.options.wirePath?.join(".") ?? wireOf(each)) === wires ||
      (wireOf(each) !== false && specNameOf(each) === wires),
  );
  if (literal) return [literal];
  const [first, ...rest] = wires.split(".");
  const outer = attributes.find((each) => wireOf(each) === first);
  const inner =
    outer?.type.kind === "object" ? attributesByWire(outer.type.attributes, rest.join(".")) : [];
  return outer && inner.length > 0 ? [outer, ...inner] : [];
}

/** Defaults alone must be able to make each object on the way, if a configuration can omit it. */
function formOf(along: readonly InferredAttribute[]): TagForm | undefined {
  const isReachable = along.every(({ mode, type, options }, at) => {
    if (!isWritable({ mode }) || options.writeOnly) return false;
    if (mode === "required" || type.kind !== "object") return true;
    const needsMore = type.attributes.some(
      (each) => each.mode === "required" && each !== along[at + 1],
    );
    return !options.block && !needsMore;
  });
  const type = along.at(-1)?.type;
  return isReachable && type && "element" in type && type.element.kind === "string"
    ? type.kind
    : undefined;
}

/**
 * Each field of `defaultTags` gets a setting, whose form is the one that most resources have.
 * @param isWhole No resource is left out by `--only`.
 */
export function inferDefaultTags(
  reader: SchemaReader,
  given: readonly InferredResource[],
  { defaultTags: fields = [], resources: entries = {} }: RootOptions,
  { ref, isWhole }: { ref: SchemaRef; isWhole: boolean },
): Tagged {
  const forms = new Map<string, TagForm>();
  const diagnostics: Diagnostic[] = [];
  const isOptedOut = ({ name }: InferredResource): boolean => {
    const entry = entries[name];
    return typeof entry === "object" && entry.defaultTags === false;
  };
  let resources = given;
  for (const field of [fields].flat()) {
    const stem = attributeName(field.split(".").at(-1) ?? field);
    const setting = `default_${stem}`;
    const found = resources.map((each) =>
      isOptedOut(each) ? [] : attributesByWire(each.attributes, field),
    );
    const count = (form: TagForm): number => found.filter((along) => formOf(along) === form).length;
    const form = forms.get(setting) ?? (count("list") > count("map") ? "list" : "map");
    forms.set(setting, form);
    if (isWhole && count(form) === 0) {
      const problem = `no resource has a field "${field}" that takes a map or a list of strings`;
      const place = placeAt(reader, child(ref, "defaultTags").pointer);
      diagnostics.push(...invalidKey("defaultTags", problem, place).diagnostics);
    }
    resources = resources.map((resource, at) => {
      const along = found[at] ?? [];
      const earlier = resource.defaultTags ?? [];
      if (along.length === 0 || earlier.some((each) => each.setting === setting)) return resource;
      if (formOf(along) !== form) {
        const text = `It gets no ${setting}: "${field}" is no ${form} of strings that can be set by itself.`;
        return { ...resource, guesses: [...resource.guesses, { about: [], text }] };
      }
      const taken = new Set([
        ...resource.attributes.map(({ name }) => name),
        ...earlier.map(({ all }) => all),
      ]);
      const attribute = along.map(({ name }) => name).join(".");
      const added: DefaultTags = {
        setting,
        attribute,
        all: claimName(`${along.at(-1)?.name ?? stem}_all`, taken),
      };
      return { ...resource, defaultTags: [...earlier, added] };
    });
  }
  return {
    resources,
    ...(forms.size > 0 && { defaultTags: Object.fromEntries(forms) }),
    diagnostics,
  };
}
