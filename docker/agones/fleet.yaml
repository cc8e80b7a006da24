apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: broadside
spec:
  replicas: 2
  scheduling: Packed
  # Agones never deletes an allocated server. When it wants fewer, or newer ones, it labels them.
  allocationOverflow:
    labels:
      broadside/drain: "true"
  # The emptiest go first.
  priorities:
    - type: Counter
      key: rooms
      order: Descending
  template:
    metadata:
      labels:
        agones.dev/sdk-accepting: "true"
    spec:
      counters:
        rooms:
          count: 0
          capacity: 20
      ports:
        - name: game
          containerPort: 7400
          protocol: TCP
        - name: web
          containerPort: 7401
          protocol: TCP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      # Lets a node be drained for an upgrade. The server finishes its matches on SIGTERM.
      eviction:
        safe: OnUpgrade
      template:
        metadata:
          labels:
            app.kubernetes.io/name: broadside # network_policy.yaml selects on this.
        spec:
          # A match lasts up to 1,200 s, and the drain below must fit in this.
          terminationGracePeriodSeconds: 1260
          enableServiceLinks: false
          containers:
            - name: broadside
              image: broadside # Put the name that you pushed it under.
              env:
                - name: BROADSIDE_SECRET
                  valueFrom:
                    secretKeyRef:
                      name: broadside
                      key: secret
                # A token whose `aud` is an allocation's gameServerName opens only that server.
                - name: BROADSIDE_ACCESS_AUDIENCE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.name
                # The pod's disk goes with it, so each result is sent here before the server exits.
                - name: BROADSIDE_RESULTS_URL
                  valueFrom:
                    secretKeyRef:
                      name: broadside
                      key: results_url
                      optional: true
                - name: BROADSIDE_TLS_CERTIFICATE_FILE
                  value: /etc/broadside/tls/tls.crt
                - name: BROADSIDE_TLS_KEY_FILE
                  value: /etc/broadside/tls/tls.key
                - name: BROADSIDE_DRAIN_S
                  value: "1230"
                # For Prometheus and the matchmaker. network_policy.yaml keeps other pods out.
                - name: BROADSIDE_ADMIN_BIND
                  value: 0.0.0.0
                - name: BROADSIDE_LOG_FORMAT
                  value: json
                - name: BROADSIDE_DATA_DIR
                  value: /var/lib/broadside
                - name: BROADSIDE_RETENTION_GIGABYTES
                  value: "1"
                # Left alone, they would follow the node's cores and not the pod's share.
                - name: BROADSIDE_MATCH_THREADS
                  value: "2"
                - name: BROADSIDE_NETWORK_THREADS
                  value: "2"
              # No limit on CPU: throttling would make ticks late.
              resources:
                requests:
                  cpu: "1"
                  memory: 1Gi
                limits:
                  memory: 1Gi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: data
                  mountPath: /var/lib/broadside
                - name: tls
                  mountPath: /etc/broadside/tls
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: tls
              secret:
                secretName: broadside-tls
