{{/* The server's variables. */}}
{{- define "tfgarden.settings" -}}
{{- if and .Values.ingress.enabled (not .Values.trustProxy) }}
{{- fail "Set trustProxy to the addresses of the ingress controller's Pods, or all learners count as one address." }}
{{- end }}
{{- $nodes := list }}
{{- range $label, $value := .Values.sandboxes.nodeSelector }}
{{- $nodes = append $nodes (printf "%s=%s" $label $value) }}
{{- end }}
{{- $stacks := list }}
{{- range $name, $images := .Values.images.stacks }}
{{- $stacks = append $stacks (printf "%s=%s+%s" $name $images.workspace $images.cloud) }}
{{- end }}
{{- $own := dict
  "TFGARDEN_DRIVER" "kubernetes"
  "TFGARDEN_PORT" 3000
  "TFGARDEN_URL" (include "tfgarden.url" .)
  "TFGARDEN_TRUST_PROXY" .Values.trustProxy
  "TFGARDEN_CAPACITY" (include "tfgarden.capacity" .)
  "TFGARDEN_NAMESPACE" (include "tfgarden.sandboxNamespace" .)
  "TFGARDEN_WORKSPACE_IMAGE" (include "tfgarden.image" (list . "workspace"))
  "TFGARDEN_CLOUD_IMAGE" (include "tfgarden.image" (list . "cloud"))
  "TFGARDEN_STACK_IMAGES" (join "," $stacks)
  "TFGARDEN_IMAGE_PULL_SECRET" .Values.imagePullSecret
  "TFGARDEN_NODE_SELECTOR" (join "," $nodes)
  "TFGARDEN_JOB_PRIORITY_CLASS" (printf "%s-jobs" (include "tfgarden.sandboxNamespace" .))
  "TFGARDEN_RUNTIME" .Values.sandboxes.runtimeClass
  "TFGARDEN_ALLOW_EGRESS" .Values.sandboxes.allowEgress
  "TFGARDEN_PROBE_ADDRESS" "$(POD_IP)"
  "TFGARDEN_PROBE_PORT" 3001
  "TFGARDEN_REPLICA_URL" "http://$(POD_IP):3000"
  "TFGARDEN_METRICS_PORT" 9464
}}
{{- if .Values.lessonsVolume }}{{ $_ := set $own "TFGARDEN_LESSONS" "/lessons" }}{{ end }}
{{- range $name, $_ := .Values.settings }}
{{- if or (hasKey $own $name) (eq $name "TFGARDEN_SECRET") }}
{{- fail (printf "The chart sets %s itself, from its other values. Remove it from settings." $name) }}
{{- end }}
{{- end }}
{{- $all := dict "TFGARDEN_ON_STOP" "keep" "TFGARDEN_METRICS_HOST" "0.0.0.0" }}
{{- range $name, $value := .Values.settings }}{{ $_ := set $all $name $value }}{{ end }}
{{- range $name, $value := $own }}{{ $_ := set $all $name $value }}{{ end -}}
- name: POD_IP
  valueFrom: { fieldRef: { fieldPath: status.podIP } }
{{- range list "DATABASE_URL" "TFGARDEN_SECRET" }}
- name: {{ . }}
  valueFrom: { secretKeyRef: { name: {{ $.Values.secret | quote }}, key: {{ . }} } }
{{- end }}
{{- range $name, $value := $all }}
- name: {{ $name }}
  {{- /* As JSON, since a million would otherwise be written 1e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end }}
