import { mapFormOf } from "../../definition/map-form.js";
import { visibleAttributes } from "../../definition/attribute-facts.js";
import { secretForms } from "../../definition/secret-forms.js";
import { shownType } from "../../definition/shown-type.js";
import type { Attribute, Attributes, ObjectType, Type } from "../../definition/attribute.js";
import { attributeNotes } from "./attribute-notes.js";
import { code } from "./markdown.js";

export interface Group {
  readonly title: string;
  readonly rows: readonly string[];
}

interface Section {
  readonly choice: string;
  readonly groups: readonly Group[];
}

type NestedSection = Section & { readonly anchor: string; readonly path: string };

const TITLES = { required: "Required", optional: "Optional", computed: "Read-Only" } as const;
const SCALARS = { string: "String", json: "String", number: "Number", bool: "Boolean" } as const;
const FORMS = { list: "List", set: "Set", map: "Map" } as const;

/** Objects that read the same share one section, which keeps a page within the Registry's limit. */
export function schemaSections(attributes: Attributes): Section & { nested: NestedSection[] } {
  const nested: NestedSection[] = [];
  const byContent = new Map<string, NestedSection>();

  function sectionFor(
    object: ObjectType,
    path: readonly string[],
    outer: Attribute,
  ): NestedSection {
    const place = nested.length;
    const content = describe(object.attributes, path, outer.mode === "computed");
    const key = JSON.stringify(content);
    const known = byContent.get(key);
    if (known) return known;
    const anchor = [outer.block ? "nestedblock" : "nestedatt", ...path].join("--");
    const section = { anchor, path: code(path.join(".")), ...content };
    byContent.set(key, section);
    nested.splice(place, 0, section);
    return section;
  }

  function row(name: string, attribute: Attribute, path: readonly string[]): string {
    const object = objectIn(attribute.type);
    const link =
      object && `(see [below for nested schema](#${sectionFor(object, path, attribute).anchor}))`;
    const parts = [code(name), `(${traits(attribute)})`, ...attributeNotes(attribute), link];
    return parts.filter(Boolean).join(" ");
  }

  function describe(members: Attributes, path: readonly string[], isComputed: boolean): Section {
    const shown = visibleAttributes(members)
      .sort(([left], [right]) => (left < right ? -1 : 1))
      .map(([name, attribute]) => {
        // The engine is told that a required secret is optional, since it has two forms.
        const mode = isComputed
          ? "computed"
          : secretForms(members).has(name)
            ? "optional"
            : attribute.mode;
        return [name, mode === attribute.mode ? attribute : { ...attribute, mode }] as const;
      });
    const groups = Object.entries(TITLES).map(([mode, title]) => ({
      title,
      rows: shown
        .filter(([, one]) => one.mode === mode)
        .map(([name, one]) => row(name, one, [...path, name])),
    }));
    const variants = shown.filter(([, { variant }]) => variant);
    const names = variants.map(([name]) => code(name)).join(", ");
    const verb = variants.some(([, { mode }]) => mode !== "computed") ? "must be" : "is";
    const choice = names && `Exactly one of ${names} ${verb} set.`;
    return { choice, groups: groups.filter(({ rows }) => rows.length > 0) };
  }

  return { ...describe(attributes, [], false), nested };
}

function objectIn(type: Type): ObjectType | undefined {
  if (type.kind === "object") return type;
  if (type.kind === "list") return mapFormOf(type)?.element ?? objectIn(type.element);
  return type.kind === "map" ? objectIn(type.element) : undefined;
}

function traits(attribute: Attribute): string {
  const { block, wrappedIn, sensitive, deprecated, writeOnly } = attribute;
  const name = typeName(shownType(attribute));
  const flags = [sensitive && "Sensitive", deprecated && "Deprecated", writeOnly && "Write-only"];
  return [block ? name.replace("Attributes", "Block") : name, wrappedIn && "Max: 1", ...flags]
    .filter(Boolean)
    .join(", ");
}

function typeName(type: Type): string {
  if (type.kind === "object") return "Attributes";
  if (type.kind !== "list" && type.kind !== "map") return SCALARS[type.kind];
  const form = FORMS[type.kind === "map" ? "map" : (type.identity?.as ?? "list")];
  return type.element.kind === "object"
    ? `Attributes ${form}`
    : `${form} of ${typeName(type.element)}`;
}
