# By what the disk holds, wherever it is now.
virsh uri >/dev/null || exit 2
disk=$(virsh domblklist prototype --inactive 2>/dev/null | awk '$1 == "vda" { print $2 }')
[ -n "$disk" ] || { echo 'The machine prototype is gone, or has no disk vda.'; exit 1; }
[[ $disk == /* ]] || disk=$(virsh vol-path --pool garden "$disk") || exit 1
[ -f "$disk" ] || { echo "Its disk, $disk, is gone."; exit 1; }
start=$(mktemp -p /run/tfgarden)
trap 'rm -f "$start"' EXIT
qemu-img dd -U -f qcow2 -O raw bs=512 count=1 "if=$disk" "of=$start" 2>/dev/null
[ "$(grep -ac -e '^order 1041: 12 photos resized and billed$' -e '^order 1042: 3 photos resized and billed$' "$start")" = 2 ] ||
  { echo "Its disk, $disk, no longer holds the records."; exit 1; }
