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
            - name: STARTABLE_REDIS_URL
              value: null
              valueFrom:
                secretKeyRef: { name: startable, key: redis-url }
            - name: STARTABLE_REDIS_PASSWORD
              valueFrom: # `redis-password` is the bundled Redis's
                secretKeyRef: { name: startable, key: external-redis-password, optional: true }
