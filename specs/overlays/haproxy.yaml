# For the spec of HAProxy's Data Plane API, version 3.
overlay: 1.0.0
info:
  title: Backends and their servers, changed in one transaction
  version: "1"
actions:
  - target: $.paths
    update:
      /services/haproxy/configuration:
        x-versioned-parent:
          name: configuration
          version: { below: /services/haproxy/configuration, in: [transaction_id] }
          live: { operation: GET /services/haproxy/configuration/version, returns: "" }
          clone:
            operation: POST /services/haproxy/transactions
            query: { version: "{$source}" }
            returns: id
          activate:
            operation: PUT /services/haproxy/transactions/{id}
            task:
              header: Reload-ID
              poll: GET /services/haproxy/reloads/{id}
              message: response
          discard: DELETE /services/haproxy/transactions/{id}
          kinds: [backend, backend_server]
