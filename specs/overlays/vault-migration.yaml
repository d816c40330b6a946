# After vault.yaml, this stands in for HashiCorp's provider 5.9. Comments mark the edits by hand.
overlay: 1.0.0
info:
  title: The names and forms of the provider vault
  version: "1"
actions:
  - target: $
    update:
      x-terraform:
        settings:
          endpoint: { name: address, env: VAULT_ADDR, suffix: /v1 } # Edited.
          ca_certificate: { name: ca_cert_file, env: VAULT_CACERT } # Edited.
          add_address_to_env: { type: string, unsupported: true }
          ca_cert_dir: { type: string, unsupported: true }
          max_lease_ttl_seconds: { type: number, unsupported: true }
          max_retries_ccc: { type: number, ignore: true }
          namespace: { type: string, unsupported: true }
          set_namespace_from_token: { type: bool, unsupported: true }
          skip_child_token: { type: bool, ignore: true }
          skip_get_vault_version: { type: bool, ignore: true }
          skip_tls_verify: { type: bool, ignore: true }
          tls_server_name: { type: string, unsupported: true }
          token_name: { type: string, unsupported: true }
          vault_version_override: { type: string, unsupported: true }
        resources:
          approle_role:
            name: approle_auth_backend_role
            id: "auth/{backend}/role/{role_name}" # Edited.
            attributes:
              secret_id_bound_cidrs: { as: set }
              secret_id_ttl: { type: number }
              token_bound_cidrs: { as: set }
              token_explicit_max_ttl: { type: number }
              token_max_ttl: { type: number }
              token_period: { type: number }
              token_policies: { as: set }
              token_ttl: { type: number }
              approle_mount_path: { name: backend, default: approle } # Edited.
            addedAttributes:
              namespace: { type: string, unsupported: true }
          auth_mount:
            name: auth_backend
            schemaVersion: 1
            id: "{path}"
            attributes:
              path: { defaultFrom: type } # Added.
              config: { name: tune, as: list }
            addedAttributes:
              disable_remount: { type: bool, unsupported: true }
              identity_token_key: { type: string, unsupported: true }
              namespace: { type: string, unsupported: true }
          entity:
            name: identity_entity
            attributes:
              policies: { as: set }
            addedAttributes:
              external_policies: { type: bool, unsupported: true }
              namespace: { type: string, unsupported: true }
          group:
            name: identity_group
            schemaVersion: 1
            attributes:
              member_entity_ids: { as: set }
              member_group_ids: { as: set }
              policies: { as: set }
            addedAttributes:
              external_member_entity_ids: { type: bool, unsupported: true }
              external_member_group_ids: { type: bool, unsupported: true }
              external_policies: { type: bool, unsupported: true }
              namespace: { type: string, unsupported: true }
          mount:
            id: "{path}"
            attributes:
              config.allowed_managed_keys: { lift: true, updateAs: allowed_managed_keys, as: set }
              config.allowed_response_headers: { lift: true, updateAs: allowed_response_headers }
              config.audit_non_hmac_request_keys: { lift: true, updateAs: audit_non_hmac_request_keys }
              config.audit_non_hmac_response_keys: { lift: true, updateAs: audit_non_hmac_response_keys }
              config.delegated_auth_accessors: { lift: true, updateAs: delegated_auth_accessors }
              config.identity_token_key: { lift: true, updateAs: identity_token_key, sensitive: false }
              config.listing_visibility: { lift: true, updateAs: listing_visibility }
              config.passthrough_request_headers: { lift: true, updateAs: passthrough_request_headers }
              config.default_lease_ttl: { name: default_lease_ttl_seconds, lift: true, updateAs: default_lease_ttl, type: number }
              config.max_lease_ttl: { name: max_lease_ttl_seconds, lift: true, updateAs: max_lease_ttl, type: number }
            addedAttributes:
              force_no_cache: { type: bool, unsupported: true }
              namespace: { type: string, unsupported: true }
          pki_role:
            name: pki_secret_backend_role
            id: "{backend}/roles/{name}" # Edited.
            attributes: { pki_mount_path: { name: backend } } # Added.
            addedAttributes:
              namespace: { type: string, unsupported: true }
              no_store_metadata: { type: bool, unsupported: true }
          policy:
            id: "{name}"
            addedAttributes:
              namespace: { type: string, unsupported: true }
          token_role:
            name: token_auth_backend_role
            id: "auth/token/roles/{role_name}" # Edited.
            attributes:
              allowed_entity_aliases: { as: set }
              allowed_policies: { as: set }
              allowed_policies_glob: { as: set }
              disallowed_policies: { as: set }
              disallowed_policies_glob: { as: set }
              token_bound_cidrs: { as: set }
              token_explicit_max_ttl: { type: number }
              token_period: { type: number }
            addedAttributes:
              alias_metadata: { type: map(string), unsupported: true }
              namespace: { type: string, unsupported: true }
              token_max_ttl: { type: number, unsupported: true }
              token_policies: { type: set(string), unsupported: true }
              token_ttl: { type: number, unsupported: true }
          generic_endpoint: # Added, with its path. HashiCorp's provider manages a user through it.
            { create: "POST /{path}", read: "GET /{path}", update: "POST /{path}",
              envelope: data, schemaVersion: 1, id: "{path}",
              addedAttributes: { ignore_absent_fields: { type: bool, ignore: true }, namespace: { type: string, unsupported: true },
                disable_read: { type: bool, unsupported: true }, disable_delete: { type: bool, unsupported: true } },
              attributes: { path: { slashes: true }, value: { name: data_json, required: true, sensitive: true, extra: ignore } } }
      paths:
        /{path}:
          parameters: [ { name: path, in: path, required: true } ]
          get: { responses: { "200": &any { content: { application/json: { schema: {} } } } } }
          post: { requestBody: *any }
          delete: {}
