import { isWritable } from "../../../definition/attribute-facts.js";
import type { Path } from "../../../definition/json.js";
import type { ParameterSource } from "../../../definition/operation.js";
import { SAYS_IS_CREDENTIAL } from "../../../definition/secret-words.js";
import { isGeneric, PLAIN_ID } from "../../../definition/words.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { wireOf, withAttributeAt, withOptions } from "../attribute-edits.js";
import { trimmedText } from "../operations/spec-operation.js";
import type { InferredAttribute, InferredType } from "../inferred-attribute.js";
import { attributeName, child, type SchemaRef, claimName } from "../schema/index.js";
import { inferParameter } from "../schema/infer-attributes.js";
import type { Binding } from "./bindings.js";
import { bodyAttributes, overridesOf } from "./body-attributes.js";
import { type SpecContext, danglingWarnings } from "./context.js";
import { dotted, fieldsOf, schemaAt } from "./fields.js";
import { soundsLikeId } from "./key-field.js";
import type { ResourceMapping } from "./mapping.js";
import { namesOf, needsNewObject, type ParameterUse } from "./parameter-uses.js";
import { compoundType } from "./parameter-type.js";

type Input = Extract<Binding, { kind: "input" }>;

export class ResourceAttributes {
  readonly diagnostics: Diagnostic[] = [];
  readonly #overrides: ReadonlyMap<string, SchemaRef>;
  readonly #inputs = new Map<Binding, InferredAttribute>();
  /** An input's name depends on those before it, so its keys in `attributes` are noted then. */
  readonly #inputKeys = new Map<Binding, readonly string[]>();
  readonly #names = new Map<string, string>();
  #fields: InferredAttribute[];

  constructor(
    private readonly context: SpecContext,
    private readonly mapping: ResourceMapping,
    /** Requests need these fields besides those that hold parameters. */
    needed: readonly Path[],
  ) {
    const bindings = [...new Set(mapping.bindings.byUse.values())];
    const inputs = bindings.filter((binding) => binding.kind === "input");
    this.#overrides = overridesOf(context, mapping.candidate);
    const parameters = new Set(inputs.flatMap(({ use }) => this.#overrideKeys(use)));
    const forBodies = [...this.#overrides].filter(
      ([path]) =>
        !parameters.has(path) || mapping.object.all.has(path) || mapping.object.written.has(path),
    );
    const { attributes, diagnostics, dangling } = bodyAttributes(
      context,
      mapping,
      new Map(forBodies),
    );
    this.#fields = [...attributes];
    this.diagnostics.push(
      ...diagnostics,
      ...danglingWarnings(context.reader, mapping.candidate.name, dangling),
    );
    for (const [{ own }, binding] of mapping.bindings.byUse) {
      if (own && binding.kind === "field" && !binding.given) this.#keepBodyApart(binding.path);
    }
    for (const input of inputs) this.#addInput(input);
    for (const binding of bindings) {
      if (binding.kind === "field" && binding.given)
        this.#require(binding.path, this.#renames(binding));
    }
    for (const [use, binding] of mapping.bindings.byUse) {
      if (binding.kind === "field" && !binding.given) this.#fixIfImmovable(use, binding.path);
    }
    const held = bindings.flatMap((binding) => (binding.kind === "field" ? [binding.path] : []));
    for (const path of [...held, ...needed])
      this.#names.set(JSON.stringify(path), this.#hold(path));
    for (const { wire } of mapping.candidate.writes) this.#writeAlone(wire);
  }

  withSlashes(): string[] {
    const { candidate, bindings } = this.mapping;
    const says = (key: string): boolean =>
      [candidate.ref, this.context.defaults.ref].some(
        (ref) => child(ref, "attributes", key, "slashes").node === true,
      );
    return [...bindings.byUse].flatMap(([use, binding]) => {
      const keys = [
        ...(this.#inputKeys.get(binding) ?? this.#overrideKeys(use)),
        ...("path" in binding ? [dotted(binding.path)] : []),
      ];
      const source = keys.some(says) ? this.sourceOf(binding) : undefined;
      return typeof source === "string" ? [source] : [];
    });
  }

  list(): InferredAttribute[] {
    const attributes = [...this.#inputs.values(), ...this.#fields];
    if (attributes.some(({ name }) => name === "id")) return attributes;
    const options = { description: "The import id.", importId: true } as const;
    const reasons = ["computed: the API has no id field, so it holds the import id"];
    return [
      { name: "id", type: { kind: "string" }, mode: "computed", options, reasons },
      ...attributes,
    ];
  }

  sourceOf(binding: Binding): ParameterSource {
    if (binding.kind === "constant") return { value: binding.value };
    if (binding.kind === "supplied") return binding.source;
    if (binding.kind === "global") return `provider.${binding.name}`;
    if (binding.kind === "field") return this.nameAt(binding.path);
    return this.#inputs.get(binding)?.name ?? "";
  }

  /** The path must hold a parameter, or have been `needed`. The name is dotted. */
  nameAt(path: Path): string {
    return this.#names.get(JSON.stringify(path)) ?? "";
  }

  /** An attribute is added if none holds the value at the wire path. The result is its dotted name. */
  #hold(path: Path): string {
    const whole = this.#fields.find((each) =>
      path.length === 0 ? each.options.inline : wireOf(each) === dotted(path),
    );
    // A value of no stated type would go into the URL as JSON, in quotes.
    if (whole?.type.kind === "json" && whole.mode !== "carried") {
      return this.#replace(whole, { ...whole, type: { kind: "string" } }).name;
    }
    if (whole && (whole.options.wirePath ?? whole.options.inline)) return whole.name;
    const names: string[] = [];
    let level: readonly InferredAttribute[] = this.#fields;
    for (const step of path) {
      const attribute = level.find((each) => wireOf(each) === step && each.mode !== "carried");
      if (!attribute) return this.#addKey(path);
      names.push(attribute.name);
      level = attribute.type.kind === "object" ? attribute.type.attributes : [];
    }
    return names.join(".");
  }

  fieldAt(wire: string): InferredAttribute | undefined {
    return this.#fields.find((each) => wireOf(each) === wire);
  }

  /** A scalar body is not the key that the server makes, though their types may agree. */
  #keepBodyApart(key: Path): void {
    const body = this.#fields.find((each) => each.options.inline && isWritable(each));
    if (!body || this.context.reader.edition < 2) return;
    const { readFrom, ...options } = body.options;
    if (!readFrom || readFrom.at(-1) !== key.at(-1)) return;
    const reasons = [
      ...body.reasons.filter((reason) => !reason.startsWith("read from")),
      "not read back: replies give another type",
    ];
    this.#replace(body, { ...body, options: { ...options, returned: false }, reasons });
  }

  #writeAlone(wire: string): void {
    const attribute = this.fieldAt(wire);
    if (!attribute || attribute.options.forceNew) return;
    const { sentOn, ...options } = attribute.options;
    const reasons = [...attribute.reasons, "written by an operation of its own"];
    this.#replace(attribute, { ...attribute, options, reasons });
  }

