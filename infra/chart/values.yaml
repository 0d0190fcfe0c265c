# See docs/scale.md.

# Required. `tfgarden images` prints them.
images: {}
# A Secret in this namespace that opens the registry. It is copied to the sandboxes' namespace.
imagePullSecret: ''
# Required. The address that learners open, such as https://garden.example.org.
url: ''
# Required. How many learners' sandboxes run at once, on the whole site.
capacity: 0
# A Secret in this namespace, with the keys DATABASE_URL and TFGARDEN_SECRET.
secret: tfgarden
# Required with the Ingress. The addresses of its controller's Pods, such as 10.244.0.0/16.
trustProxy: ''
# Any other setting of `serve`, by its variable, such as `TFGARDEN_POOL: 10`.
settings: {}
# A volume that holds a folder of lessons, such as `persistentVolumeClaim: { claimName: lessons }`.
lessonsVolume: {}

server:
  replicas: 2
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }
  nodeSelector: {}
  tolerations: []
  # Name one if servers share nodes with sandboxes, which would otherwise take the room of a new server.
  priorityClassName: ''
  podAnnotations: {}
  # More volumes and their mounts, as for the certificate of a database.
  volumes: []
  volumeMounts: []

sandboxes:
  # The chart makes it, and leaves it when it is uninstalled. By default, RELEASE-sandboxes.
  namespace: ''
  nodeSelector: {}
  runtimeClass: ''
  # Of setups and solutions. Keep it above that of a Pod with no PriorityClass.
  jobPriority: 1
  # Serve without proof that a sandbox has no network.
  allowEgress: false
  # Entries that replace or extend those worked out from the capacity.
  quota: {}

ingress:
  enabled: true
  # Such as traefik.
  className: ''
  # The Secret with the certificate. Leave it empty if TLS ends elsewhere.
  tlsSecret: ''
  annotations: {}
  # Who may reach the servers, as a NetworkPolicy's peers. Required, unless className is traefik
  # and it runs in the namespace traefik or kube-system.
  from: []

metrics:
  # Who may read them, likewise. An empty list lets in nobody.
  from:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
