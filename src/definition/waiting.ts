import type { Path } from "./json.js";
import type { Operation } from "./operation.js";

/** Statuses are compared as text, in any letter case. */
export type StatusValues = readonly (string | number | boolean)[];

/** A write starts a task. What is left out here is looked for under its usual names. */
export interface Task {
  /** The poll reads the task, whose id is `{$task}`. Without it, the reply gives a link. */
  readonly poll?: Operation;
  /** The write's reply holds the task's id here. */
  readonly id?: Path;
  /** This header of the write's reply holds the task's id, in place of `id`. */
  readonly header?: string;
  /** The write's reply holds the task's URL here, if not in a header. */
  readonly link?: Path;
  /** Any other success is the object itself, and starts no task. */
  readonly only202?: boolean;
  /** The write's reply is just the task, or holds the object. */
  readonly reply?: "task" | "object";
  /** This path and those below lead into the task. */
  readonly status?: Path;
  readonly done?: StatusValues;
  readonly failed?: StatusValues;
  readonly message?: Path;
  /** The result is the new object, its id or its URL. */
  readonly result?: Path;
}

/** An attribute may show whether the object is still being worked on. */
export interface Readiness {
  /** `status` and `message` are dotted attribute names. */
  readonly status: string;
  /** If `status` leads through a list, these attributes and their values pick the element. */
  readonly where?: Readonly<Record<string, string>>;
  /** With it, any other value is pending. */
  readonly done?: StatusValues;
  /** With it, any other value is done. */
  readonly pending?: StatusValues;
  /** Such a status may be waiting for a person, so it is pending only for a short while. */
  readonly briefly?: StatusValues;
  readonly failed?: StatusValues;
  readonly message?: string;
}
