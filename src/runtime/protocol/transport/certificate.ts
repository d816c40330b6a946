import { generateKeyPairSync, sign } from "node:crypto";

export interface Certificate {
  readonly der: Buffer;
  /** The certificate and the key are PEM text. */
  readonly cert: string;
  readonly key: string;
}

const HOST = "localhost";
/** The identifiers are 1.2.840.10045.4.3.2, 2.5.4.3 and 2.5.29.17 in DER. */
const OID = { ecdsaWithSha256: "2a8648ce3d040302", commonName: "550403", altName: "551d11" };
const TAG = {
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  oid: 0x06,
  utf8String: 0x0c,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
  dnsName: 0x82,
  version: 0xa0,
  extensions: 0xa3,
};

/** The certificate is self-signed, for `localhost`. Its dates are moot: its key is never kept. */
export function createCertificate(): Certificate {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const algorithm = sequence(oid(OID.ecdsaWithSha256));
  const name = sequence(tagged("set", sequence(oid(OID.commonName), tagged("utf8String", HOST))));
  const altName = tagged("octetString", sequence(tagged("dnsName", HOST)));
  const version3 = tagged("integer", Buffer.of(2));
  const serialNumber = tagged("integer", Buffer.of(1));
  const body = sequence(
    tagged("version", version3),
    serialNumber,
    algorithm,
    name,
    sequence(tagged("utcTime", "700101000000Z"), tagged("generalizedTime", "99991231235959Z")),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    tagged("extensions", sequence(sequence(oid(OID.altName), altName))),
  );
  const unusedBits = Buffer.of(0);
  const signature = tagged("bitString", unusedBits, sign("sha256", body, privateKey));
  const der = sequence(body, algorithm, signature);
  return {
    der,
    cert: `-----BEGIN CERTIFICATE-----\n${der.toString("base64")}\n-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: "sec1", format: "pem" }).toString(),
  };
}

/** A DER value must be under 64 KiB here. */
function tagged(tag: keyof typeof TAG, ...content: (Buffer | string)[]): Buffer {
  const body = Buffer.concat(content.map((part) => Buffer.from(part)));
  const size = body.length;
  const length =
    size < 0x80 ? [size] : size < 0x100 ? [0x81, size] : [0x82, size >> 8, size & 0xff];
  return Buffer.concat([Buffer.of(TAG[tag], ...length), body]);
}

function sequence(...members: Buffer[]): Buffer {
  return tagged("sequence", ...members);
}

function oid(hex: string): Buffer {
  return tagged("oid", Buffer.from(hex, "hex"));
}
