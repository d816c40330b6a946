import type { Method } from "../../../definition/operation.js";
import { groupBy } from "../../util/group-by.js";
import { nearestWord } from "../../util/nearest-word.js";
import { isParameter, type PathTemplate, type Segment, shapeOf } from "./path-template.js";
import type { SpecOperation } from "./spec-operation.js";

/** The index finds a spec's operations by the shape of their path, or as an author names them. */
export class OperationIndex {
  readonly #byShape: ReadonlyMap<string, readonly SpecOperation[]>;
  readonly #byItem: ReadonlyMap<string, readonly SpecOperation[]>;
  readonly #withValue: ReadonlyMap<string, readonly SpecOperation[]>;
  readonly #byName = new Map<string, SpecOperation>();

  constructor(readonly all: readonly SpecOperation[]) {
    this.#byShape = groupBy(all, ({ method, template }) => [
      shapeKey(method, template.segments, template.variant),
    ]);
    this.#byItem = groupBy(all, ({ template }) => {
      const { item, words } = splitAtItem(template);
      return words === "" ? [] : [item];
    });
    this.#withValue = groupBy(all, ({ template: { segments } }) => {
      const { item, words } = splitAtItem({ segments: segments.slice(0, -1) });
      return words !== "" && shapeOf(segments.slice(-1)) === "/{}" ? [item] : [];
    });
    for (const operation of all) {
      for (const name of [operation.source, operation.operationId]) {
        if (name !== undefined && !this.#byName.has(name)) this.#byName.set(name, operation);
      }
    }
  }

  /** Of several paths with one shape, the one that is spelt the same wins. */
  at(method: Method, segments: readonly Segment[], variant = ""): SpecOperation | undefined {
    const found = this.#byShape.get(shapeKey(method, segments, variant)) ?? [];
    const sameSpelling = ({ template }: SpecOperation): boolean =>
      template.segments.every(({ text }, index) => text === segments[index]?.text);
    return found.find(sameSpelling) ?? found[0];
  }

  /** The paths add only words to an item's, as `{id}/resize` does. */
  below({ segments }: PathTemplate): { operation: SpecOperation; words: string }[] {
    const found = this.#byItem.get(shapeOf(segments)) ?? [];
    return found.map((operation) => ({ operation, words: splitAtItem(operation.template).words }));
  }

  /** The paths add words and then one parameter to an item's, as `{id}/rename/{name}` does. */
  belowWithValue({
    segments,
  }: PathTemplate): { operation: SpecOperation; words: string; parameter: string }[] {
    return (this.#withValue.get(shapeOf(segments)) ?? []).map((operation) => {
      const all = operation.template.segments;
      const { words } = splitAtItem({ segments: all.slice(0, -1) });
      return { operation, words, parameter: all.at(-1)?.parameters[0] ?? "" };
    });
  }

  named(text: string): SpecOperation | undefined {
    const tidy = text
      .trim()
      .replace(/^(\w+)\s+(?=\/)/, (_, verb: string) => `${verb.toUpperCase()} `);
    return this.#byName.get(tidy);
  }

  nearest(text: string): string | undefined {
    return nearestWord(text, this.#byName.keys());
  }
}

function splitAtItem({ segments }: Pick<PathTemplate, "segments">): {
  item: string;
  words: string;
} {
  const end = segments.findLastIndex(isParameter) + 1;
  const [item = "", verb] = shapeOf(segments.slice(0, end)).split(/(?<=\}):(?=\w+$)/);
  const words = [...(verb ? [verb] : []), ...segments.slice(end).map(({ text }) => text)];
  return { item, words: words.join("/") };
}

function shapeKey(method: string, segments: readonly Segment[], variant: string): string {
  return `${method} ${shapeOf(segments)}#${variant}`;
}
