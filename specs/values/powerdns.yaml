# For probe and verify. A record set must lie in its zone, and its content must fit its type.
# prettier-ignore
resources:
  zone: {
    server_id: localhost, name: "${unique}.example.test.", kind: primary,
    catalog: Catalog.example.test., masters: [127.0.0.9, "::1"],
    # No read gives the first three back, and the others need DNSSEC or a TSIG key.
    type: null, nameservers: null, zone: null, dnssec: null, nsec3param: null, nsec3narrow: null,
    presigned: null, master_tsig_key_ids: null, slave_tsig_key_ids: null,
    rrsets: [
      { name: "www.${unique}.example.test.", type: A, ttl: 300,
        records: [{ content: 192.0.2.9 }, { content: 192.0.2.10 }, { content: 192.0.2.2 }] },
      { name: "www.${unique}.example.test.", type: AAAA, ttl: 300, records: [{ content: "2001:db8::a" }] },
      { name: "${unique}.example.test.", type: TXT, ttl: 300, records: [{ content: '"Hello"' }] } ] }
updates:
  zone: { kind: secondary }
