{{- define "tfgarden.labels" -}}
app.kubernetes.io/name: tfgarden
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "tfgarden.sandboxNamespace" -}}
{{- $name := .Values.sandboxes.namespace | default (printf "%s-sandboxes" .Release.Name) }}
{{- if eq $name .Release.Namespace }}
{{- fail "sandboxes.namespace must not be the server's own, whose Secrets a Pod there could mount." }}
{{- end }}
{{- $name }}
{{- end }}

{{- define "tfgarden.image" -}}
{{- $name := index . 1 }}
{{- get (index . 0).Values.images $name | required (printf "Set images.%s. `tfgarden images` prints it." $name) }}
{{- end }}

{{- define "tfgarden.url" -}}
{{- required "Set url to the address that learners open, such as https://garden.example.org." .Values.url }}
{{- end }}

{{- define "tfgarden.capacity" -}}
{{- if not (int .Values.capacity) }}
{{- fail "Set capacity to the number of learners whose sandboxes may run at once." }}
{{- end }}
{{- int .Values.capacity }}
{{- end }}

{{/* Who may bring visitors to the servers, as a NetworkPolicy's peers. */}}
{{- define "tfgarden.proxies" -}}
{{- $usual := dict
  "traefik" (dict "name" "traefik" "namespaces" (list "traefik" "kube-system"))
  "nginx" (dict "name" "ingress-nginx" "namespaces" (list "ingress-nginx"))
}}
{{- $controller := get $usual .Values.ingress.className }}
{{- if .Values.ingress.from }}
{{- toYaml .Values.ingress.from }}
{{- else if $controller -}}
- namespaceSelector:
    matchExpressions:
      - { key: kubernetes.io/metadata.name, operator: In, values: {{ toJson $controller.namespaces }} }
  podSelector:
    matchLabels: { app.kubernetes.io/name: {{ $controller.name }} }
{{- else }}
{{- fail "Set ingress.className to traefik, or ingress.from to the Pods or addresses of your proxy. Nothing else may reach the servers." }}
{{- end }}
{{- end }}

{{- define "tfgarden.ingressAnnotations" -}}
{{- $needed := dict }}
{{- /* For a site that is still on ingress-nginx, whose defaults cut off terminals and large files. */}}
{{- if eq .Values.ingress.className "nginx" }}
{{- range $name, $value := dict "read-timeout" "3600" "send-timeout" "3600" "body-size" "16m" }}
{{- $_ := set $needed (print "nginx.ingress.kubernetes.io/proxy-" $name) $value }}
{{- end }}
{{- end }}
{{- mergeOverwrite $needed (.Values.ingress.annotations | default dict) | toJson }}
{{- end }}
