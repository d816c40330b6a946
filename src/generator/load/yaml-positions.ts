import { loadAll, type State } from "js-yaml";
import { own } from "../../definition/records.js";
import { isContainer, isObject } from "./pointer.js";
import { repeats, type TextIndex } from "./parsed-text.js";
import { YAML_OPTIONS } from "./yaml-schema.js";

interface Span {
  readonly start: number;
  readonly end: number;
  readonly value: unknown;
}

const BLANK = /(?:\s+|#.*)*/y;
const COLON = /\s*:/y;

/** The nodes are in the order that the parser closed them. Lists of numbers cost far less than objects. */
interface ClosedNodes {
  readonly starts: number[];
  readonly ends: number[];
  readonly values: unknown[];
  /** All nodes from this index up to a node's own lie inside it. */
  readonly firstInside: number[];
}

/** Invalid YAML throws a `YAMLException`. */
export function loadWithSpans(
  text: string,
  allowDuplicateKeys: boolean,
): { documents: unknown[]; nodes: ClosedNodes } {
  const nodes: ClosedNodes = { starts: [], ends: [], values: [], firstInside: [] };
  const open: number[] = [];
  const listener = (event: string, state: State): void => {
    if (event === "open") {
      open.push(state.position, nodes.values.length);
      return;
    }
    nodes.firstInside.push(open.pop() ?? 0);
    nodes.starts.push(open.pop() ?? 0);
    nodes.ends.push(state.position);
    nodes.values.push(state.result);
  };
  const documents = loadAll(text, null, { ...YAML_OPTIONS, json: allowDuplicateKeys, listener });
  return { documents, nodes };
}

export function indexYaml(text: string, root: unknown, nodes: ClosedNodes): TextIndex {
  const { starts, ends, values, firstInside } = nodes;
  // An alias leads to the lines of its anchor. Of a node that is closed twice, the inner one counts.
  const containers = new Map<unknown, number>();
  values.forEach((value, index) => {
    const hasChildren = isContainer(value) && firstInside[index] !== index;
    if (hasChildren && !containers.has(value)) containers.set(value, index);
  });
  const offsets = new Map<unknown, Map<string, number>>();

  const startOf = ({ start }: Span): number => {
    BLANK.lastIndex = start;
    return BLANK.test(text) ? BLANK.lastIndex : start;
  };

  const childrenOf = (container: unknown): Span[] => {
    const index = containers.get(container) ?? 0;
    const spans: Span[] = [];
    for (let at = index - 1; at >= (firstInside[index] ?? 0); at = (firstInside[at] ?? 0) - 1) {
      spans.push({ start: starts[at] ?? 0, end: ends[at] ?? 0, value: values[at] });
    }
    return spans.reverse();
  };

  const entriesOf = (container: unknown): { key: string; span: Span; next?: Span }[] => {
    const spans = childrenOf(container);
    if (Array.isArray(container)) {
      // An empty item has no span.
      let next = 0;
      return container.flatMap((item, index) => {
        const span = spans[next];
        if (!span || (item === null && span.value !== null)) return [];
        next += 1;
        return [{ key: String(index), span }];
      });
    }
    const entries = [];
    for (let index = 0; index < spans.length; index += 1) {
      const span = spans[index] as Span;
      COLON.lastIndex = span.end;
      if (COLON.test(text)) entries.push({ key: String(span.value), span, next: spans[++index] });
    }
    return entries;
  };

  const offsetsOf = (container: unknown): Map<string, number> => {
    const known = offsets.get(container);
    if (known) return known;
    const entries = entriesOf(container);
    const found = new Map(entries.map(({ key, span }) => [key, startOf(span)]));
    offsets.set(container, found);
    const merged = entries.filter(({ key }) => key === "<<").flatMap(({ next }) => next?.value);
    for (const [key, offset] of merged.flatMap((base) => [...offsetsOf(base)])) {
      if (!found.has(key)) found.set(key, offset);
    }
    return found;
  };

  return {
    offsetOf(path) {
      let node: unknown = root;
      let offset = 0;
      for (const key of path) {
        const found = offsetsOf(node).get(key);
        if (found === undefined) break;
        [node, offset] = [own(node, key), found];
      }
      return offset;
    },
    duplicates: () =>
      [...containers.keys()].filter(isObject).flatMap((container) => {
        const entries = entriesOf(container).filter(({ key }) => key !== "<<");
        return repeats(entries.map(({ key, span }) => ({ key, start: startOf(span) })));
      }),
  };
}
