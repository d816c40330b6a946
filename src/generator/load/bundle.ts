import { basename, extname } from "node:path";
import { DiagnosticError } from "../diagnostics/diagnostic.js";
import { formatPointer, formatRef, isContainer, isObject, own, type Path } from "./pointer.js";
import type { Address, ReferencedFiles } from "./referenced-files.js";
import { SchemaIds } from "./schema-ids.js";
import {
  child,
  children,
  type Copier,
  descend,
  ensureObject,
  originOf,
  pathOf,
  put,
  removeKeys,
  type Site,
  topOf,
} from "./site.js";
import type { SourceFile } from "./source-file.js";
import {
  atFragment,
  type Kind,
  redirect,
  type Reference,
  referencesIn,
  walk,
  walkDocument,
} from "./walk.js";

type Sections = Partial<Record<Kind, Path>>;

const OPENAPI_SECTIONS: Sections = {
  schema: ["components", "schemas"],
  parameter: ["components", "parameters"],
  response: ["components", "responses"],
  requestBody: ["components", "requestBodies"],
  header: ["components", "headers"],
  // Not in place, since a callback may lead back to itself.
  callback: ["components", "callbacks"],
  calledItem: ["components", "pathItems"],
};
const SWAGGER_SECTIONS: Sections = {
  schema: ["definitions"],
  parameter: ["parameters"],
  response: ["responses"],
};
const MAX_CHAIN = 100;

interface Pending extends Reference {
  readonly address: Address;
  readonly fragment: string;
  /** Whether the target takes the place of the `$ref`. If not, it becomes a component. */
  readonly inline: boolean;
  /** How many `$ref`s were replaced in a row to get here. */
  readonly chain: number;
}

export interface Unresolved extends Reference {
  readonly cause: Exclude<Address, { kind: "file" }>;
}

/** Brings what other files hold into the spec's own tree, keeping the names of components. */
export class Bundler {
  private readonly top: Site;
  private readonly sections: Sections;
  /** By file and pointer, the component that a part of another file has become. */
  private readonly homes = new Map<string, Path>();
  /** The references that are already local, though written in another file. */
  private readonly settled = new Map<unknown, Set<string>>();
  private readonly ids = new Map<SourceFile, SchemaIds>();
  private readonly nameCounts = new Map<string, number>();
  private seen = new Set<unknown>();
  private readonly reached: [Path, Kind][] = [];
  private pending: Pending[] = [];
  private unresolved: Unresolved[] = [];

  constructor(
    private readonly spec: SourceFile,
    private readonly overlays: readonly SourceFile[],
    private readonly files: ReferencedFiles,
    private readonly copy: Copier,
  ) {
    this.top = topOf(spec);
    this.sections = own(spec.data, "swagger") === undefined ? OPENAPI_SECTIONS : SWAGGER_SECTIONS;
  }

