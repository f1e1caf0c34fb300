# Your own Stella decks, from the claim named `decks`. Turn this on in ../base/kustomization.yaml.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: startable
      spec:
        template:
          spec:
            containers:
              - name: api
                env:
                  - { name: STARTABLE_DECKS, value: /decks }
                volumeMounts:
                  - { name: decks, mountPath: /decks, readOnly: true }
            volumes:
              - name: decks
                persistentVolumeClaim: { claimName: decks, readOnly: true }
