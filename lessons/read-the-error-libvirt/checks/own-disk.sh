# The worker's disks, as libvirt has them, are just the volumes that Terraform manages, and none is the prototype's.
virsh uri >/dev/null || exit 2
# libvirt defines a machine without looking for its disks, so each is looked up here as a start would.
disks_of() {
  virsh dumpxml "$1" --inactive --xpath '//disk[@device="disk"]/source' | grep '<source' | while read -r source; do
    if [[ $source =~ pool=\"([^\"]+)\"\ volume=\"([^\"/]+)\" ]]; then
      virsh vol-path --pool "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}" 2>/dev/null | grep . && continue
    elif [[ $source =~ file=\"(/[^\"]+)\" ]]; then
      realpath -eq "${BASH_REMATCH[1]}" && continue
    fi
    echo "$source, which leads to no disk"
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
while read -r disk; do
  while read -r other; do
    [ ! "$disk" -ef "$other" ] || { echo "The prototype uses $disk too."; exit 1; }
  done <<<"$(disks_of prototype)"
done <<<"$attached"
