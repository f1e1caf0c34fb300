# If your cluster has a shared Gateway, leave this out, and name that one in route.yaml.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: startable
spec:
  gatewayClassName: example # yours is in `kubectl get gatewayclass`
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        mode: Terminate
        certificateRefs: [{ name: startable-tls }]
