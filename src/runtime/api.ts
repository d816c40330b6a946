// The lab uses these parts of the runtime to call an API, and to answer as one.
export { withTimeLimit } from "./base/deadline.js";
export {
  ProviderError,
  codedError,
  kindIn,
  RESET_CODE,
  type Call,
  type ErrorCode,
} from "./base/errors.js";
export { envelopeIn } from "./calls/envelope.js";
export { type Snapshot, ResourceApi } from "./calls/resource-api.js";
export { RESULT_FIELDS, RESULT_ID_FIELDS, RESULT_LINK_FIELDS } from "./calls/usual-fields.js";
export { createClient } from "./http/client.js";
export { type Connection } from "./http/connection.js";
export { ApiError, quote } from "./http/reply.js";
export { type ApiClient, type ApiReply } from "./http/types.js";
export { desiredState } from "./lifecycle/desired.js";
export { importIdAttribute, isFindable } from "./lifecycle/import-id.js";
export { manageResource } from "./lifecycle/managed-resource.js";
export { clearingValue } from "./lifecycle/removal.js";
export { connectionFor } from "./provider/settings.js";
export { HttpSteps } from "./remote/http-steps.js";
export { ObjectWatch } from "./remote/object-watch.js";
export { retryOnStaleWrite } from "./remote/stale-write.js";
export { type Write } from "./remote/steps.js";
export { isListed, type TypedKind, typedKinds, versionReader } from "./versions/kinds.js";
export { Parents, parametersOf } from "./versions/parents.js";
export { parseRevision } from "./versions/revision.js";
export { decodeObject } from "./wire/decode.js";
export { encodeValue, isSent } from "./wire/encode.js";
export { jsonAt, withJsonAt } from "./wire/json-path.js";
export { redact, secretsIn } from "./wire/secrets.js";
export { likeliestVariants } from "./wire/variants.js";
export { merged } from "./wire/json-edits.js";
export { NOT_ABOUT_THE_OBJECT } from "./calls/reply-meaning.js";
export { withAddress } from "./lifecycle/location.js";
