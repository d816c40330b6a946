import type { Attributes } from "./attribute.js";
import { argumentsOf, type Query } from "./data-source.js";
import type { Operation } from "./operation.js";

/** An invocation is one request that a configuration fills in. */
export interface Invocation extends Query {
  /** The attributes are the fields of its body and, for an ephemeral resource, of its reply. */
  readonly attributes?: Attributes;
}

export interface ActionDefinition extends Invocation {
  readonly invoke: Operation;
  /** The request and its task may take this long, by default `20m`. */
  readonly timeout?: string;
}

/** The action puts a given version of a versioned parent live. */
export interface VersionActivation {
  /** The parent's resource has this name, without the provider's prefix. */
  readonly activates: string;
}

/** The placeholders of `renew` and `close` name arguments, or attributes of the reply to `open`. */
export interface EphemeralDefinition extends Invocation {
  readonly open: Operation;
  readonly renew?: Operation;
  /** The duration is given together with `renew`. */
  readonly renewEvery?: string;
  readonly close?: Operation;
}

/** An ephemeral resource has its results beside its arguments. */
export function invocationAttributes(invocation: Invocation): Attributes {
  return { ...argumentsOf(invocation), ...invocation.attributes };
}
