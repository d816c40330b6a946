import { type Diagnostic, DiagnosticError } from "../../diagnostics/diagnostic.js";
import { type FeatureKind, unusableFeature } from "../../diagnostics/feature-codes.js";
import { attempt, placeAt, collecting } from "../errors.js";
import type { InferredDataSource, InferredResource } from "../inferred-provider.js";
import { isParameter, type Segment, shapeOf } from "../operations/path-template.js";
import type { SpecOperation } from "../operations/spec-operation.js";
import type { Candidate } from "../resources/candidates.js";
import type { Context } from "../resources/context.js";
import type { Plan } from "../resources/plan.js";
import type { SchemaRef } from "../schema/index.js";

/** What has been inferred before the features. */
export interface Inferred {
  /** Every resource of the spec, generated or not. */
  readonly candidates: readonly Candidate[];
  readonly resources: readonly InferredResource[];
  readonly dataSources: readonly InferredDataSource[];
  /** Whether `--only` keeps a name. */
  readonly isWanted: (name: string) => boolean;
  /** False under `infer: false`. */
  readonly keepsInferred: boolean;
}

/** What a message about one feature needs. */
export interface Subject {
  readonly kind: FeatureKind;
  readonly name: string;
  /** Its entry in `x-terraform`, or else its operation. */
  readonly ref: SchemaRef;
}

/** The resource at or below whose path an operation lies. */
export interface Owner {
  readonly plan: Plan;
  /** Undefined where it is not generated. */
  readonly resource: InferredResource | undefined;
}

/** What the features of one provider are inferred from, and what is found wrong on the way. */
export class Scope {
  readonly diagnostics: Diagnostic[] = [];
  readonly resources: ReadonlyMap<string, InferredResource>;
  readonly #plans = new Map<string, Plan>();

  constructor(
    readonly context: Context,
    readonly inferred: Inferred,
  ) {
    this.resources = new Map(inferred.resources.map((each) => [each.name, each]));
    for (const candidate of inferred.candidates) {
      const plan = candidate.kind === "ready" ? candidate.plan : undefined;
      const shape = plan && shapeOf(plan.draft.item.segments);
      if (plan && shape && !this.#plans.has(shape)) this.#plans.set(shape, plan);
    }
  }

  ownerOf({ template }: SpecOperation): Owner | undefined {
    const segments = template.segments.map(withoutVerb);
    for (let length = segments.length; length > 0; length--) {
      const plan = this.#plans.get(shapeOf(segments.slice(0, length)));
      if (plan) return { plan, resource: this.resources.get(plan.draft.name) };
    }
    return undefined;
  }

  /** Nothing where `work` fails, whose diagnostics are kept unless `explain` takes their text. */
  attempt<Result>(
    work: () => readonly Result[],
    explain?: (reason: string) => void,
  ): readonly Result[] {
    if (!explain) return collecting(this.diagnostics, work);
    return attempt(work, (diagnostics) => {
      explain(diagnostics.map(({ message }) => message).join(" "));
      return [];
    });
  }

  refuse({ kind, name, ref }: Subject, reason: string, remedy: string): never {
    const place = placeAt(this.context.reader, ref.pointer);
    throw new DiagnosticError([unusableFeature({ kind, name, reason, remedy }, place)]);
  }
}

const VERB = /(?<=\}):([\w-]+)$/;

/** The `restart` of `{name}:restart`. */
export function verbOf(segment: Segment | undefined): string | undefined {
  return isParameter(segment) ? VERB.exec(segment?.text ?? "")?.[1] : undefined;
}

function withoutVerb(segment: Segment): Segment {
  return { ...segment, text: segment.text.replace(VERB, "") };
}
