import { Decimal } from "../../values/decimal.js";

const INT64 = { min: Decimal.from(-(2n ** 63n)), max: Decimal.from(2n ** 63n - 1n) };

/** No float is sent: the engine reads a string at the precision of a configuration's literal. */
export function packNumber(number: Decimal): bigint | string {
  const fits = number.isInteger && number.compare(INT64.min) >= 0 && number.compare(INT64.max) <= 0;
  return fits ? BigInt(number.toString()) : number.toString();
}

/** The result is undefined for an infinity. */
export function unpackNumber(packed: number | bigint | string): Decimal | undefined {
  return Decimal.parse(String(packed));
}
