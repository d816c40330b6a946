import { isContainer } from "./pointer.js";
import type { SpecNode } from "./spec-node.js";
import { atFragment } from "./walk.js";

/** A document without an `$id` gets this address, so that relative ones can be compared. */
const NO_ID = "spec:/";

/** The `$id`s at and above a node give it its base address. */
function baseOf(node: SpecNode): string {
  const outer = node.parent ? baseOf(node.parent) : NO_ID;
  const id = node.get("$id");
  return (typeof id === "string" && URL.parse(id, outer)?.href.replace(/#$/, "")) || outer;
}

/** This index finds a document's schemas by `$id` and `$anchor`. It is built on first use. */
export class SchemaIds {
  private index: Map<string, SpecNode> | undefined;

  constructor(private readonly root: SpecNode) {}

  /** The result is undefined unless an `$id` or `$anchor` leads to the target. */
  find(ref: string, from: SpecNode): SpecNode | undefined {
    if (!this.index) this.add(this.root, (this.index = new Map<string, SpecNode>()));
    const url = URL.parse(ref, baseOf(from));
    if (!url) return undefined;
    if (/^#[^/]/.test(url.hash)) return this.index.get(url.href) ?? this.index.get(ref);
    const resource = this.index.get(url.href.replace(/#.*/, ""));
    const target = resource && atFragment(resource, url.hash);
    return target?.value === undefined ? undefined : target;
  }

  private add(node: SpecNode, index: Map<string, SpecNode>): void {
    if (typeof node.get("$id") === "string") index.set(baseOf(node), node);
    const anchor = node.get("$anchor") ?? node.get("$dynamicAnchor");
    if (typeof anchor === "string") {
      index.set(`${baseOf(node)}#${anchor}`, node).set(`#${anchor}`, node);
    }
    for (const each of node.children()) if (isContainer(each.value)) this.add(each, index);
  }
}
