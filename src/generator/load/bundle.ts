import { basename, extname } from "node:path";
import { own } from "../../definition/records.js";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { formatPointer, formatRef, isContainer, isObject, type KeyPath } from "./pointer.js";
import type { RefTarget, ReferencedFiles } from "./referenced-files.js";
import { SchemaIds } from "./schema-ids.js";
import { type Copier, SpecNode } from "./spec-node.js";
import type { SourceFile } from "./source-file.js";
import {
  atFragment,
  type NodeKind,
  type NodeVisitor,
  redirect,
  type SpecReference,
  referencesIn,
  walk,
  walkDocument,
} from "./walk.js";

type Sections = Partial<Record<NodeKind, KeyPath>>;

const OPENAPI_SECTIONS: Sections = {
  schema: ["components", "schemas"],
  parameter: ["components", "parameters"],
  response: ["components", "responses"],
  requestBody: ["components", "requestBodies"],
  header: ["components", "headers"],
  // A callback is not copied in place, since it may lead back to itself.
  callback: ["components", "callbacks"],
  calledItem: ["components", "pathItems"],
};
const SWAGGER_SECTIONS: Sections = {
  schema: ["definitions"],
  parameter: ["parameters"],
  response: ["responses"],
};
const MAX_CHAIN = 100;

interface PendingRef extends SpecReference {
  readonly address: RefTarget;
  readonly fragment: string;
  /** An inline target takes the place of the `$ref`. Any other becomes a component. */
  readonly inline: boolean;
  /** This many `$ref`s were replaced in a row to get here. */
  readonly chain: number;
}

export interface UnresolvedRef extends SpecReference {
  readonly cause: Exclude<RefTarget, { kind: "file" }>;
}

/** The bundler copies what other files hold into the spec, and keeps the names of components. */
export class Bundler {
  private readonly root: SpecNode;
  private readonly sections: Sections;
  /** Each part of another file, keyed by file and pointer, becomes one component. */
  private readonly homes = new Map<string, KeyPath>();
  /** These references are already local, though they were written in another file. */
  private readonly settled = new Map<unknown, Set<string>>();
  private readonly ids = new Map<SourceFile, SchemaIds>();
  private readonly nameCounts = new Map<string, number>();
  private seen = new Set<unknown>();
  private readonly reached: [KeyPath, NodeKind][] = [];
  private pending: PendingRef[] = [];
  private unresolved: UnresolvedRef[] = [];

  constructor(
    private readonly spec: SourceFile,
    private readonly overlays: readonly SourceFile[],
    private readonly files: ReferencedFiles,
    private readonly copy: Copier,
  ) {
    this.root = SpecNode.rootOf(spec);
    this.sections = own(spec.data, "swagger") === undefined ? OPENAPI_SECTIONS : SWAGGER_SECTIONS;
  }

  /** The result lists what could not be followed. The bundler may run again after an overlay. */
  async run(): Promise<UnresolvedRef[]> {
    this.unresolved = [];
    this.ids.delete(this.spec);
    this.seen = new Set();
    walkDocument(this.root, this.collector(0), this.seen);
    while (this.pending.length + this.reached.length > 0) {
      for (const [path, kind] of this.reached.splice(0)) {
        walk(this.root.descend(path), kind, this.collector(0), this.seen);
      }
      // Places that the author named go first, so that no other name is made up for their targets.
      const inline = this.pending.some((each) => each.inline);
      const round = this.pending.filter((each) => each.inline === inline);
      this.pending = this.pending.filter((each) => each.inline !== inline);
      await this.files.load(
        round.flatMap(({ address: at }) => (at.kind === "file" ? at.file : [])),
      );
      for (const each of round) this.follow(each);
    }
    return this.unresolved;
  }

  private collector(chain: number): NodeVisitor {
    return (node, kind) => {
      for (const reference of referencesIn(node, kind)) this.collect(reference, node, chain);
    };
  }