  /** Returns the references it could not follow, unchanged. May run again after an overlay. */
  async run(): Promise<Unresolved[]> {
    this.unresolved = [];
    this.ids.delete(this.spec);
    this.seen = new Set();
    walkDocument(
      this.top,
      (site, kind) => {
        this.collect(site, kind, 0);
      },
      this.seen,
    );
    while (this.pending.length + this.reached.length > 0) {
      for (const [path, kind] of this.reached.splice(0))
        this.scan(descend(this.top, path), kind, 0);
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

  private scan(from: Site, fromKind: Kind, chain: number): void {
    walk(
      from,
      fromKind,
      (site, kind) => {
        this.collect(site, kind, chain);
      },
      this.seen,
    );
  }

  private collect(site: Site, kind: Kind, chain: number): void {
    for (const reference of referencesIn(site, kind)) {
      const { holder, key, text } = reference;
      if (this.settled.get(holder.value)?.has(text)) continue;
      const { source, path } = originOf(child(holder, key));
      const inSpec = source === this.spec || this.overlays.includes(source);
      const [, uri = "", fragment = "#"] = /^([^#]*)(#.*)?$/s.exec(text) ?? [];
      const isPointer = uri === "" && /^#(?:\/|$)/.test(fragment);
      if (inSpec && isPointer && atFragment(this.top, text).value !== undefined) continue;

      const home = inSpec ? this.spec : source;
      const named = this.idsOf(home).find(text, inSpec ? holder : descend(topOf(source), path));
      if (inSpec && (named || uri === "")) {
        if (named) this.settle(reference, pathOf(named));
        continue;
      }
      const section = this.sections[kind];
      this.pending.push({
        ...reference,
        address:
          named || uri === ""
            ? { kind: "file", file: home.file }
            : this.files.address(uri, source.file),
        fragment: named ? formatRef(pathOf(named)) : fragment,
        inline: key === "$ref" && (!section || pathOf(site).slice(0, -1).join() === section.join()),
        chain,
      });
    }
  }

  private follow(reference: Pending): void {
    const { address, fragment } = reference;
    if (address.kind !== "file") return void this.unresolved.push({ ...reference, cause: address });
    const source = this.files.get(address.file);
    if (source instanceof DiagnosticError) {
      this.fail(reference, describe(source));
      return;
    }
    const top = topOf(source);
    const target = /^#[^/]/.test(fragment)
      ? this.idsOf(source).find(fragment, top)
      : atFragment(top, fragment);
    if (target && source === this.spec) {
      this.settle(reference, pathOf(target));
      return;
    }
    if (!target || !(isContainer(target.value) || typeof target.value === "boolean")) {
      this.fail(reference, `${source.file} has no object at ${fragment}.`);
      return;
    }
    const section = this.sections[reference.kind];
    const home = section && this.homeOf(source, pathOf(target));
    if (home) this.settle(reference, home);
    else if (section && !reference.inline) this.addComponent(reference, section, target);
    else if (reference.chain < MAX_CHAIN) this.replace(reference, target);
    else this.fail(reference, `It is in a loop, or ends a chain of ${MAX_CHAIN} $refs.`);
  }

  private homeOf(source: SourceFile, path: Path): Path | undefined {
    for (let length = path.length; length >= 0; length -= 1) {
      const home = this.homes.get(source.file + formatPointer(path.slice(0, length)));
      if (home) return [...home, ...path.slice(length)];
    }
    return undefined;
  }

  private addComponent(reference: Pending, section: Path, target: Site): void {
    const holder = section.reduce((site, key) => ensureObject(site, key, target), this.top);
    const { source, path } = originOf(target);
    const base = path.at(-1) ?? basename(source.file, extname(source.file));
    let name = base;
    while (own(holder.value, name) !== undefined) {
      this.nameCounts.set(base, (this.nameCounts.get(base) ?? 1) + 1);
      name = `${base}${this.nameCounts.get(base)}`;
    }
    const component = put(holder, name, target, this.copy(target, holder));
    this.homes.set(source.file + formatPointer(path), pathOf(component));
    this.settle(reference, pathOf(component));
  }

  /** What is written beside the `$ref` wins over what its target says. */
  private replace({ holder, kind, chain }: Pending, target: Site): void {
    const place = pathOf(holder);
    const { source, path } = originOf(target);
    if (Object.values(this.sections).some((section) => section[0] === place[0])) {
      this.homes.set(source.file + formatPointer(path), place);
    }
    this.seen.delete(holder.value);
    removeKeys(holder, ["$ref"]);
    let site = holder;
    if (holder.parent && (!isObject(target.value) || children(holder).length === 0)) {
      site = put(holder.parent, holder.key, target, this.copy(target, holder));
    } else {
      for (const each of children(target)) {
        if (own(holder.value, each.key) === undefined) {
          put(holder, each.key, each, this.copy(each, holder));
        }
      }
    }
    this.scan(site, kind, chain + 1);
  }

  private settle(reference: Reference, path: Path): void {
    const [holder, text] = [reference.holder.value, formatRef(path)];
    redirect(reference, text);
    this.settled.set(holder, (this.settled.get(holder) ?? new Set<string>()).add(text));
    // Not walked here and now, where a long chain of $refs would overflow the stack.
    this.reached.push([path, reference.kind]);
  }

  private fail(reference: Reference, reason: string): void {
    this.unresolved.push({ ...reference, cause: { kind: "failed", reason } });
  }

  private idsOf(source: SourceFile): SchemaIds {
    const ids = this.ids.get(source) ?? new SchemaIds(topOf(source));
    this.ids.set(source, ids);
    return ids;
  }
}

function describe({ diagnostics: [first], message }: DiagnosticError): string {
  const { file, line } = first?.location ?? {};
  if (file === undefined || message.includes(file)) return message;
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}
