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
        # A controller with `hostNetwork` is in no namespace. Name its nodes' addresses:
        # - ipBlock: { cidr: 192.0.2.0/24 }
      ports: [{ port: 8000 }]
---
# The API reaches only DNS, Redis and the receivers of webhooks.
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
    - to: # receivers: in a labelled namespace, or at a public address
        - namespaceSelector:
            matchLabels: { startable/receiver: "true" }
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
      ports: [{ protocol: TCP }]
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
