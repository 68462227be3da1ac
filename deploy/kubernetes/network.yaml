# A replica believes X-Forwarded-For from whatever reaches it, so only nginx and the metrics scraper may.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: dicewright
spec:
  podSelector:
    matchLabels: {app: dicewright}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: nginx}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - port: 8000
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app: redis}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: dicewright}
      ports:
        - port: 6379
