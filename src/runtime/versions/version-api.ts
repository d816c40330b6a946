import type { ApiClient, ApiReply } from "../http/types.js";
import type { Operation } from "../../definition/operation.js";
import { withContext } from "../calls/parameters.js";
import { expectJson, expectSuccess, quote } from "../http/reply.js";
import { ResourceApi } from "../calls/resource-api.js";
import { sleep } from "../base/deadline.js";
import { ProviderError, type Call } from "../base/errors.js";
import { coerceScalar } from "../values/coerce.js";
import { canonicalJson, fromLiteral, type Json } from "../values/json.js";
import { isScalar, type Scalar } from "../values/value.js";
import { jsonAt, withJsonAt } from "../wire/json-path.js";
import { VersionHistory, type Version } from "./history.js";
import { formatMarker, parseMarker, type Marker } from "./marker.js";
import type { Versions } from "../../definition/versioning.js";

/** The pauses while a new clone is not yet visible, in milliseconds. */
const VISIBILITY_PAUSES = [50, 100, 200, 400, 800, 1600, 3200, 6400, 12800];

function scalarAt(json: Json | undefined, dotted: string | undefined): Scalar | undefined {
  const value = dotted === undefined ? undefined : jsonAt(json, dotted.split("."));
  return isScalar(value) ? value : undefined;
}

/** The calls that manage one parent's versions. */
export class VersionApi {
  constructor(
    private readonly versions: Versions,
    private readonly client: () => ApiClient,
    private readonly parameters: Readonly<Record<string, string>>,
  ) {}

  /** A client whose operations can name this parent and one of its versions. */
  clientAt(version: string): () => ApiClient {
    return () => withContext(this.client(), { ...this.parameters, version });
  }

  /** Null if the parent is gone. */
  async history(call: Call): Promise<VersionHistory | null> {
    const listed = await this.apiAt("").elements(this.versions.list, {}, call);
    return (
      listed && new VersionHistory(listed.map((json) => this.toVersion(json, this.versions.list)))
    );
  }

  async existingHistory(call: Call): Promise<VersionHistory> {
    const history = await this.history(call);
    if (history) return history;
    throw new ProviderError("The parent is gone", "Its versions cannot be listed. Plan again.");
  }

  /** Gives the marker for the new draft, once it is visible. */
  async clone(source: string | undefined, call: Call): Promise<Marker> {
    if (source === undefined) {
      throw new ProviderError("No version to clone", "The API lists no version of this object.");
    }
    const operation = { ...this.versions.clone, idempotent: false };
    const reply = await this.send(operation, source, call);
    const { number } = this.toVersion(
      jsonAt(expectJson(reply), operation.envelope ?? []),
      operation,
    );
    await untilVisible(call, async () => (await this.history(call))?.has(number) ?? false);
    return { draft: number, source };
  }

  get hasMarker(): boolean {
    return this.versions.update !== undefined && this.versions.fields.marker !== undefined;
  }

  /** Does nothing where the API has no marker. */
  async mark(marker: Marker, call: Call): Promise<void> {
    const { update, fields } = this.versions;
    if (!update || fields.marker === undefined) return;
    const json = withJsonAt(undefined, fields.marker.split("."), formatMarker(marker));
    await untilVisible(call, async () => {
      const reply = await this.apiAt(marker.draft).send(update, {}, call, { desired: {}, json });
      if (reply.status !== 404) expectSuccess(reply);
      return reply.status !== 404;
    });
  }

  async validate(draft: string, call: Call): Promise<void> {
    const { validate, valid = {} } = this.versions;
    if (!validate) return;
    const reply = expectSuccess(await this.send(validate, draft, call));
    const isValid = Object.entries(valid).every(([dotted, wanted]) => {
      const held = jsonAt(expectJson(reply), [...(validate.envelope ?? []), ...dotted.split(".")]);
      return held !== undefined && canonicalJson(held) === canonicalJson(fromLiteral(wanted));
    });
    if (isValid) return;
    throw new ProviderError(
      "The draft is not valid",
      `Version ${draft} was not activated, and what is live has not changed. ${reply.label} says:\n\n${quote(reply)}`,
    );
  }

  /** Refuses if `replaces` is no longer the active version: the draft would undo the newer one. */
  async activate(draft: string, replaces: string | undefined, call: Call): Promise<void> {
    const { active } = await this.existingHistory(call);
    if (active === draft) return;
    if (active !== replaces && active !== undefined) {
      throw new ProviderError(
        "Another version went live",
        `Version ${active} was activated while draft ${draft} was being written, so the draft was not. Plan again to build on version ${active}.`,
      );
    }
    const reply = await this.send(this.versions.activate, draft, call);
    // A repeated request is refused if the first one got through.
    if (reply.status >= 300 && (await this.history(call))?.active !== draft) expectSuccess(reply);
  }

  /** Takes the parent offline, where the API can and it is live. */
  async deactivate(call: Call): Promise<void> {
    const { deactivate } = this.versions;
    const active = deactivate && (await this.history(call))?.active;
    if (!deactivate || active === undefined) return;
    const reply = await this.send(deactivate, active, call);
    if (reply.status >= 300 && (await this.history(call))?.active === active) expectSuccess(reply);
  }

  private apiAt(version: string): ResourceApi {
    return new ResourceApi({}, this.clientAt(version));
  }

  private send(operation: Operation, version: string, call: Call): Promise<ApiReply> {
    return this.apiAt(version).send(operation, {}, call);
  }

  private toVersion(json: Json | undefined, from: Operation): Version {
    const { fields } = this.versions;
    const number = scalarAt(json, fields.number);
    if (number === undefined) {
      throw new ProviderError(
        "A version has no number",
        `The reply to ${from.method} ${from.path} lacks ${fields.number}. The provider's spec needs the right field in x-versioned-parent.`,
      );
    }
    const flag = (field: string | undefined): boolean =>
      coerceScalar({ kind: "bool" }, scalarAt(json, field) ?? false) === true;
    return {
      number: String(number),
      active: flag(fields.active),
      locked: flag(fields.locked),
      marker: parseMarker(String(scalarAt(json, fields.marker) ?? "")),
    };
  }
}

/** Waits out the time in which an API that is only eventually consistent denies a new draft. */
export async function untilVisible(call: Call, isVisible: () => Promise<boolean>): Promise<void> {
  for (const pause of VISIBILITY_PAUSES) {
    if (await isVisible()) return;
    await sleep(pause, call.signal, "The new draft was not yet visible.");
  }
  throw new ProviderError(
    "The new draft cannot be read",
    "The API made a clone, but does not show it. What is live has not changed. Apply again.",
  );
}
