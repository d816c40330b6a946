overlay: 1.0.0
info: { title: What the spec of Kubernetes 1.34 at /openapi/v2 does not say, version: "1" }
actions:
  - target: $.definitions['io.k8s.apimachinery.pkg.api.resource.Quantity']
    update: { x-normalize: quantity }
  - target: $
    update:
      x-terraform:
        infer: false
        defaults:
          clear: omit # The server fills in its default for whatever a PUT leaves out.
          ready: false
          delete: { wait: true, query: { propagationPolicy: Background } } # A job's pods go too.
        # prettier-ignore
        resources:
          namespace: {}
          config_map: {}
          service_account: {}
          role: {}
          role_binding:
            attributes: { subjects.apiGroup: { follows: [kind] } }
          secret:
            forceNew: [type]
            attributes:
              data: { follows: [stringData] }
              stringData: { follows: [data], readFrom: { field: data, encoding: base64 } }
          service:
            forceNew: [spec.clusterIP]
            attributes:
              spec.clusterIPs: { follows: [clusterIP] }
              spec.externalTrafficPolicy: { follows: [type] }
              spec.sessionAffinityConfig: { follows: [sessionAffinity] }
          deployment: { forceNew: [spec.selector] }
          resource_quota: { forceNew: [spec.scopes] }
          storage_class: { forceNew: [provisioner, parameters, reclaimPolicy, volumeBindingMode] }
          job:
            forceNew: [spec.template, spec.selector, spec.completions, spec.completionMode,
                       spec.podFailurePolicy, spec.successPolicy]
          persistent_volume_claim:
            forceNew: [spec.accessModes, spec.dataSource, spec.dataSourceRef, spec.selector,
                       spec.storageClassName, spec.volumeMode, spec.volumeName]
