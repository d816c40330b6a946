overlay: 1.0.0
info: { title: Labels in the provider block. Apply it after kubernetes.yaml, version: "1" }
actions:
  - target: $['x-terraform']
    update: { defaultTags: metadata.labels }
