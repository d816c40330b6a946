import { isContainer, own } from "./pointer.js";
import { children, type Site } from "./site.js";
import { atFragment } from "./walk.js";

/** Stands in for the address of a document, so that relative `$id`s can be compared. */
const NO_ID = "spec:/";

/** The address that the `$id`s at and above a site give it. */
function baseOf(site: Site): string {
  const outer = site.parent ? baseOf(site.parent) : NO_ID;
  const id = own(site.value, "$id");
  return (typeof id === "string" && URL.parse(id, outer)?.href.replace(/#$/, "")) || outer;
}

/** Finds the schemas of one document by `$id` and `$anchor`. Indexed when first asked. */
export class SchemaIds {
  private index: Map<string, Site> | undefined;

  constructor(private readonly top: Site) {}

  /** What a `$ref` that is written at `from` names, if an `$id` or `$anchor` leads to it. */
  find(ref: string, from: Site): Site | undefined {
    if (!this.index) this.add(this.top, (this.index = new Map<string, Site>()));
    const url = URL.parse(ref, baseOf(from));
    if (!url) return undefined;
    if (/^#[^/]/.test(url.hash)) return this.index.get(url.href) ?? this.index.get(ref);
    const resource = this.index.get(url.href.replace(/#.*/, ""));
    const target = resource && atFragment(resource, url.hash);
    return target?.value === undefined ? undefined : target;
  }

  private add(site: Site, index: Map<string, Site>): void {
    if (typeof own(site.value, "$id") === "string") index.set(baseOf(site), site);
    const anchor = own(site.value, "$anchor") ?? own(site.value, "$dynamicAnchor");
    if (typeof anchor === "string") {
      index.set(`${baseOf(site)}#${anchor}`, site).set(`#${anchor}`, site);
    }
    for (const each of children(site)) if (isContainer(each.value)) this.add(each, index);
  }
}
