import { setMaxListeners } from "node:events";
import { PbfReader, PbfWriter, type DeepPartial } from "pbf";
import { interruption } from "../../base/deadline.js";
import { toDiagnostic, type Call, type ProviderDiagnostic } from "../../base/errors.js";
import type { Schema } from "../../lifecycle/types.js";
import type { Attributes } from "../../../definition/attribute.js";
import type { ObjectValue } from "../../values/value.js";
import { decodeObject } from "../codec/decode-value.js";
import { encodeObject } from "../codec/encode-value.js";
import { encodePath } from "../codec/path.js";
import type { RpcMethod } from "../transport/grpc-server.js";
import * as wire from "../wire/messages.js";

function newController(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

let stopping = newController();

/** A process that outlives an interrupted run serves the next one. */
export function resumeCalls(): void {
  if (stopping.signal.aborted) stopping = newController();
}

export function interruptCalls(): void {
  stopping.abort(interruption());
}

/** An engine call converts its own values, and gathers its diagnostics. */
export class EngineCall implements Call {
  readonly signal: AbortSignal = stopping.signal;
  private readonly reported: ProviderDiagnostic[] = [];
  private attributes: Attributes = {};
  private subject: ObjectValue | null = null;

  readonly report = (diagnostic: ProviderDiagnostic): void => {
    this.reported.push(diagnostic);
  };

  /** From here on, the values of the call follow the owner's schema. */
  about<Owner extends { readonly schema: Schema }>(owner: Owner): Owner {
    this.attributes = owner.schema.attributes;
    return owner;
  }

  decode(value: wire.DynamicValue | undefined): ObjectValue | null {
    return value?.msgpack?.length ? decodeObject(value.msgpack, this.attributes) : null;
  }

  /** The paths of the call's diagnostics lead through the value that this decodes. */
  decodeSubject(value: wire.DynamicValue | undefined): ObjectValue | null {
    this.subject = this.decode(value);
    return this.subject;
  }

  encode(value: ObjectValue | null): wire.DynamicValue {
    return { msgpack: encodeObject(value, this.attributes, this) };
  }

  diagnostics(): DeepPartial<wire.Diagnostic>[] {
    const { ERROR, WARNING } = wire.DiagnosticSeverity;
    return this.reported.map(({ severity, summary, detail, path = [] }) => {
      const { steps } = encodePath(path, this.attributes, this.subject);
      // The engines find the line of an attribute or its element, and none for a longer path.
      const attribute = { steps: steps.slice(0, steps[1]?.attributeName === undefined ? 2 : 1) };
      return {
        severity: severity === "error" ? ERROR : WARNING,
        summary,
        detail,
        attribute: attribute.steps.length > 0 ? attribute : undefined,
      };
    });
  }
}

/** What `handle` throws becomes a diagnostic, beside the fields that `afterError` gives. */
export function method<Request, Response extends object>(
  read: (reader: PbfReader) => Request,
  write: (response: Response, writer: PbfWriter) => void,
  handle: (request: Request, call: EngineCall) => NoInfer<Response> | Promise<NoInfer<Response>>,
  afterError?: (request: Request) => NoInfer<Response>,
): RpcMethod {
  return async (bytes) => {
    const request = read(new PbfReader(bytes));
    const call = new EngineCall();
    let response: Response | undefined;
    try {
      response = await handle(request, call);
    } catch (error) {
      call.report(toDiagnostic(error));
      response = afterError?.(request);
    }
    const writer = new PbfWriter();
    write({ ...response, diagnostics: call.diagnostics() } as Response, writer);
    return writer.finish();
  };
}

/** This call answers with events. After an error there are only those that `finish` adds. */
export function streamMethod<Request, Event extends object>(
  read: (reader: PbfReader) => Request,
  write: (event: Event, writer: PbfWriter) => void,
  handle: (request: Request, call: EngineCall) => Promise<NoInfer<Event>[]>,
  finish: (events: Event[], diagnostics: DeepPartial<wire.Diagnostic>[]) => NoInfer<Event>[],
): RpcMethod {
  return async (bytes) => {
    const call = new EngineCall();
    const events = await handle(read(new PbfReader(bytes)), call).catch((error: unknown) => {
      call.report(toDiagnostic(error));
      return [];
    });
    return finish(events, call.diagnostics()).map((event) => {
      const writer = new PbfWriter();
      write(event, writer);
      return writer.finish();
    });
  };
}
