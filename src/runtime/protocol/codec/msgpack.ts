import { Decoder, Encoder, ExtData } from "@msgpack/msgpack";
import { Decimal } from "../../values/decimal.js";

/** The library refuses the key `__proto__`, so it and its lookalikes pass with one more `_`. */
const PROTO = "__proto__";

const decoder = new Decoder({
  useBigInt64: true,
  // The library's own decoding drops a byte order mark from the start of a long string.
  rawStrings: true,
  keyDecoder: {
    canBeCached: () => true,
    decode(bytes, offset, length) {
      const key = unpackText(bytes.subarray(offset, offset + length));
      return key.startsWith(PROTO) ? `${key}_` : key;
    },
  },
});

const encoder = new Encoder({ useBigInt64: true, maxDepth: Infinity });

export const PACKED_UNKNOWN = new ExtData(0, new Uint8Array(1));

const INT64 = { min: Decimal.from(-(2n ** 63n)), max: Decimal.from(2n ** 63n - 1n) };

/** The result's strings need `unpackText`, and its maps need `unpackEntries`. */
export function unpack(bytes: Uint8Array): unknown {
  return decoder.decode(bytes);
}

export function pack(packed: unknown): Uint8Array {
  return encoder.encode(packed);
}

/** An unknown is extension 0, or 12 with what is known of it, which a provider may ignore. */
export function isPackedUnknown(packed: unknown): boolean {
  return packed instanceof ExtData;
}

export function unpackText(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}

export function unpackEntries(map: object): [string, unknown][] {
  return Object.entries(map).map(([key, value]) => [
    key.startsWith(PROTO) ? key.slice(0, -1) : key,
    value,
  ]);
}

/** Half of a surrogate pair, which JSON can hold, has no UTF-8. */
export function packText(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** No float is sent: the engine reads a string at the precision of a configuration's literal. */
export function packNumber(number: Decimal): bigint | string {
  const fits = number.isInteger && number.compare(INT64.min) >= 0 && number.compare(INT64.max) <= 0;
  return fits ? BigInt(number.toString()) : number.toString();
}
