apiVersion: apps/v1
kind: Deployment
metadata:
  name: startable
spec: # no `replicas`: the autoscaler owns the number
  selector:
    matchLabels: { app.kubernetes.io/name: startable }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  minReadySeconds: 5
  template:
    metadata:
      labels: { app.kubernetes.io/name: startable }
      annotations:
        kubectl.kubernetes.io/default-container: api
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: startable }
      initContainers:
        # `api-keys` is optional, so a misspelt one would let anyone create sessions.
        - name: check-secret
          image: startable
          command: [sh, -ec]
          args:
            - |
              known="redis-password api-keys apps redis-url external-redis-password"
              for key in $(ls); do
                case " $known " in
                  *" $key "*) ;;
                  *) echo "The Secret has the key $key. It may have only: $known" >&2; exit 1 ;;
                esac
              done
          workingDir: /secret
          resources:
            requests: { cpu: 10m, memory: 32Mi }
            limits: { memory: 32Mi }
          securityContext: &confined
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: secret, mountPath: /secret }
      containers:
        - name: api
          image: startable
          ports:
            - { name: http, containerPort: 8000 }
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: STARTABLE_REDIS_URL
              value: redis://redis:6379
            - name: STARTABLE_REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: startable, key: redis-password }
            - name: STARTABLE_API_KEYS
              valueFrom:
                secretKeyRef: { name: startable, key: api-keys, optional: true }
            - name: STARTABLE_APPS
              valueFrom:
                secretKeyRef: { name: startable, key: apps, optional: true }
          resources: # no CPU limit: one worker cannot use much more than one core
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 512Mi }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          # Not /readyz: all pods share one Redis, so its outage would empty the Service, and end
          # the streams and the 503s that say to retry. A pod that cannot use Redis never starts.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 4
          lifecycle:
            # Keep serving until every proxy has heard that the pod is leaving.
            preStop:
              sleep: { seconds: 10 }
          securityContext: *confined
          volumeMounts:
            - { name: tmp, mountPath: /tmp } # for backups, and for several workers' metrics
      volumes:
        - name: tmp
          emptyDir: {} # a limit would evict the pod in the middle of a large backup
        - name: secret
          secret: { secretName: startable }
---
apiVersion: v1
kind: Service
metadata:
  name: startable
spec:
  selector: { app.kubernetes.io/name: startable }
  ports:
    - { name: http, port: 80, targetPort: http }
