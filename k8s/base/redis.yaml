apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
  labels: { app.kubernetes.io/component: store }
spec:
  serviceName: redis
  replicas: 1 # more would be separate stores; for failover, use an external Redis
  selector:
    matchLabels: { app.kubernetes.io/name: redis }
  template:
    metadata:
      labels: { app.kubernetes.io/name: redis }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: redis
          image: redis:8.10-alpine # never lower this: Redis cannot load a newer version's data
          command: [redis-server]
          # deploy/redis.conf gives the reasons.
          args: [
            --appendonly, "yes",
            --appendfsync, always,
            --save, "",
            --maxmemory, 1gb,
            --maxmemory-policy, noeviction,
            --requirepass, $(REDISCLI_AUTH),
          ]
          env:
            - name: REDISCLI_AUTH # redis-cli reads it too
              valueFrom:
                secretKeyRef: { name: startable, key: redis-password }
          ports:
            - { name: redis, containerPort: 6379 }
          resources: # rewriting the append-only file can take twice `maxmemory`
            requests: { cpu: 250m, memory: 2Gi }
            limits: { memory: 2Gi }
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            exec:
              command: [redis-cli, -e, ping] # with -e, this fails while the data loads
            periodSeconds: 2
            timeoutSeconds: 2
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          workingDir: /data
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 8Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: redis
  labels: { app.kubernetes.io/component: store }
spec: # not headless: an address that outlasts the pod needs no new DNS answer
  selector: { app.kubernetes.io/name: redis }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
