# For the spec that Vault 2.0 serves at /v1/sys/internal/specs/openapi?generic_mount_paths=true.
# The provider's endpoint ends in /v1.
overlay: 1.0.0
info:
  title: Vault policies, mounts, roles, users, identities and secrets
  version: "1"
actions:
  - target: $
    update:
      x-terraform:
        infer: false
        auth: { header: X-Vault-Token }
        defaults:
          envelope: data
          attributes:
            # Each deprecated field is a twin of another, and the newer wins if both are sent.
            policies: { x-identifying-keys: [], x-normalize: [trim, lowercase] }
            token_policies: { x-identifying-keys: [], x-normalize: [trim, lowercase] }
            token_bound_cidrs: &cidrs
              x-normalize: { replace: { pattern: "^([\\d.]+)/32$|^(.*:.*)/128$", with: "$1$2" } }
        resources:
          policy:
            create: POST /sys/policies/acl/{name}
            read: GET /sys/policies/acl/{name}
            update: POST /sys/policies/acl/{name}
            attributes:
              name: { x-normalize: lowercase }
              policy: { required: true }
              rules: { ignore: true }
          auth_mount:
            create: POST /sys/auth/{path}
            read: GET /sys/auth/{path}
            update: POST /sys/auth/{path}/tune
            gone: { statuses: [400], message: No auth engine at }
            attributes: &mount
              path: { slashes: true }
              type: { required: true }
              config: { updateAs: . }
              plugin_name: { ignore: true }
              user_lockout_config: { ignore: true }
          mount:
            create: POST /sys/mounts/{path}
            read: GET /sys/mounts/{path}
            update: POST /sys/mounts/{path}/tune
            gone: { statuses: [400], message: No secret engine mount at }
            attributes: *mount
          approle_role:
            create: POST /auth/{approle_mount_path}/role/{role_name}
            read: GET /auth/{approle_mount_path}/role/{role_name}
            update: POST /auth/{approle_mount_path}/role/{role_name}
            attributes:
              approle_mount_path: { slashes: true }
              bound_cidr_list: { ignore: true }
              local_secret_ids: { forceNew: true }
              period: { follows: [token_period] }
              policies:
                &policies {
                  follows: [token_policies],
                  x-identifying-keys: [],
                  x-normalize: [trim, lowercase],
                }
              token_period: { follows: [period] }
              token_policies:
                &token_policies {
                  follows: [policies],
                  x-identifying-keys: [],
                  x-normalize: [trim, lowercase],
                }
          user:
            create: POST /auth/{userpass_mount_path}/users/{username}
            read: GET /auth/{userpass_mount_path}/users/{username}
            update: POST /auth/{userpass_mount_path}/users/{username}
            attributes:
              userpass_mount_path: { slashes: true }
              password: { returned: false }
              password_hash: { returned: false }
              bound_cidrs: { <<: *cidrs, follows: [token_bound_cidrs] }
              max_ttl: { follows: [token_max_ttl] }
              policies: *policies
              ttl: { follows: [token_ttl] }
              token_bound_cidrs: { <<: *cidrs, follows: [bound_cidrs] }
              token_max_ttl: { follows: [max_ttl] }
              token_policies: *token_policies
              token_ttl: { follows: [ttl] }
          entity:
            create: POST /identity/entity
            read: GET /identity/entity/id/{id}
            update: POST /identity/entity/id/{id}
            # A create with a known name overwrites that entity.
            lookup: GET /identity/entity/name/{name}
            attributes:
              id: { computed: true }
          group:
            create: POST /identity/group
            read: GET /identity/group/id/{id}
            update: POST /identity/group/id/{id}
            lookup: GET /identity/group/name/{name}
            attributes:
              id: { computed: true }
              type: { forceNew: true }
              member_entity_ids: { x-identifying-keys: [] }
              member_group_ids: { x-identifying-keys: [] }
          kv_secret:
            create: POST /{secret_mount_path}/data/{path}
            read: GET /{secret_mount_path}/data/{path}
            update: POST /{secret_mount_path}/data/{path}
            # The DELETE beside the read only hides the latest version.
            delete: DELETE /{secret_mount_path}/metadata/{path}
            send: all
            attributes:
              secret_mount_path: { slashes: true }
              path: { slashes: true }
              data: { required: true, sensitive: true }
              options: { ignore: true }
              version: { ignore: true }
          token_role:
            create: POST /auth/token/roles/{role_name}
            read: GET /auth/token/roles/{role_name}
            update: POST /auth/token/roles/{role_name}
            attributes:
              allowed_policies: &names { x-identifying-keys: [], x-normalize: [trim, lowercase] }
              allowed_policies_glob: *names
              disallowed_policies: *names
              disallowed_policies_glob: *names
              allowed_entity_aliases: *names
              bound_cidrs: { <<: *cidrs, follows: [token_bound_cidrs] }
              explicit_max_ttl: { follows: [token_explicit_max_ttl] }
              period: { follows: [token_period] }
              token_bound_cidrs: { <<: *cidrs, follows: [bound_cidrs] }
              token_explicit_max_ttl: { follows: [explicit_max_ttl] }
              token_period: { follows: [period] }
          pki_role:
            create: POST /{pki_mount_path}/roles/{name}
            read: GET /{pki_mount_path}/roles/{name}
            # This POST replaces the whole role.
            update: POST /{pki_mount_path}/roles/{name}
            send: all
            clear: omit
            attributes:
              pki_mount_path: { slashes: true }
              backend: { ignore: true }
              key_bits: { follows: [key_type] }
              signature_bits: { follows: [key_type, key_bits] }

  - description: A duration is read as seconds, and a zero clears it.
    target: $.components.schemas.*.properties[?@.format == 'duration' && !@.default]
    update: { default: "0" }
  - target: $.components.schemas.*.properties[?@.format == 'duration']
    update: { x-normalize: duration }
  - target: $.components.schemas['AppRoleReadRoleResponse', 'PkiReadRoleResponse'].properties['period', 'secret_id_ttl', 'ttl', 'max_ttl', 'not_before_duration']
    update: { type: string }
  - target: $.components.schemas.PkiWriteRoleRequest.properties.not_before_duration
    update: { default: "30" }
  - target: $.components.schemas.*.properties['token_num_uses', 'secret_id_num_uses']
    update: { default: 0 }

  - description: These defaults are not what a create gives.
    target: $.components.schemas['AppRoleWriteRoleRequest', 'UserpassWriteUserRequest'].properties.token_type
    update: { default: default }
  - target: $.components.schemas.PkiWriteRoleRequest.properties['key_bits', 'signature_bits'].default
    remove: true

  - description: Key-value pairs hold text.
    target: $.components.schemas.*.properties[?@.format == 'kvpairs']
    update: { additionalProperties: { type: string } }

  - description: A mount's config is an open map in the spec. Its update takes these fields flat.
    target: $.components.schemas['AuthEnableMethodRequest', 'AuthReadConfigurationResponse', 'MountsEnableSecretsEngineRequest', 'MountsReadConfigurationResponse'].properties.config
    update:
      properties:
        default_lease_ttl: { type: string, default: "0", x-normalize: duration }
        max_lease_ttl: { type: string, default: "0", x-normalize: duration }
        listing_visibility: { type: string }
        token_type: { type: string }
        identity_token_key: { type: string, x-terraform: { sensitive: false } }
        trim_request_trailing_slashes: { type: boolean }
        allowed_managed_keys: &texts { type: array, items: { type: string } }
        allowed_response_headers: *texts
        audit_non_hmac_request_keys: *texts
        audit_non_hmac_response_keys: *texts
        delegated_auth_accessors: *texts
        passthrough_request_headers: *texts

  - description: The spec shows what lies inside the envelope, and a secret has a field of its name.
    target: $.paths['/{secret_mount_path}/data/{path}'].get.responses['200'].content['application/json'].schema['$ref']
    remove: true
  - target: $.paths['/{secret_mount_path}/data/{path}'].get.responses['200'].content['application/json'].schema
    update:
      properties:
        data: { $ref: "#/components/schemas/KvV2ReadResponse" }
  - description: Its write answers with the new version's metadata, and not with the secret.
    target: $.paths['/{secret_mount_path}/data/{path}'].post.responses['200'].content
    remove: true
