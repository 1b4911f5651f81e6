# Three replicas on a PostgreSQL that you run. Set the image and the address, and make the secret
# `workbench` with DATABASE_URL and ENCRYPTION_KEY, as docs/deployment.md shows.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: workbench
spec:
  replicas: 3
  selector:
    matchLabels:
      app: workbench
  template:
    metadata:
      labels:
        app: workbench
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Calls in progress get 25 s to finish.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: workbench
          image: workbench:0.1.0
          ports:
            - name: http
              containerPort: 4747
          envFrom:
            - secretRef:
                name: workbench
          env:
            - name: SERVER_PUBLIC_URL
              value: https://workbench.example.com
            - name: TRUST_PROXY
              value: "1"
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            - name: INTERNAL_URL
              value: http://$(POD_IP):4747
            # The default seccomp profile denies the user namespaces that the sandbox needs.
            - name: BROWSER_SANDBOX
              value: "off"
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          lifecycle:
            # Lets the Service stop sending requests before the listener closes.
            preStop:
              exec:
                command: [sleep, "5"]
          resources:
            requests: { cpu: 250m, memory: 512Mi }
            limits: { memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: workbench
spec:
  selector:
    app: workbench
  ports:
    - port: 80
      targetPort: http
