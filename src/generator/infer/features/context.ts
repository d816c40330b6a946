import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { type FeatureKind, unusableFeature } from "../../diagnostics/resource-codes.js";
import { placeAt } from "../errors.js";
import type { InferredDataSource, InferredResource } from "../inferred-provider.js";
import { isParameter, type Segment, shapeOf } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { SpecContext } from "../resources/context.js";
import type { ResourceMapping } from "../resources/mapping.js";
import type { Selectable } from "../resources/selectable.js";
import type { SchemaRef } from "../schema/index.js";

export interface FeatureInputs {
  /** Every resource of the spec is here, generated or not. */
  readonly selectables: readonly Selectable[];
  readonly resources: readonly InferredResource[];
  readonly dataSources: readonly InferredDataSource[];
  readonly isWanted: (name: string) => boolean;
  /** This flag is false under `infer: false`. */
  readonly keepsInferred: boolean;
}

export interface FeatureEntry {
  readonly kind: FeatureKind;
  readonly name: string;
  /** The reference leads to its entry in `x-terraform`, or else to its operation. */
  readonly ref: SchemaRef;
}

export interface Owner {
  readonly mapping: ResourceMapping;
  /** This field is undefined where the resource is not generated. */
  readonly resource: InferredResource | undefined;
}

export class FeatureContext {
  readonly diagnostics: Diagnostic[] = [];
  readonly resources: ReadonlyMap<string, InferredResource>;
  readonly #byShape = new Map<string, ResourceMapping>();

  constructor(
    readonly context: SpecContext,
    readonly inferred: FeatureInputs,
  ) {
    this.resources = new Map(inferred.resources.map((each) => [each.name, each]));
    for (const selectable of inferred.selectables) {
      const mapping = selectable.kind === "ready" ? selectable.mapping : undefined;
      const shape = mapping && shapeOf(mapping.candidate.item.segments);
      if (mapping && shape && !this.#byShape.has(shape)) this.#byShape.set(shape, mapping);
    }
  }

  ownerOf({ template }: SpecOperation): Owner | undefined {
    const segments = template.segments.map(withoutVerb);
    for (let length = segments.length; length > 0; length--) {
      const mapping = this.#byShape.get(shapeOf(segments.slice(0, length)));
      if (mapping) return { mapping, resource: this.resources.get(mapping.candidate.name) };
    }
    return undefined;
  }

  refuse({ kind, name, ref }: FeatureEntry, reason: string, remedy: string): never {
    const place = placeAt(this.context.reader, ref.pointer);
    throw unusableFeature.asError({ kind, name, reason, remedy }, place);
  }
}

const VERB = /(?<=\}):([\w-]+)$/;

/** The verb of `{name}:restart` is `restart`. */
export function verbOf(segment: Segment | undefined): string | undefined {
  return isParameter(segment) ? VERB.exec(segment?.text ?? "")?.[1] : undefined;
}

function withoutVerb(segment: Segment): Segment {
  return { ...segment, text: segment.text.replace(VERB, "") };
}
