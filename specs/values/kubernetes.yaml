# For probe and verify. The spec requires too little of these objects, and lists no allowed words.
# prettier-ignore
resources:
  role: { rules: [{ api_groups: [""], resources: [pods], verbs: [get, list] }] }
  role_binding: { role_ref: { api_group: rbac.authorization.k8s.io, kind: Role, name: "${unique}" },
    subjects: [{ kind: User, name: "${unique}" }] }
  service: { spec: { ports: [{ name: web, port: 80 }] } }
  deployment: { spec: { selector: { match_labels: &app { app: web } },
    template: { metadata: { labels: *app }, spec: { containers: &main [{ name: main, image: app }] } } } }
  job: { spec: { template: { spec: { restart_policy: Never, containers: *main } } } }
  persistent_volume_claim:
    spec: { access_modes: [ReadWriteOnce], resources: { requests: { storage: 1024Mi } } }
  resource_quota: { spec: { hard: { count/leases.coordination.k8s.io: "1000" } } }
