apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "tfgarden.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "tfgarden.labels" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 3000 }]
      from:
        - podSelector:
            matchLabels: {{- include "tfgarden.labels" . | nindent 14 }}
        {{- include "tfgarden.proxies" . | nindent 8 }}
    # It only hangs up. A sandbox's failure to reach it proves something only if nothing on this side is in the way.
    - ports: [{ port: 3001 }]
    {{- /* A rule with an empty `from` would let in everyone. */}}
    {{- with (.Values.metrics).from }}
    - ports: [{ port: 9464 }]
      from: {{ toJson . }}
    {{- end }}
