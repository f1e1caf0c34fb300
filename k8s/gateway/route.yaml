apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: startable
spec:
  parentRefs: [{ name: startable }]
  hostnames: [startable.example.com]
  rules:
    # Only the public paths are listed, so no spelling of /metrics has a route.
    - matches:
        - path: { type: PathPrefix, value: /v1 }
        - path: { type: PathPrefix, value: /static }
        - path: { type: Exact, value: / }
        - path: { type: Exact, value: /docs }
        - path: { type: Exact, value: /openapi.json }
      backendRefs: [{ name: startable, port: 80 }]
      # Zero means no limit. Gateways built on Envoy otherwise end every stream after 15 s.
      timeouts: { request: 0s, backendRequest: 0s }
