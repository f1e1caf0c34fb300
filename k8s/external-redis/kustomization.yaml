# The service alone, on the Redis that the Secret's `redis-url` names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../base

patches:
  - path: redis-url.yaml
  # Leave out the bundled Redis, with the network policies that name it. Applying this does not
  # delete those that a cluster already has. ./move-games does.
  - target: { labelSelector: app.kubernetes.io/component=store }
    patch: |
      $patch: delete
      apiVersion: any
      kind: any
      metadata: { name: any }
