import * as rules from "../../src/runtime/values/rules/index.js";

const block = (body: string, label = "CERTIFICATE") =>
  `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
const each = (...texts: string[]) => texts.map((text) => [text]);

/** For each rule: rows of equal spellings, each row another value, and text that it cannot read. */
export const SPELLINGS = [
  {
    rule: rules.lowercase,
    values: [["Ann", "ANN", "ann"], ["É", "é"], ...each("e", "ann ")],
    unread: [""],
  },
  { rule: rules.trim, values: [["a b", " a b\n", "\ta b"], ...each("a  b", "A b")], unread: [""] },
  {
    rule: rules.whitespace,
    values: [["a b", "a \t b", "a\r\nb\r\n", " a\nb"], ...each("ab", "A b")],
    unread: [""],
  },
  {
    rule: rules.unicode,
    values: [["\u00e9", "e\u0301"], ...each("e", "\ufb01", "fi", "²", "2")],
    unread: [""],
  },
  {
    rule: rules.json,
    values: [
      ['{"a":1,"b":[2]}', '{ "b": [2.0],\n "\\u0061": 1e0 }'],
      ['{"__proto__":1}', '{ "__proto__": 1.0 }'],
      ...each(
        "[1,2]",
        "[2,1]",
        "1",
        '"1"',
        "{}",
        '{"a":null}',
        "[]",
        "null",
        '"a"',
        '{"__proto__":"a"}',
        '{"__proto__":{}}',
      ),
      ...each("9007199254740992", "9007199254740993", "0.1", "0.10000000000000001"),
    ],
    unread: ["", "a", "{a: 1}", "[1,2,]", "01"],
  },
  {
    rule: rules.yaml,
    values: [
      ["a: 1\nb: [x]", "# note\nb:\n  - 'x'\na: 1.0\n", '---\n{"a": 0x1, "b": ["x"]}'],
      ["a: &x {k: 1}\nb: {<<: *x}", "a: {k: 1}\nb: {k: 1}"],
      ["a: |\n  x\n", 'a: "x\\n"'],
      ["a: 1\n---\nb: 2", "---\na: 1\n---\nb:  2\n"],
      ...each(
        "a: 1",
        "a: '1'",
        "1: a",
        "'1': a",
        "a: x",
        "a: 0755",
        "a: 755",
        "a: .inf",
        "a: .nan",
        "a: null",
      ),
      ...each(
        "[1, 2]",
        "[2, 1]",
        "9007199254740992",
        "9007199254740993",
        "0.1",
        "0.10000000000000001",
      ),
      ...each("{}", "__proto__: a", "a: 1\n---\nb: 3"),
    ],
    unread: ["", "# note", "a: [", "a: !Ref x", "a: !Sub x", "a: *missing"],
  },
  {
    rule: rules.number,
    values: [
      ["1.50", "1.5", "+15e-1"],
      ["0", "-0.0"],
      ...each("15", "-1.5", "9007199254740992", "9007199254740993", "1e400", "1e401"),
    ],
    unread: ["", " ", "0x0f", "1,5", "NaN", "1.5.0"],
  },
  {
    rule: rules.version,
    values: [
      ["6", "6.0", "6.0.0"],
      ["6.0.0-rc.0", "6-rc.0"],
      ["v6.0", "v6"],
      ["0", "0.0"],
      ...each("6.1", "6.10", "6.01", "6.0.1", "60", "6-rc", "6+1"),
    ],
    unread: ["", "latest", "6.", "6..0", "6.x.0"],
  },
  {
    rule: rules.duration,
    values: [
      ["1h", "1h0m0s", "PT1H", "3600", "60m", "3600.0s", "PT0,5H30M"],
      ["1d", "P1D", "24h"],
      ["1w1s", "P1WT1S"],
      ["0.3s", "100ms200ms", "300000µs", ".3"],
      ["0", "0s", "-PT0S"],
      ["1m", "PT1M"],
      ...each("-1h", "1h1ns", "1ms", "30d", "9007199254740993ns", "9007199254740992ns"),
    ],
    unread: ["", "P", "PT", "P1DT", "P1M", "1M", "P1Y", "1h30", "h", "1x", "--1h"],
  },
  {
    rule: rules.timestamp,
    values: [
      [
        "2024-03-01T00:00:00Z",
        "2024-02-29T19:00:00.000-05:00",
        "2024-03-01 05:30+0530",
        "2024-03-01t00:00:00z",
      ],
      ["2024-03-01T00:00:00", "2024-03-01 00:00:00.0"],
      ...each(
        "2024-03-01T00:00:00.000000001Z",
        "2024-03-01T00:00:00.000000002Z",
        "2024-03-01T00:00:00+01:00",
      ),
      ...each("0024-03-01T00:00:00Z", "1924-03-01T00:00:00Z"),
    ],
    unread: [
      "",
      "2024-03-01",
      "2024-02-30T00:00:00Z",
      "2024-02-29T23:59:60Z",
      "2024-13-01T00:00:00Z",
      "March 1",
    ],
  },
  {
    rule: rules.ip,
    values: [
      ["2001:db8::1", "2001:0DB8:0:0:0:0:0:0001", "2001:db8::1/128"],
      ["2001:db8::/32", "2001:0db8:0::/32"],
      ["10.0.0.1", "10.0.0.1/32"],
      ["::ffff:10.0.0.1", "::FFFF:a00:1"],
      ...each(
        "10.0.0.1/24",
        "10.0.0.0/24",
        "10.0.0.0/25",
        "8.0.0.1",
        "::10.0.0.1",
        "fe80::1%eth0",
        "fe80::1%eth1",
        "2001:db8::",
        "0.0.0.0/0",
        "::/0",
      ),
    ],
    unread: ["", "010.0.0.1", "10.1", "167772161", "10.0.0.1/33", "1::2::3", "Host"],
  },
  {
    rule: rules.dnsName,
    values: [
      ["Example.TEST.", "example.test"],
      ["*._A.test.", "*._a.test"],
      ...each("www.example.test", "exampletest", "example.test.example"),
    ],
    unread: ["", ".", "example.test..", "v=SPF1 -all", '"Text."'],
  },
  {
    rule: rules.url,
    values: [
      ["http://a.test/", "HTTP://A.test", "http://a.test:80/x/..", "http://%41.test:/."],
      ["http://a.test/~x%2Fy", "http://a.test/b/%2e%2e/%7ex%2fy"],
      ["https://[::A]:443", "https://[::a]/"],
      ...each(
        "http://a.test/x",
        "http://a.test/X",
        "http://a.test/x/",
        "http://a.test//x",
        "http://a.test/~x/y",
      ),
      ...each(
        "https://a.test/",
        "http://a.test:443/",
        "http://a.test/?",
        "http://a.test/#",
        "http://U@a.test/",
        "http://u@a.test/",
      ),
      ...each(
        "http://a.test/?a=1&b=2",
        "http://a.test/?b=2&a=1",
        "http://a.test/?a=1%26b=2",
        "http://a.test/?../x",
      ),
    ],
    unread: [
      "",
      "A.test",
      "http://A.test/a b",
      "http://A.test/%zz",
      "http://A.test\\x",
      "http://A.test:x/",
    ],
  },
  {
    rule: rules.base64,
    values: [["QQ==", "QQ", "Q\r\nQ==\n"], ["+/8=", "-_8"], ...each("qQ==", "QUE=")],
    unread: ["", "Q", "QQ=", "QR==", "QQ==QQ==", "QQ!"],
  },
  {
    rule: rules.pem,
    values: [
      [
        block("QUJDRA=="),
        block("QUJD\nRA==").replaceAll("\n", "\r\n"),
        `subject=a\n${block("QUJDRA==").trim()}`,
      ],
      ...each(
        block("QQ=="),
        block("QQ==", "PUBLIC KEY"),
        block("QQ==") + block("Qg=="),
        block("Qg==") + block("QQ=="),
      ),
    ],
    unread: [
      "",
      "QQ==",
      `${block("QQ==")}-----BEGIN CERTIFICATE-----\nQg`,
      block("Proc-Type: 4\n\nQQ=="),
      block("QQ==").replace("END C", "END X"),
    ],
  },
  {
    rule: rules.quantity,
    values: [
      ["0.5", "500m", "5e-1"],
      ["1Gi", "1024Mi", "1073741824"],
      ["1.5k", "1500"],
      ...each("1G", "1m", "1M"),
    ],
    unread: ["", "1 Gi", "1gi", "Mi"],
  },
  {
    rule: rules.hexColor,
    values: [
      ["#F0A", "ff00aa", "#FF00aa", "f0a"],
      ["#F0A8", "ff00aa88"],
      ...each("f00aa0", "ff00ab"),
    ],
    unread: ["", "Red", "#F0", "#FF00A", "##F0A"],
  },
];
