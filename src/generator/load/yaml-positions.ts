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

/** Spans are kept by container, so an alias leads to the lines of its anchor. */
type ChildSpans = ReadonlyMap<unknown, readonly Span[]>;

/** Invalid YAML throws a `YAMLException`. */
export function loadWithSpans(
  text: string,
  allowDuplicateKeys: boolean,
): { documents: unknown[]; childSpans: ChildSpans } {
  const childSpans = new Map<unknown, Span[]>();
  // Each open node has a start, and an index in `closed` where its children begin.
  const [starts, firstChildren]: [number[], number[]] = [[], []];
  const closed: Span[] = [];

  const listener = (event: string, state: State): void => {
    if (event === "open") {
      starts.push(state.position);
      firstChildren.push(closed.length);
      return;
    }
    const first = firstChildren.pop() ?? 0;
    const value: unknown = state.result;
    if (first < closed.length) {
      const children = closed.splice(first);
      // The parser may close one node twice; the inner one has the children.
      if (isContainer(value) && !childSpans.has(value)) childSpans.set(value, children);
    }
    closed.push({ start: starts.pop() ?? 0, end: state.position, value });
  };

  const documents = loadAll(text, null, { ...YAML_OPTIONS, json: allowDuplicateKeys, listener });
  return { documents, childSpans };
}

export function indexYaml(text: string, root: unknown, childSpans: ChildSpans): TextIndex {
  const offsets = new Map<unknown, Map<string, number>>();

  const startOf = ({ start }: Span): number => {
    BLANK.lastIndex = start;
    return BLANK.test(text) ? BLANK.lastIndex : start;
  };

  const entriesOf = (container: unknown): { key: string; span: Span; next?: Span }[] => {
    const spans = childSpans.get(container) ?? [];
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
      [...childSpans.keys()].filter(isObject).flatMap((container) => {
        const entries = entriesOf(container).filter(({ key }) => key !== "<<");
        return repeats(entries.map(({ key, span }) => ({ key, start: startOf(span) })));
      }),
  };
}
