# For probe and verify. The spec requires too little of these objects, and lists no allowed words.
# prettier-ignore
resources:
  namespace: { spec: null } # Only the server sets its finalizers.
  service_account: { secrets: [{ name: "${unique}" }] }
  role: { rules: [{ api_groups: [""], resources: [pods], verbs: [get, list] }] }
  role_binding: { role_ref: { api_group: rbac.authorization.k8s.io, kind: Role, name: "${unique}" },
    subjects: [{ kind: User, name: "${unique}" }] }
  service: { spec: { ports: [{ name: web, port: 80 }], type: ClusterIP, ip_families: [IPv4],
    external_name: null } }
  deployment: { spec: { selector: { match_labels: &app { app: web } },
    template: { metadata: { labels: *app }, # A pod on a node that does not exist never ends.
      spec: { node_name: null, containers: &main [{ name: main, image: app }] } } } }
  job: { spec: { template: { spec: { node_name: null, restart_policy: Never, containers: *main } } } }
  persistent_volume_claim: { spec: { access_modes: [ReadWriteOnce], volume_mode: Block,
    resources: { requests: { storage: 1Gi } }, data_source: null, data_source_ref: null,
    storage_class_name: plain, volume_name: disk, volume_attributes_class_name: null } }
  resource_quota: { spec: { hard: { pods: "1024" } } }
