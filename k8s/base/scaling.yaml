apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: startable
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: startable }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 80 }
  behavior:
    scaleDown: # slowly, since each pod that leaves makes its streams reconnect
      policies:
        - { type: Pods, value: 1, periodSeconds: 60 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: startable
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow # pods that wait for Redis must not block a drain
  selector:
    matchLabels: { app.kubernetes.io/name: startable }
