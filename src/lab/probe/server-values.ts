import { isDeepStrictEqual } from "node:util";
import {
  Decimal,
  entriesOf,
  fromLiteral,
  isScalar,
  matchesPattern,
  member,
  type ObjectValue,
  valueAt,
} from "../../runtime/values/index.js";
import { areIdentifiers, likeness } from "../sandbox/likeness.js";
import type { ObservedChange } from "./change-experiment.js";
import type { ProbedField } from "./fields.js";
import { type FindingsRecorder, quoted } from "./findings.js";
import { holdsMark } from "./marks.js";
import { partOf } from "./trial-input.js";
import type { TrialRunner } from "./trial-runner.js";

// These findings about the server's own values come from the other experiments' reads.

const MIN_UPDATES = 5;

/** A computed value may move although it counts as stable, or stay although it does not. */
export function judgeComputed(
  { updates, mark }: TrialRunner,
  field: ProbedField,
  created: readonly ObjectValue[],
  notes: FindingsRecorder,
): void {
  const { path, attribute: own } = field;
  if (path.length > 1 || own.mode !== "computed" || own.volatile || own.importId) return;
  const values = created.map((object) => valueAt(object, path));
  const moves = updates.filter(
    ([before, after]) => !isDeepStrictEqual(valueAt(before, path), valueAt(after, path)),
  ).length;
  // What holds a name follows it, also where no rename was tried.
  if (updates.length < MIN_UPDATES || field.isAddress || holdsMark(values, mark)) return;
  const seen = `It changed in ${moves} of ${updates.length} updates.`;
  if (own.stable && moves > 0 && !own.follows?.length && !own.copyOf) {
    notes.propose("volatile", true, [seen]);
  }
  if (!own.stable && moves === 0 && areIdentifiers(values)) {
    notes.propose("volatile", false, [seen, "Each object has a value of its own."]);
  }
}

/** A schema's default may not be what a create gives. */
export function judgeDefault(
  { usual, mark, canRecreate }: TrialRunner,
  field: ProbedField,
  created: readonly ObjectValue[],
  notes: FindingsRecorder,
): void {
  const { path, attribute: own } = field;
  const [first, ...others] = created.map((object) => valueAt(object, path));
  if (!canRecreate || own.mode !== "optional" || own.default === undefined) return;
  if (!isScalar(first) || field.sensitive || valueAt(usual, path) !== undefined) return;
  const isSteady = others.every((one) => isDeepStrictEqual(one, first)) && !holdsMark(first, mark);
  const isStated = likeness(fromLiteral(own.default), first) > 0 || field.type.kind === "json";
  if (!isSteady || isStated || first === "") return;
  const value = first instanceof Decimal ? Number(first) : first;
  notes.propose("serverDefault", value, [
    "Two creates without it gave this, and not the spec's default.",
  ]);
}

/** A key is the server's if it adds it to each new object's map, and also to one that was sent. */
export function judgeMapKeys(
  field: ProbedField,
  { input, outcome }: ObservedChange,
  created: readonly ObjectValue[],
  usual: ObjectValue,
  notes: FindingsRecorder,
): void {
  const { type } = field;
  if (type.kind !== "map") return;
  const sent = partOf(input);
  const dropped = entriesOf(sent).find(([key]) => member(outcome.stored, key) === undefined);
  if (dropped) notes.unexplained(`The server dropped the key ${quoted(dropped[0])}.`);
  const { extra, serverKeys } = type;
  if (extra || outcome.previous === undefined) return;
  const added = entriesOf(outcome.stored)
    .map(([key]) => key)
    .filter((key) => serverKeys === undefined || !matchesPattern(serverKeys, key))
    .filter((key) => !member(sent, key) && !valueAt(usual, [...input.path, key]))
    .filter((key) => created.every((one) => valueAt(one, [...input.path, key]) !== undefined));
  if (added.length === 0) return;
  const pattern = `^(${added.map((key) => key.replace(/[^\w-]/g, "\\$&")).join("|")})$`;
  const evidence = `The server adds ${added.map(quoted).join(", ")} to every map.`;
  const earlier = { ...outcome, json: outcome.previous };
  notes.propose(
    "serverKeys",
    serverKeys ? `${serverKeys}|${pattern}` : pattern,
    [evidence],
    [outcome, earlier],
  );
}
