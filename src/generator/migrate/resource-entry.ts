import { importIdParts } from "../../definition/address.js";
import {
  attributeAt,
  nestedAttributes,
  innermost,
  wireName,
} from "../../definition/attribute-facts.js";
import type { Attributes } from "../../definition/attribute.js";
import { own } from "../../definition/records.js";
import { shownType } from "../../definition/shown-type.js";
import type { AttributeRecords } from "../compatibility/record.js";
import { type AttributeMatch, type Candidate, matchAttributes } from "./match-attributes.js";
import type { ResourceMatch } from "./match-resources.js";
import { addedEntry, type Entries, OverlayEntry } from "./overlay-text.js";

/** The earlier overlays say this of attributes, by dotted wire path. */
export interface StatedAttributes {
  readonly defaults: Readonly<Record<string, object>>;
  readonly own: Readonly<Record<string, object>>;
}

interface Level {
  /** Each of these is a dotted prefix: of wire names, of our names, and of the old names. */
  readonly wire: string;
  readonly ours: string;
  readonly old: string;
}

const SAYS_DEFAULT = /\bdefaults? (?:to|is|value is):? [`'"]([^`'"]+)[`'"]/i;

/** The entry of `x-terraform.resources` makes our resource look like the old one. */
export function resourceEntry(match: ResourceMatch, stated: StatedAttributes): OverlayEntry {
  return new ResourceEntryBuilder(match, stated).build();
}

class ResourceEntryBuilder {
  readonly #attributes: Entries = {};
  readonly #added: Entries = {};
  readonly #parameters: Entries = {};
  /** By our dotted name, the old one. */
  readonly #oldNames = new Map<string, string>();
  readonly #address: readonly string[];

  constructor(
    private readonly match: ResourceMatch,
    private readonly stated: StatedAttributes,
  ) {
    this.#address = importIdParts(match.resource).address;
  }

  build(): OverlayEntry {
    const { name, resource, old, oldNames, doubt } = this.match;
    this.#object(old.attributes, resource.attributes, { wire: "", ours: "", old: "" });
    const { version = 0 } = old.facts;
    const filled = (entries: Entries): Entries | undefined =>
      Object.keys(entries).length > 0 ? entries : undefined;
    const value = {
      name: oldNames.length > 1 ? oldNames : old.name === name ? undefined : old.name,
      schemaVersion: version > (resource.version ?? 0) ? version : undefined,
      id: this.#id(),
      parameters: filled(this.#parameters),
      attributes: filled(this.#attributes),
      addedAttributes: filled(this.#added),
    };
    return new OverlayEntry(value, doubt === undefined ? [] : [doubt]);
  }

  /** No schema tells the format of an id. Hand-written ones escape nothing, unlike our own. */
  #id(): OverlayEntry | undefined {
    if (!this.match.resource.attributes.id?.importId || this.#address.length === 0)
      return undefined;
    const format = this.#address.map((name) => `{${this.#oldNames.get(name) ?? name}}`).join("/");
    return new OverlayEntry(format, ["compare the id with one in a state"]);
  }

  #object(old: AttributeRecords, ours: Attributes, level: Level): void {
    const matches = matchAttributes(old, ours, level.old === "");
    for (const match of matches) this.#attribute(match, level);
    const renamed = new Set(matches.map(({ name }) => name));
    for (const [name, record] of old) {
      const isMatched = matches.some(
        ({ oldName }) => name === oldName || name === `${oldName}_wo_version`,
      );
      // An attribute of ours with this name and another type is reported as it is.
      const isTaken = !renamed.has(name) && (own(ours, name)?.mode ?? "carried") !== "carried";
      const entry =
        isMatched || isTaken ? undefined : addedEntry(name, record, /^wait_/.test(name));
      if (entry) this.#added[level.old + name] = entry;
    }
  }

  #attribute(match: AttributeMatch, level: Level): void {
    const { name, attribute, oldName, old, outer } = match;
    const path =
      level.wire +
      (outer ? `${wireName([outer.name, outer.attribute])}.` : "") +
      wireName([name, attribute]);
    const dotted = level.ours + (outer ? `${outer.name}.` : "") + name;
    this.#oldNames.set(dotted, level.old + oldName);
    const doubts =
      match.doubt === undefined ? [] : [`${oldName} is taken for ${name}: ${match.doubt}`];
    const keys = {
      name: oldName === name ? undefined : oldName,
      ...(outer && this.#lift(outer, match)),
      ...formOf(match, doubts),
      ...this.#mode(match, { wire: path, ours: dotted, old: level.old }, doubts),
      ...sensitivityOf(match, doubts),
    };
    const isStated = Object.values(keys).some((one) => one !== undefined);
    // A variant has no field of its own to name.
    if (isStated && !attribute.variant) this.#state(path, keys, doubts);
    const wire = (attribute.variant ?? attribute.inline) ? level.wire : `${path}.`;
    const inner = { wire, ours: `${dotted}.`, old: `${level.old}${oldName}.` };
    if (old.attributes.size > 0)
      this.#object(old.attributes, nestedAttributes(attribute.type), inner);
  }

  /** A resource's entry for a field replaces the default one, so it repeats that. */
  #state(path: string, keys: object, doubts: readonly string[] = []): void {
    const inherited = own(this.stated.own, path) ? {} : own(this.stated.defaults, path);
    const given = Object.entries(keys).filter(([, one]) => one !== undefined);
    this.#attributes[path] = new OverlayEntry(
      { ...inherited, ...Object.fromEntries(given) },
      doubts,
    );
  }

  #lift(outer: Candidate, inner: Candidate): object {
    const path = wireName([outer.name, outer.attribute]);
    if (own(this.stated.own, path) ?? own(this.stated.defaults, path))
      this.#state(path, { ignore: true });
    const { updatePath } = outer.attribute;
    return {
      lift: true,
      updateAs: updatePath && [...updatePath, wireName([inner.name, inner.attribute])].join("."),
    };
  }

  #mode(
    { name, attribute, old, oldName }: AttributeMatch,
    { wire: path, ours: dotted, old: prefix }: Level,
    doubts: string[],
  ): object {
    if (old.mode === "computed") return {};
    // The old provider takes a parameter from the nested field that echoes it.
    const isMoved =
      prefix !== "" &&
      attribute.mode === "computed" &&
      !this.match.old.attributes.has(name) &&
      attributeAt(this.match.resource.attributes, name)?.wire === false;
    if (isMoved) {
      this.#parameters[name] = new OverlayEntry(path);
      this.#oldNames.set(name, prefix + oldName);
    }
    const isAddress = isMoved || this.#address.includes(dotted);
    const opened = attribute.mode === "computed" && { computed: false };
    if (opened && !isMoved) doubts.push(`the spec says that ${oldName} cannot be set`);
    const isLoosened = old.mode === "optional" && (attribute.mode === "required" || isMoved);
    if (isLoosened && !isAddress) {
      if (prefix === "") doubts.push(`the API requires ${oldName}, so it may need a default`);
      return { required: false };
    }
    // No URL can be made without it, so it stays required unless its default is known.
    const needsDefault = isLoosened && old.type === "string";
    const [, fallback] = (needsDefault && SAYS_DEFAULT.exec(old.description ?? "")) || [];
    if (isLoosened && (isMoved || !old.isFilledIn))
      doubts.push(`${oldName} needs the old provider's default`);
    const required = fallback === undefined || undefined;
    return { ...opened, ...(isMoved && { forceNew: true, required }), default: fallback };
  }
}

function formOf({ attribute, old, oldName }: AttributeMatch, doubts: string[]): object {
  const shown = shownType(attribute);
  const [, collection] = /^(list|set)\(/.exec(old.type) ?? [];
  const form = shown.kind === "list" ? (shown.identity?.as ?? "list") : undefined;
  const [scalar] = /string|number|bool/.exec(old.type) ?? [];
  const { kind } = innermost(attribute.type);
  // A plan cannot keep a block that the configuration omits, so what the provider fills in is none.
  const isBlock = old.flags.includes("block") && !old.isFilledIn;
  if (old.flags.includes("block") && !isBlock)
    doubts.push(`with block: true, omitting ${oldName} plans one update`);
  return {
    block: (isBlock && !attribute.block) || undefined,
    as: collection === form ? undefined : collection,
    type: scalar === (kind === "json" ? "string" : kind) ? undefined : scalar,
  };
}

function sensitivityOf({ attribute, old, oldName }: AttributeMatch, doubts: string[]): object {
  const sensitive = old.flags.includes("sensitive");
  if (sensitive === (attribute.sensitive ?? false) || old.flags.includes("write-only")) return {};
  if (!sensitive) doubts.push(`${oldName} looks like a secret, but the old provider shows it`);
  return { sensitive };
}
