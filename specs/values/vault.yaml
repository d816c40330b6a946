# For probe and verify, on a Vault that has AppRole, userpass and PKI mounted.
resources:
  sys_auth: { type: approle }
  sys_mount: { type: kv, options: '{"version":"2"}' }
  sys_policies_acl: { policy: 'path "${unique}" { capabilities = ["read"] }' }
  auth_role: { approle_mount_path: approle }
  auth_user: { userpass_mount_path: userpass, password: "Pa55-${unique}", password_hash: null }
  role: { pki_mount_path: pki }
  # A secret's DELETE only hides it, so it lies in a mount that is deleted with it.
  data: { secret_mount_path: "${sys_mount.path}", data: '{"password":"hunter2"}' }
