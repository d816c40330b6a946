# For probe and verify. The spec does not say which texts these fields take.
resources:
  index_settings: { synonyms: '{"car":["auto"]}', ranking_rules: [words, typo, sort] }
