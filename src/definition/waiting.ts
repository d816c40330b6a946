import type { Path } from "./json.js";
import type { Operation } from "./operation.js";

/** Compared as text, in any letter case. */
export type StatusValues = readonly (string | number | boolean)[];

/** The task that a write starts. What is left out is looked for under its usual names. */
export interface Task {
  /** Reads the task. `{$task}` stands for its id. Without it, the reply gives a link. */
  readonly poll?: Operation;
  /** Where the write's reply holds the task's id. */
  readonly id?: Path;
  /** The header of the write's reply that holds the task's id, in place of `id`. */
  readonly header?: string;
  /** Where the write's reply holds the task's URL, if not in a header. */
  readonly link?: Path;
  /** Any other success is the object itself, and starts no task. */
  readonly only202?: boolean;
  /** The write's reply is just the task, or holds the object. */
  readonly reply?: "task" | "object";
  /** In the task, as are the other paths. */
  readonly status?: Path;
  readonly done?: StatusValues;
  readonly failed?: StatusValues;
  readonly message?: Path;
  /** The new object, its id or its URL. */
  readonly result?: Path;
}

/** An attribute that shows whether the object is still being worked on. */
export interface Readiness {
  /** A dotted attribute name, as is `message`. */
  readonly status: string;
  /** Where `status` leads through a list: the attributes that pick the element, and their values. */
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
