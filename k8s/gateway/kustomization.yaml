# The service behind a Gateway, in place of the Ingress. See docs/kubernetes.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: startable

resources:
  - ../base # or ../external-redis
  - gateway.yaml
  - route.yaml

patches:
  - target: { kind: Ingress }
    patch: |
      $patch: delete
      apiVersion: any
      kind: any
      metadata: { name: any }
