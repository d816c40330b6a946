# For probe and verify, on a Vault that has AppRole, userpass and PKI mounted.
# prettier-ignore
resources:
  sys_auth: { type: approle, plugin_version: null, options: null, user_lockout_config: null,
    config: { default_lease_ttl: 1h, max_lease_ttl: 2h, listing_visibility: unauth, token_type: batch } }
  sys_mount: { type: kv, options: '{"version":"2"}', plugin_version: null, user_lockout_config: null,
    config: { default_lease_ttl: 1h, max_lease_ttl: 2h, listing_visibility: unauth, token_type: null } }
  sys_policies_acl: { policy: 'path "${unique}" { capabilities = ["read"] }' }
  auth_role: { approle_mount_path: approle, token_type: service }
  auth_user: { userpass_mount_path: userpass, password: "Pa55-${unique}", password_hash: null }
  identity_group_id: { type: internal }
  role: { pki_mount_path: pki, key_type: rsa, generate_lease: null, key_bits: null, signature_bits: null }
  # A secret's DELETE only hides it, so it lies in a mount that is deleted with it.
  data: { secret_mount_path: "${sys_mount.path}", data: '{"password":"hunter2"}' }
updates:
  sys_policies_acl: { policy: 'path "${unique}" { capabilities = ["list"] }' }
  data: { data: '{"password":"hunter3"}' }
