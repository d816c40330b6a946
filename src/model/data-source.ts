import type { AttributeModel } from "./attribute.js";
import type { GoneModel, OperationModel } from "./operation.js";

/** The fields mean what those of the same name in `runtime/data-sources/definition.ts` do. */
export interface DataSourceModel {
  /** Without the provider's prefix. */
  readonly name: string;
  /** A `lookup` reads one object of its resource, and has no attributes of its own. */
  readonly kind: "lookup" | "object" | "list";
  readonly resource?: string;
  readonly description?: string;
  readonly deprecated?: true;
  readonly operation: OperationModel;
  readonly gone?: GoneModel;
  readonly parameters: readonly AttributeModel[];
  readonly filters: readonly AttributeModel[];
  readonly separators?: Readonly<Record<string, string>>;
  /** Of the object or of an element, beside the resource's. */
  readonly attributes: readonly AttributeModel[];
  readonly guesses: readonly string[];
}
