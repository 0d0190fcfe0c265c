# The worker's disks, as libvirt has them, are just the volumes that Terraform manages, and none is the prototype's.
virsh uri >/dev/null || exit 2
disks_of() {
  virsh domblklist "$1" --inactive --details | awk '$2 == "disk" { print $4 }' | while read -r disk; do
    [[ $disk == /* ]] || disk=$(virsh vol-path --pool garden "$disk" 2>/dev/null || echo "/home/student/pool/$disk")
    realpath -m "$disk"
  done | sort
}
virsh domuuid thumbnails-worker >/dev/null 2>&1 || { echo 'There is no machine thumbnails-worker.'; exit 1; }
attached=$(disks_of thumbnails-worker)
state=$(terraform state pull) || exit 1
managed=$(jq -r '.resources[]? | select(.type == "libvirt_volume").instances[].attributes.path' <<<"$state" | sort)
if [ -z "$attached" ] || [ "$attached" != "$managed" ]; then
  printf 'The machine has:\n%s\nTerraform manages:\n%s\n' "${attached:-no disk}" "${managed:-no volume}"
  exit 1
fi
for disk in $attached; do
  for other in $(disks_of prototype); do
    [ ! "$disk" -ef "$other" ] || { echo "The prototype uses $disk too."; exit 1; }
  done
done
