# For Fastly's published spec. The corrections follow the replies that its Go client has recorded.
overlay: 1.0.0
info:
  title: A service with all its versioned parts
  version: "1"
actions:
  - target: $.paths['/service/{service_id}']
    update:
      x-versioned-parent: { order: [condition, healthcheck] }

  - target: $
    update:
      x-terraform:
        defaults:
          # A PUT is partial, and some fields are refused together.
          send: changed
        resources:
          service:
            gone: { when: { field: deleted_at }, message: is deleted }
          service_package:
            read: GET /service/{service_id}/version/{version_id}/package
            update: PUT /service/{service_id}/version/{version_id}/package
            # Only a Compute service has one.
            gone: { statuses: [400, 404] }
            attributes:
              package: { required: true, x-normalize: sha256 }
          # The content of a dynamic snippet, which changes without a new version.
          service_snippet_content:
            read: GET /service/{service_id}/snippet/{snippet_id}
            adopt: true
            attributes:
              id: { readFrom: snippet_id }
              name: { ignore: true }
              dynamic: { ignore: true }
              type: { ignore: true }
              priority: { ignore: true }
              content: { forceNew: false, withheld: false }

  - description: The spec lacks these writes.
    target: $.paths
    update:
      /service/{service_id}/version/{version_id}/request_settings:
        post:
          requestBody:
            content:
              application/x-www-form-urlencoded:
                schema: { $ref: "#/components/schemas/request_settings" }
          responses:
            "200":
              description: OK
              content:
                application/json:
                  schema: { $ref: "#/components/schemas/request_settings_response" }
      /service/{service_id}/version/{version_id}/response_object:
        post: &write-response-object
          requestBody:
            content:
              application/x-www-form-urlencoded:
                schema: { $ref: "#/components/schemas/response_object" }
          responses:
            "200":
              description: OK
              content:
                application/json:
                  schema: { $ref: "#/components/schemas/response_object_response" }
      /service/{service_id}/version/{version_id}/response_object/{response_object_name}:
        put: *write-response-object
      /service/{service_id}/version/{version_id}/snippet/{snippet_name}:
        put:
          requestBody:
            content:
              application/x-www-form-urlencoded:
                schema: { $ref: "#/components/schemas/snippet" }
          responses:
            "200":
              description: OK
              content:
                application/json:
                  schema: { $ref: "#/components/schemas/snippet_response" }

  - target: $.paths['/service/{service_id}/version/{version_id}/package'].put.requestBody.content.*
    update:
      encoding: { package: { x-terraform: { fileName: package.tar.gz } } }

  - description: A dynamic snippet is read with no content, which only its creation sets in a version.
    target: $.components.schemas.snippet.properties
    update:
      content: { x-terraform: { withheld: true, forceNew: true } }
      dynamic: { x-terraform: { forceNew: true } }

  - description: A health check's headers go as one JSON array.
    target: $.paths['/service/{service_id}/version/{version_id}/healthcheck', '/service/{service_id}/version/{version_id}/healthcheck/{healthcheck_name}'].*.requestBody.content.*
    update:
      encoding: { headers: { contentType: application/json, x-terraform: { whole: true } } }

  - description: They come back in another order, and spaced otherwise around the colon.
    target: $.components.schemas.healthcheck.properties.headers
    update:
      x-identifying-keys: []
      x-normalize: { replace: { pattern: '^\s*([^:]*?)\s*:\s*', with: "$1:" } }

  - description: A gzip_level beside a compression_codec is refused, even the default.
    target: $.components.schemas.logging_generic_common.properties.gzip_level.default
    remove: true
  - target: $.components.schemas.logging_generic_common.properties
    update:
      gzip_level: { x-terraform: { follows: [compression_codec] } }

  - description: A key loses its final newline.
    target: $.components.schemas..properties.secret_key
    update: { x-normalize: trim }

  - description: A director's backends are names, which its director_backend children decide.
    target: $.components.schemas.director.properties.backends.items
    remove: true
  - target: $.components.schemas.director.properties.backends
    update: { readOnly: true, items: { type: string }, x-identifying-keys: [] }
