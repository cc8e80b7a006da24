# The admin port asks for no token and shows player ids, so only the pods named here may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: broadside
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: broadside
  policyTypes: [Ingress]
  ingress:
    # The game and web ports are open to all.
    - ports:
        - port: 7400
        - port: 7401
    - ports:
        - port: 7402
      from:
        # Pods of this namespace that carry the label, such as the matchmaker.
        - podSelector:
            matchLabels:
              broadside/admin: "true"
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
          podSelector:
            matchLabels:
              app.kubernetes.io/name: prometheus
