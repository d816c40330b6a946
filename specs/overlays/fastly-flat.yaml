# On top of fastly.yaml.
overlay: 1.0.0
info:
  title: Each part of a service as a resource of its own
  version: "1"
actions:
  - target: $.paths['/service/{service_id}']['x-versioned-parent']
    update: { layout: flat }
