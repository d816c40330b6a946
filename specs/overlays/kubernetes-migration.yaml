# After kubernetes.yaml, this stands in for HashiCorp's provider 3.1. Comments mark the edits by hand.
overlay: 1.0.0
info:
  title: The names and forms of the provider kubernetes
  version: "1"
actions:
  - target: $
    update:
      x-terraform:
        settings:
          endpoint: { name: host, env: KUBE_HOST } # Edited.
          token: { env: KUBE_TOKEN } # Added.
          ca_certificate: { name: cluster_ca_certificate, env: KUBE_CLUSTER_CA_CERT_DATA } # Edited.
          config_context: { type: string, unsupported: true }
          config_context_auth_info: { type: string, unsupported: true }
          config_context_cluster: { type: string, unsupported: true }
          config_path: { type: string, unsupported: true }
          config_paths: { type: list(string), unsupported: true }
          ignore_annotations: { type: list(string), unsupported: true }
          ignore_labels: { type: list(string), unsupported: true }
          insecure: { type: bool, ignore: true }
          proxy_url: { type: string, unsupported: true }
          tls_server_name: { type: string, unsupported: true }
        resources:
          config_map:
            name: [ config_map, config_map_v1 ]
            id: "{metadata.namespace}/{metadata.name}"
            parameters:
              namespace: metadata.namespace
            attributes:
              metadata: { block: true, as: list }
              metadata.namespace: { computed: false, forceNew: true, default: default } # Edited.
            addedAttributes:
              metadata.generate_name: { type: string, unsupported: true }
          namespace:
            name: [ namespace, namespace_v1 ]
            id: "{metadata.name}"
            attributes:
              metadata: { block: true, as: list }
            addedAttributes:
              metadata.generate_name: { type: string, unsupported: true }
              wait_for_default_service_account: { type: bool, ignore: true }
          role:
            name: [ role, role_v1 ]
            id: "{metadata.namespace}/{metadata.name}"
            parameters:
              namespace: metadata.namespace
            attributes:
              metadata: { block: true, as: list }
              metadata.namespace: { computed: false, forceNew: true, default: default } # Edited.
              rules: { name: rule, block: true }
              rules.apiGroups: { as: set }
              rules.resourceNames: { as: set }
              rules.resources: { as: set }
              rules.verbs: { as: set }
            addedAttributes:
              metadata.generate_name: { type: string, unsupported: true }
          secret:
            name: [ secret, secret_v1 ]
            id: "{metadata.namespace}/{metadata.name}"
            parameters:
              namespace: metadata.namespace
            attributes:
              data: { name: binary_data }
              stringData: { name: data }
              metadata: { block: true, as: list }
              metadata.namespace: { computed: false, forceNew: true, default: default } # Edited.
            addedAttributes:
              metadata.generate_name: { type: string, unsupported: true }
              binary_data_wo_revision: { type: number, unsupported: true }
              data_wo_revision: { type: number, unsupported: true }
              wait_for_service_account_token: { type: bool, ignore: true }
