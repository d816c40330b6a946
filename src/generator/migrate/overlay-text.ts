import { Document, isMap, isSeq, Pair, Scalar, YAMLMap } from "yaml";
import type { AttributeRecord } from "../compatibility/record.js";

/** Every comment about a doubtful match starts with this. */
const MARK = "Doubtful:";

export interface OverlayText {
  readonly text: string;
  /** Each names the entry that it is about. */
  readonly doubts: readonly string[];
}

const PLAIN_TYPE = /^(string|number|bool|(list|set|map)\((string|number|bool)\))$/;
/** Such an argument tunes the old provider's own work, and nothing of the object. */
const TUNING = /^(skip|wait)_|(^|_)(insecure|retry|retries|timeout|debug|user_agent)(_|$)/;

/** An entry of the overlay comes with the reasons why its author should check it. */
export class OverlayEntry {
  constructor(
    readonly value: unknown,
    readonly doubts: readonly string[] = [],
  ) {}
}

export type Entries = Record<string, OverlayEntry>;

/** The overlay sets the root `x-terraform`. An entry that holds no other takes one line. */
export function overlayText(
  title: string,
  extension: object,
  closing: readonly string[] = [],
): OverlayText {
  const document = new Document({
    overlay: "1.0.0",
    info: { title, version: "1" },
    actions: [{ target: "$", update: {} }],
  });
  const doubts: string[] = [];
  const isBranch = (value: unknown): value is object =>
    typeof value === "object" &&
    value !== null &&
    Object.values(value).some((one) => one instanceof OverlayEntry || isBranch(one));

  function nodeOf(value: unknown, path: readonly string[]): unknown {
    // A resource's entry has lines of its own, for its author to add to.
    if (!isBranch(value) && !(path.length === 2 && path[0] === "resources")) {
      const node = document.createNode(value, { aliasDuplicateObjects: false });
      if (isMap(node) || isSeq(node)) node.flow = true;
      return node;
    }
    const map = new YAMLMap();
    for (const [name, one] of Object.entries(value as object)) {
      if (one === undefined) continue;
      const entry = one instanceof OverlayEntry ? one : new OverlayEntry(one);
      const key = new Scalar(name);
      if (entry.doubts.length > 0)
        key.commentBefore = comment(entry.doubts.map((doubt) => `${MARK} ${doubt}.`));
      doubts.push(
        ...entry.doubts.map(
          (doubt) => `${path[1] ?? (path[0] === "settings" ? "provider" : name)}: ${doubt}`,
        ),
      );
      map.add(new Pair(key, nodeOf(entry.value, [...path, name])));
    }
    return map;
  }

  document.setIn(["actions", 0, "update", "x-terraform"], nodeOf(extension, []));
  if (closing.length > 0) document.comment = comment(closing);
  return { text: document.toString({ lineWidth: 0 }), doubts };
}

/** Names come from the old schema, so no character of theirs may end the comment. */
function comment(lines: readonly string[]): string {
  return lines.map((line) => ` ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")}`).join("\n");
}

/**
 * An old argument that nothing matches is accepted for as long as it is empty, because modules
 * often pass null. It is never ignored on a guess, unless it only tunes the provider.
 */
export function addedEntry(
  name: string,
  { type, mode, flags }: AttributeRecord,
  isTunable = true,
): OverlayEntry | undefined {
  if (mode !== "optional" || !PLAIN_TYPE.test(type) || flags.includes("write-only"))
    return undefined;
  const value = { type, ...(flags.includes("sensitive") && { sensitive: true }) };
  return isTunable && TUNING.test(name)
    ? new OverlayEntry({ ...value, ignore: true }, [`${name} is accepted and has no effect`])
    : new OverlayEntry({ ...value, unsupported: true });
}