  private collect(reference: SpecReference, node: SpecNode, chain: number): void {
    const { holder, key, text, kind } = reference;
    if (this.settled.get(holder.value)?.has(text)) return;
    const { source, path } = holder.child(key).origin();
    const inSpec = source === this.spec || this.overlays.includes(source);
    const [, uri = "", fragment = "#"] = /^([^#]*)(#.*)?$/s.exec(text) ?? [];
    const isPointer = uri === "" && /^#(?:\/|$)/.test(fragment);
    if (inSpec && isPointer && atFragment(this.root, text).value !== undefined) return;

    const home = inSpec ? this.spec : source;
    const named = this.idsOf(home).find(
      text,
      inSpec ? holder : SpecNode.rootOf(source).descend(path),
    );
    if (inSpec && (named || uri === "")) {
      if (named) this.settle(reference, named.path());
      return;
    }
    const section = this.sections[kind];
    this.pending.push({
      ...reference,
      address:
        named || uri === ""
          ? { kind: "file", file: home.file }
          : this.files.address(uri, source.file),
      fragment: named ? formatRef(named.path()) : fragment,
      inline: key === "$ref" && (!section || node.path().slice(0, -1).join() === section.join()),
      chain,
    });
  }

  private follow(reference: PendingRef): void {
    const { address, fragment } = reference;
    if (address.kind !== "file") return void this.unresolved.push({ ...reference, cause: address });
    const source = this.files.get(address.file);
    if (source instanceof DiagnosticError) {
      this.fail(reference, describe(source));
      return;
    }
    const root = SpecNode.rootOf(source);
    const target = /^#[^/]/.test(fragment)
      ? this.idsOf(source).find(fragment, root)
      : atFragment(root, fragment);
    if (target && source === this.spec) {
      this.settle(reference, target.path());
      return;
    }
    if (!target || !(isContainer(target.value) || typeof target.value === "boolean")) {
      this.fail(reference, `${source.file} has no object at ${fragment}.`);
      return;
    }
    const section = this.sections[reference.kind];
    const home = section && this.homeOf(source, target.path());
    if (home) this.settle(reference, home);
    else if (section && !reference.inline) this.addComponent(reference, section, target);
    else if (reference.chain < MAX_CHAIN) this.replace(reference, target);
    else this.fail(reference, `It is in a loop, or ends a chain of ${MAX_CHAIN} $refs.`);
  }

  private homeOf(source: SourceFile, path: KeyPath): KeyPath | undefined {
    for (let length = path.length; length >= 0; length -= 1) {
      const home = this.homes.get(source.file + formatPointer(path.slice(0, length)));
      if (home) return [...home, ...path.slice(length)];
    }
    return undefined;
  }

  private addComponent(reference: PendingRef, section: KeyPath, target: SpecNode): void {
    const holder = section.reduce((node, key) => node.ensureObject(key, target), this.root);
    const { source, path } = target.origin();
    const base = path.at(-1) ?? basename(source.file, extname(source.file));
    let name = base;
    while (holder.get(name) !== undefined) {
      this.nameCounts.set(base, (this.nameCounts.get(base) ?? 1) + 1);
      name = `${base}${this.nameCounts.get(base)}`;
    }
    const component = holder.put(name, target, this.copy(target, holder));
    this.homes.set(source.file + formatPointer(path), component.path());
    this.settle(reference, component.path());
  }

  /** What is written beside the `$ref` wins over what its target says. */
  private replace({ holder, kind, chain }: PendingRef, target: SpecNode): void {
    const place = holder.path();
    const { source, path } = target.origin();
    if (Object.values(this.sections).some((section) => section[0] === place[0])) {
      this.homes.set(source.file + formatPointer(path), place);
    }
    this.seen.delete(holder.value);
    holder.removeKeys(["$ref"]);
    let node = holder;
    if (holder.parent && (!isObject(target.value) || holder.children().length === 0)) {
      node = holder.parent.put(holder.key, target, this.copy(target, holder));
    } else {
      for (const each of target.children()) {
        if (holder.get(each.key) === undefined) {
          holder.put(each.key, each, this.copy(each, holder));
        }
      }
    }
    walk(node, kind, this.collector(chain + 1), this.seen);
  }

  private settle(reference: SpecReference, path: KeyPath): void {
    const [holder, text] = [reference.holder.value, formatRef(path)];
    redirect(reference, text);
    this.settled.set(holder, (this.settled.get(holder) ?? new Set<string>()).add(text));
    // The target is walked later, or a long chain of $refs would overflow the stack.
    this.reached.push([path, reference.kind]);
  }

  private fail(reference: SpecReference, reason: string): void {
    this.unresolved.push({ ...reference, cause: { kind: "failed", reason } });
  }

  private idsOf(source: SourceFile): SchemaIds {
    const ids = this.ids.get(source) ?? new SchemaIds(SpecNode.rootOf(source));
    this.ids.set(source, ids);
    return ids;
  }
}

function describe({ diagnostics: [first], message }: DiagnosticError): string {
  const { file, line } = first?.location ?? {};
  if (file === undefined || message.includes(file)) return message;
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}
