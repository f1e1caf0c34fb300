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
            - name: REDIS_PASSWORD
              $patch: delete
            - name: STARTABLE_REDIS_URL
              value: null
              valueFrom:
                secretKeyRef: { name: startable, key: redis-url }
