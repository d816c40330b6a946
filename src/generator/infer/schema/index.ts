export { checkExtension, checkExtensionNames } from "./check-extension.js";
export { propertySettings } from "./extensions.js";
export type { FlatSchema } from "./flat-schema.js";
export { inferAttributes, inferParameter } from "./infer-attributes.js";
export { attributeName, BLOCK_NAME, claimName, RESERVED_NAMES } from "./names.js";
export { type AttributeRequest, type InferredAttributes } from "./request.js";
export { withoutWriteOnlySecrets, withWriteOnlySecrets } from "./write-only.js";
export { isShownOnce } from "./secrets.js";
export { defined } from "./value-schemas.js";
export { SchemaReader } from "./schema-reader.js";
export {
  allOf,
  child,
  elements,
  entries,
  nothingAt,
  resolve,
  rootRef,
  type DanglingRef,
  type Resolved,
  type SchemaRef,
} from "./schema-ref.js";