  #replace(old: InferredAttribute, next: InferredAttribute): InferredAttribute {
    this.#fields = this.#fields.map((each) => (each === old ? next : each));
    return next;
  }

  #freeName(...wanted: readonly string[]): string {
    const taken = new Set([...this.#inputs.values(), ...this.#fields].map(({ name }) => name));
    return wanted.find((each) => !taken.has(each)) ?? claimName(wanted.at(-1) ?? "", taken);
  }

  #addKey(path: Path): string {
    const known = this.#fields.find(
      ({ options }) => dotted(options.readFrom ?? []) === dotted(path),
    );
    if (known) return known.name;
    const [top = "", ...below] = path;
    const { reader } = this.context;
    const schema = schemaAt(reader, this.mapping.object.all.get(String(top)), below);
    const isInteger = schema && reader.flatten(schema).type === "integer";
    const words = path.filter((step) => typeof step === "string").map(attributeName);
    const name = this.#freeName(words.at(-1) ?? "id", words.join("_"));
    this.#fields.unshift({
      name,
      type: isInteger ? { kind: "number", integer: true } : { kind: "string" },
      mode: "computed",
      options: { readFrom: path, stable: true },
      reasons: [`computed: it holds "${dotted(path)}", by which requests address the object`],
    });
    return name;
  }

  /** An update with the old key in its URL and the new one in its body renames the object. */
  #renames(binding: Extract<Binding, { kind: "field" }>): boolean {
    const { reader } = this.context;
    const { candidate, bodies, bindings } = this.mapping;
    const { create, update } = candidate;
    const wire = dotted(binding.path);
    if (reader.edition >= 2 && candidate.writes.some((one) => one.wire === wire)) return true;
    if (reader.edition < 2 || !create || !update || soundsLikeId(wire)) return false;
    const field = fieldsOf(reader, bodies.update.request.schema).get(wire);
    // A schema that the create shares only repeats the key.
    const isShared = field?.pointer === this.mapping.object.created.request.get(wire)?.pointer;
    if (!field || isShared || reader.flatten(field).readOnly) return false;
    return [...bindings.byUse]
      .filter(([, each]) => each === binding)
      .every(([{ own, nameIn }]) => own && nameIn.has(update) && !nameIn.has(create));
  }

  /** URLs need the field before any reply gives it, so the author must. */
  #require(path: Path, renames: boolean): void {
    const name = this.#hold(path);
    const attribute = this.#fields.find((each) => each.name === name);
    if (!attribute) return;
    const { volatile, stable, follows, copyOf, nullable, ...options } = attribute.options;
    const inNoBody = attribute.mode === "computed" && ({ sentOn: "never" } as const);
    this.#replace(attribute, {
      ...attribute,
      mode: options.impliesDefault ? "optional" : "required",
      options: { ...options, ...inNoBody, ...(!renames && { forceNew: true }) },
      reasons: [
        "required: no reply to create tells it, and URLs need it",
        ...(renames ? [] : ["replaces: it addresses the object"]),
      ],
    });
  }

  /** An update can move an object only from the key in its URL to the key in its body. */
  #fixIfImmovable({ own, nameIn, scopeField, parameter }: ParameterUse, path: Path): void {
    const { create, read, update } = this.mapping.candidate;
    // An update that takes the id only repeats it.
    const isId =
      PLAIN_ID.test(attributeName(String(path.at(-1)))) && this.context.reader.edition >= 2;
    const isInQuery =
      parameter.in === "query" && nameIn.has(read) && this.context.reader.edition >= 2;
    const isImmovable =
      update &&
      (own ? update === create || !nameIn.has(update) || isId : isInQuery && !nameIn.has(update));
    if (scopeField === undefined && !isImmovable) return;
    const reason = "replaces: it addresses the object";
    const name = this.#hold(path);
    this.#fields = withAttributeAt(this.#fields, name, (key) =>
      isWritable(key) && !key.options.forceNew ? withOptions(key, { forceNew: true }, reason) : key,
    );
  }

  #inputName({ parameter, noun, own }: ParameterUse): string {
    const name = attributeName(parameter.name);
    const isTaken = [...this.#inputs.values()].some((each) => each.name === name);
    const isField = [...this.mapping.object.all.keys()].some(
      (each) => attributeName(each) === name,
    );
    const misleads = isTaken || (!own && (name === "id" || (isGeneric(name) && isField)));
    const owner = noun === name && this.context.reader.edition >= 2 ? "parent" : noun;
    return misleads && noun !== "" ? attributeName(`${owner}_${name}`) : name;
  }

  #overrideKeys(use: ParameterUse): string[] {
    const name = this.#inputName(use);
    return name === attributeName(use.parameter.name) ? [...namesOf(use), name] : [name];
  }

  #addInput(input: Input): void {
    const { use, readFrom } = input;
    const { candidate } = this.mapping;
    const attribute = this.#parameterAttribute(use);
    this.#inputKeys.set(input, this.#overrideKeys(use));
    const inImportId = [...this.mapping.bindings.byUse].some(
      ([each, binding]) => binding === input && (each.own || each.nameIn.has(candidate.read)),
    );
    const {
      forceNew,
      returned,
      sentOn,
      default: fallback,
      nullable,
      ...options
    } = attribute.options;
    const replaces = needsNewObject(this.context, candidate, use);
    const isStated = this.#overrideKeys(use).some((key) => this.#overrides.has(key));
    const { reader } = this.context;
    const ofSchema =
      reader.edition >= 2 && reader.flatten(use.parameter.schema).keywords.get("description");
    const said = use.parameter.description ?? trimmedText(ofSchema) ?? "";
    const isCredential =
      reader.edition >= 2 && !use.own && !isStated && SAYS_IS_CREDENTIAL.test(said);
    this.#makeRoom(attribute);
    this.#inputs.set(input, {
      name: this.#freeName(attribute.name),
      type: attribute.type,
      mode: options.impliesDefault ? "optional" : "required",
      options: {
        ...options,
        ...(options.impliesDefault && { default: fallback }),
        ...(replaces && { forceNew: true }),
        ...(isCredential && { sensitive: true }),
        wire: false,
        ...(readFrom && { readFrom }),
        ...(!readFrom && !inImportId && { returned: false }),
      },
      reasons: [
        `required: it is the ${use.parameter.in} parameter "${use.parameter.name}"`,
        ...(replaces ? ["replaces: it addresses the object"] : []),
      ],
    });
  }

  /** A parameter is inferred as a field is, so that enums, rules and overrides apply. */
  #parameterAttribute(use: ParameterUse): InferredAttribute {
    const name = this.#inputName(use);
    const override = this.#overrideKeys(use).flatMap((key) => this.#overrides.get(key) ?? [])[0];
    const { attributes, diagnostics } = inferParameter(
      this.context.reader,
      { ...use.parameter, name },
      override,
    );
    this.diagnostics.push(...diagnostics);
    const type: InferredType = { kind: "string" };
    const [attribute = { name, type, mode: "required", options: {}, reasons: [] }] = attributes;
    if (this.context.reader.edition < 2) return attribute;
    return {
      ...attribute,
      type: compoundType(this.context.reader, use.parameter) ?? attribute.type,
    };
  }

  /** A reply field of the parameter's name and type is the parameter. Any other is renamed. */
  #makeRoom({ name, type }: InferredAttribute): void {
    const rival = this.#fields.find((each) => each.name === name);
    if (!rival) return;
    const isReplied = rival.mode === "computed" || rival.mode === "carried";
    const isKey = [...this.mapping.bindings.byUse.values()].some(
      (binding) => binding.kind === "field" && binding.path[0] === wireOf(rival),
    );
    if (rival.mode === "computed" && rival.type.kind === type.kind && !isKey) {
      this.#fields = this.#fields.filter((each) => each !== rival);
      return;
    }
    this.#replace(rival, {
      ...rival,
      name: this.#freeName(`${name}_${isReplied ? "details" : "value"}`),
      options: { ...rival.options, wire: wireOf(rival) },
    });
  }
}
