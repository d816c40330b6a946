# For the spec that Kubernetes 1.34 serves at /openapi/v2.
overlay: 1.0.0
info:
  title: Kubernetes namespaces, configuration, access, workloads and storage
  version: "1"
actions:
  - target: $
    update:
      x-terraform:
        infer: false
        auth: { header: Authorization, prefix: "Bearer " }
        defaults:
          # The server fills in its default for whatever a PUT leaves out.
          clear: omit
          ready: false
          # Finalizers hold an object after its DELETE, and a job would leave its pods behind.
          delete: { wait: true, query: { propagationPolicy: Background } }
          attributes:
            apiVersion: { ignore: true }
            kind: { ignore: true }
            status: { computed: true }
            metadata: { required: true }
            metadata.name: { required: true, forceNew: true }
            metadata.namespace: { computed: true, volatile: false }
            metadata.annotations: { extra: ignore, serverKeys: '^([^/]+\.)?kubernetes\.io/' }
            metadata.labels: { serverKeys: '^kubernetes\.io/metadata\.name$' }
            metadata.generateName: { ignore: true }
            metadata.managedFields: { ignore: true }
        resources:
          namespace:
            read: GET /api/v1/namespaces/{name}
          config_map:
            read: GET /api/v1/namespaces/{namespace}/configmaps/{name}
          secret:
            read: GET /api/v1/namespaces/{namespace}/secrets/{name}
            attributes:
              type: { forceNew: true }
              data: { follows: [stringData] }
              stringData: { follows: [data], readFrom: { field: data, encoding: base64 } }
          service_account:
            read: GET /api/v1/namespaces/{namespace}/serviceaccounts/{name}
          role:
            read: GET /apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}/roles/{name}
          role_binding:
            read: GET /apis/rbac.authorization.k8s.io/v1/namespaces/{namespace}/rolebindings/{name}
            attributes:
              roleRef: { forceNew: true }
              subjects.apiGroup: { follows: [kind] }
          service:
            read: GET /api/v1/namespaces/{namespace}/services/{name}
            attributes:
              spec.clusterIP: { forceNew: true }
              spec.ports.targetPort: { follows: [port] }
              spec.externalTrafficPolicy: { follows: [type] }
              spec.allocateLoadBalancerNodePorts: { follows: [type] }
              spec.sessionAffinityConfig: { follows: [sessionAffinity] }
          deployment:
            read: GET /apis/apps/v1/namespaces/{namespace}/deployments/{name}
            attributes:
              spec.selector: { forceNew: true }
              spec.strategy.rollingUpdate: { follows: [type] }
          job:
            read: GET /apis/batch/v1/namespaces/{namespace}/jobs/{name}
            attributes:
              spec.template: { forceNew: true }
              spec.selector: { forceNew: true }
              spec.completions: { forceNew: true }
              spec.completionMode: { forceNew: true }
              spec.podFailurePolicy: { forceNew: true }
              spec.successPolicy: { forceNew: true }
              spec.backoffLimitPerIndex: { forceNew: true }
              spec.managedBy: { forceNew: true }
          persistent_volume_claim:
            read: GET /api/v1/namespaces/{namespace}/persistentvolumeclaims/{name}
            attributes:
              spec.accessModes: { forceNew: true }
              spec.dataSource: { forceNew: true }
              spec.dataSourceRef: { forceNew: true }
              spec.selector: { forceNew: true }
              spec.storageClassName: { forceNew: true }
              spec.volumeMode: { forceNew: true }
              spec.volumeName: { forceNew: true }
          resource_quota:
            read: GET /api/v1/namespaces/{namespace}/resourcequotas/{name}
            attributes:
              spec.scopes: { forceNew: true }
          storage_class:
            read: GET /apis/storage.k8s.io/v1/storageclasses/{name}
            attributes:
              provisioner: { forceNew: true }
              parameters: { forceNew: true }
              reclaimPolicy: { forceNew: true }
              volumeBindingMode: { forceNew: true }

  - description: The spec says only in prose that the server sets these.
    target: $.definitions['io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta'].properties['uid', 'selfLink', 'generation', 'creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds']
    update: { readOnly: true }

  - description: The server stores a quantity in its shortest spelling.
    target: $.definitions['io.k8s.apimachinery.pkg.api.resource.Quantity']
    update: { x-normalize: quantity }

  - description: The server copies each of these two into the other.
    target: $.definitions['io.k8s.api.core.v1.PodSpec'].properties
    update:
      serviceAccount: { x-terraform: { follows: [serviceAccountName] } }
      serviceAccountName: { x-terraform: { follows: [serviceAccount] } }
