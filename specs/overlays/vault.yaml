overlay: 1.0.0
info: { title: What the spec of Vault 2.0 with generic_mount_paths does not say, version: "1" }
actions:
  - target: $
    update:
      x-terraform:
        infer: false
        resources:
          policy:
            read: policies-read-acl-policy
            attributes: { name: { x-normalize: lowercase } }
          auth_mount: { read: auth-read-configuration }
          mount: { read: mounts-read-configuration }
          approle_role: { read: app-role-read-role, forceNew: [local_secret_ids] }
          user: { read: userpass-read-user }
          token_role: { read: token-read-role }
          entity: { read: entity-read-by-id }
          group: { read: group-read-by-id, forceNew: [type] }
          kv_secret: { read: kv-v2-read, delete: kv-v2-delete-metadata-and-all-versions }
          pki_role: # Its POST replaces the whole role.
            { read: pki-read-role, update: pki-write-role, send: all, clear: omit }
  - { target: $..PkiWriteRoleRequest.properties.backend, update: { x-terraform: { ignore: true } } }
  - target: $..properties[?@.format == 'duration' && !@.default]
    update: { default: "0" } # A zero clears a duration.
  - target: $..properties['default_lease_ttl', 'max_lease_ttl']
    update: { default: "0", x-normalize: duration }
  - target: $..properties['token_num_uses', 'secret_id_num_uses']
    update: { default: 0 }
  - target: $..['AppRoleWriteRoleRequest', 'UserpassWriteUserRequest'].properties.token_type
    update: { default: default }
  - target: $..PkiWriteRoleRequest.properties['key_bits', 'signature_bits']
    update: { default: null, x-terraform: { follows: [key_type] } }
  - target: $..properties[?@.type == 'array' && search(@.description, '[Pp]olicies|aliases|members')]
    update: { x-identifying-keys: [], x-normalize: [trim] }
  - target: $..properties[?@['x-identifying-keys'] && search(@.description, 'If set|allowed|instead')]
    update: { x-normalize: [lowercase] } # The other lists keep their capitals.
  - target: $..properties['bound_cidrs', 'token_bound_cidrs'] # A single host loses its mask.
    update: { x-normalize: { replace: { pattern: "^([\\d.]+)/32$|/128$", with: "$1" } } }
  - target: $..properties[?@.format == 'kvpairs']
    update: { additionalProperties: { type: string } }
