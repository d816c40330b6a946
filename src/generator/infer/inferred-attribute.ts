import type {
  Attribute,
  AttributeOptions,
  ListType,
  MapType,
  ObjectType,
  ScalarType,
} from "../../definition/attribute.js";

// While inference works, it keeps attributes in lists, each with its name and its reasons.

export interface InferredAttribute extends Pick<Attribute, "mode"> {
  readonly name: string;
  readonly type: InferredType;
  /** Only options that differ from their default are here. */
  readonly options: AttributeOptions;
  /** The reasons say why it has its mode and why it replaces. */
  readonly reasons: readonly string[];
}

export type InferredType = ScalarType | InferredObject | InferredList | InferredMap;

export interface InferredObject extends Omit<ObjectType, "attributes"> {
  readonly attributes: readonly InferredAttribute[];
}

export interface InferredList extends Omit<ListType, "element"> {
  readonly element: InferredType;
}

export interface InferredMap extends Omit<MapType, "element"> {
  readonly element: InferredType;
}
