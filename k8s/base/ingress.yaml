apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: startable
  # These are for ingress-nginx. Any other controller needs its own settings to the same effect.
  annotations:
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "45" # longer than a long poll's 30 s
    nginx.ingress.kubernetes.io/enable-access-log: "false" # queries hold tokens and players' ids
spec:
  ingressClassName: nginx # yours is in `kubectl get ingressclass`
  tls:
    - hosts: [startable.example.com]
      secretName: startable-tls
  rules:
    - host: startable.example.com
      http:
        # Only the public paths are listed, so no spelling of /metrics has a route.
        paths:
          - path: /v1
            pathType: Prefix
            backend: &api
              service: { name: startable, port: { name: http } }
          - { path: /static, pathType: Prefix, backend: *api }
          - { path: /, pathType: Exact, backend: *api }
          - { path: /docs, pathType: Exact, backend: *api }
          # Strict controllers refuse a dot in an Exact path.
          - { path: /openapi.json, pathType: ImplementationSpecific, backend: *api }
