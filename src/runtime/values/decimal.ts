const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,9}))?$/i;

/** Beyond this many zeros a number is written with an exponent, so `1e999999999` stays short. */
const MAX_PADDING = 400;

/** A decimal is exact. Two spellings of one number have the same `toString()`. */
export class Decimal {
  /** The value is `sign × 0.digits × 10^point`; `digits` has no outer zeros. */
  private constructor(
    private readonly sign: -1 | 0 | 1,
    private readonly digits: string,
    private readonly point: number,
  ) {}

  /** The result is undefined for text that is no decimal number. */
  static parse(text: string): Decimal | undefined {
    const match = DECIMAL.exec(text);
    if (!match) return undefined;
    const [, sign, whole = "", fraction = "", exponent = "0"] = match;
    const all = whole + fraction;
    const first = all.search(/[1-9]/);
    if (first < 0) return new Decimal(0, "", 0);
    let end = all.length;
    while (all[end - 1] === "0") end--;
    const point = whole.length - first + Number(exponent);
    return new Decimal(sign === "-" ? -1 : 1, all.slice(first, end), point);
  }

  /** A JavaScript number counts as its shortest spelling: `0.1` is one tenth. */
  static from(value: string | number | bigint): Decimal {
    const parsed = Decimal.parse(String(value));
    if (!parsed) throw new RangeError(`${String(value)} is not a finite decimal number`);
    return parsed;
  }

  get isInteger(): boolean {
    return this.point >= this.digits.length;
  }

  /** The result is negative, zero or positive, as for `Array.prototype.sort`. */
  compare(other: Decimal): number {
    if (this.sign !== other.sign) return this.sign - other.sign;
    if (this.point !== other.point) return this.sign * (this.point - other.point);
    if (this.digits === other.digits) return 0;
    return this.digits < other.digits ? -this.sign : this.sign;
  }

  /** The result is the nearest JavaScript number, which may not be exact. */
  toNumber(): number {
    return Number(this.toString());
  }

  toString(): string {
    const { digits, point } = this;
    if (this.sign === 0) return "0";
    const sign = this.sign < 0 ? "-" : "";
    const padding = Math.max(-point, point - digits.length);
    if (padding > MAX_PADDING) return `${sign}${digits}e${String(point - digits.length)}`;
    if (point <= 0) return `${sign}0.${"0".repeat(padding)}${digits}`;
    if (this.isInteger) return sign + digits + "0".repeat(padding);
    return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
  }
}
