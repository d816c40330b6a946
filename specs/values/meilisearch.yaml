# For probe and verify. The spec does not say which texts these fields take.
resources:
  index_settings: { synonyms: '{"car":["auto"]}', ranking_rules: [words, typo, sort] }
  key: { uid: null, expires_at: "2041-03-04T00:00:00.000Z" }
