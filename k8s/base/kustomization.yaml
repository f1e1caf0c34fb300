# The service, with one Redis beside it. See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: startable

# namespace.yaml is left out, or `kubectl delete -k` would delete Redis's volume with it.
resources:
  - api.yaml
  - scaling.yaml
  - ingress.yaml
  - redis.yaml
  - network.yaml

# components: [../decks]

images:
  - name: startable
    newName: startable # where you pushed the image
    newTag: 2.0.0

# A change here renames the ConfigMap, and so rolls the pods.
configMapGenerator:
  - name: settings
    literals:
      # Narrow this to your ingress controller's addresses.
      - STARTABLE_TRUSTED_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
      - STARTABLE_MAX_STREAMS=10000 # fits the memory limit in api.yaml
