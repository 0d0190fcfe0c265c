{{- $namespace := include "tfgarden.sandboxNamespace" . }}
{{- $capacity := include "tfgarden.capacity" . | int }}
{{- /* Each server may add a throwaway for each 20 learners, one for references, and its proof. An update runs one more server. */}}
{{- $throwaways := max 2 (div (add $capacity 19) 20) | add 2 }}
{{- $pods := add1 .Values.server.replicas | mul $throwaways | add $capacity }}
{{- /* What the driver's Pods request. */}}
{{- $quota := dict "pods" $pods "requests.cpu" (mul $pods 50 | printf "%dm") "requests.memory" (mul $pods 270 | printf "%dMi") }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ $namespace }}
  labels:
    {{- include "tfgarden.labels" . | nindent 4 }}
    pod-security.kubernetes.io/enforce: restricted
  # Pods outlast their policy by some seconds if both are deleted together, and would have a network meanwhile.
  annotations: { helm.sh/resource-policy: keep }
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: sandboxes
  namespace: {{ $namespace }}
  labels: {{- include "tfgarden.labels" . | nindent 4 }}
spec:
  hard: {{ mergeOverwrite $quota .Values.sandboxes.quota | toJson }}
---
# On full nodes a setup or a solution gets the next free room, ahead of waiting learners. It evicts nothing.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: {{ $namespace }}-jobs
  labels: {{- include "tfgarden.labels" . | nindent 4 }}
value: {{ int .Values.sandboxes.jobPriority }}
preemptionPolicy: Never
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: {{ $namespace }}
  labels: {{- include "tfgarden.labels" . | nindent 4 }}
  annotations: { helm.sh/resource-policy: keep }
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
{{- /* `helm template` finds nothing, so its user makes the copy. */}}
{{- with and .Values.imagePullSecret (lookup "v1" "Secret" .Release.Namespace .Values.imagePullSecret) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ .metadata.name }}
  namespace: {{ $namespace }}
  labels: {{- include "tfgarden.labels" $ | nindent 4 }}
type: {{ .type }}
data: {{ toJson .data }}
{{- else }}
{{- if and .Values.imagePullSecret (lookup "v1" "Namespace" "" .Release.Namespace) }}
{{- fail (printf "imagePullSecret: there is no Secret %s in the namespace %s." .Values.imagePullSecret .Release.Namespace) }}
{{- end }}
{{- end }}
