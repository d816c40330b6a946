import { member, type ObjectValue } from "../values/value.js";

export interface ChildName {
  /** The name lacks the provider's prefix. */
  readonly resource: string;
  readonly importId: string;
}

export function formatName({ resource, importId }: ChildName): string {
  return `${resource}/${importId}`;
}

/** Messages name a child in this form. */
export function showName({ resource, importId }: ChildName): string {
  return `${resource} ${JSON.stringify(importId)}`;
}

export function parseName(text: string): ChildName | undefined {
  const [, resource, importId] = /^([^/]+)\/(.+)$/s.exec(text) ?? [];
  return resource && importId ? { resource, importId } : undefined;
}

/** A revision names a flat child, and the version in which it was last written. */
export interface Revision extends ChildName {
  readonly version: string;
}

export function formatRevision(revision: Revision): string {
  return `${formatName(revision)}@${revision.version}`;
}

/** The result is undefined for other text, which `components` may also hold. */
export function parseRevision(text: string): Revision | undefined {
  const [, name = "", version] = /^(.+)@([^@]+)$/s.exec(text) ?? [];
  const child = parseName(name);
  return child && version ? { ...child, version } : undefined;
}

export function revisionIn(state: ObjectValue | null): Revision | undefined {
  const text = member(state, "revision");
  return typeof text === "string" ? parseRevision(text) : undefined;
}
