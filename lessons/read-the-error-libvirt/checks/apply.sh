# Applies the code to the checker's own host. Overrides stand in for the repairs of later steps.
terraform init

# override MODULE TYPE NAME ARGUMENTS
override() {
  printf 'resource "%s" "%s" {\n%b\n}\n' "$2" "$3" "$4" >>"$1/zz_trial_override.tf"
}

# Sets these arguments on each domain in which `validate` finds an error.
mend_domains() {
  { terraform validate -json || true; } | jq -r '.diagnostics[] | select(.severity == "error")
    | (.snippet.context // "" | capture("^resource \"libvirt_domain\" \"(?<name>[^\"]+)\"").name) as $name
    | "\($name) \(.range.filename)"' | sort -u >/tmp/faulty-domains
  while read -r name file; do override "$(dirname "$file")" libvirt_domain "$name" "$1"; done </tmp/faulty-domains
  [ -s /tmp/faulty-domains ]
}
if mend_domains 'memory = 512\nmemory_unit = "MiB"'; then mend_domains 'devices = null' || true; fi

# A volume whose name is taken gets another, which also shows whether the domain follows it.
terraform plan -out=/tmp/trial.tfplan
terraform show -json /tmp/trial.tfplan | jq -r '.resource_changes[]?
  | select(.type == "libvirt_volume" and .change.actions == ["create"] and .change.after.name == "thumbnails.qcow2")
  | "\(.name) \(.module_address // "" | gsub("\\[[^]]*]|module\\."; ""))"' |
  while read -r name module; do
    folder=.
    [ -z "$module" ] || folder=$(jq -r --arg key "$module" '.Modules[] | select(.Key == $key).Dir' .terraform/modules/modules.json)
    override "$folder" libvirt_volume "$name" 'name = "renamed-by-the-check.qcow2"'
  done

terraform apply -auto-approve
