# Only labelled namespaces reach the API: the ingress controller's, and Prometheus's.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: into-api
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: startable }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: { startable/client: "true" }
      ports: [{ port: 8000 }]
---
# The API reaches only DNS and Redis.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: out-of-api
  labels: { app.kubernetes.io/component: store }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: startable }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - to:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: redis }
      ports: [{ port: 6379 }]
---
# Only the API reaches Redis, and Redis reaches nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
  labels: { app.kubernetes.io/component: store }
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: redis }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: startable }
      ports: [{ port: 6379 }]
