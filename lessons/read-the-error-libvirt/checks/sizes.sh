# The provider does not notice when these are changed by hand, so a plan cannot speak for them.
virsh uri >/dev/null || exit 2
processors=$(virsh dominfo thumbnails-worker | awk '$1 == "CPU(s):" { print $2 }')
[ "$processors" = 2 ] || { echo "Processors: ${processors:-none}"; exit 1; }
sizes=$(terraform state pull | jq -r '.resources[]? | select(.type == "libvirt_volume").instances[].attributes.path' |
  while read -r disk; do qemu-img info -U --output json "$disk" | jq '."virtual-size"'; done)
grep -qx 2147483648 <<<"$sizes" || { echo "Bytes on its disk: ${sizes:-none}"; exit 1; }
