terraform init

mkdir ~/pool
virsh pool-define-as garden dir --target ~/pool
virsh pool-autostart garden

# The prototype and its disk, made by hand.
qemu-img create -f qcow2 ~/pool/thumbnails.qcow2 1G
records=$(mktemp)
printf '%s\n' 'order 1041: 12 photos resized and billed' 'order 1042: 3 photos resized and billed' >"$records"
qemu-io -f qcow2 -c "write -s $records 0 $(wc -c <"$records")" ~/pool/thumbnails.qcow2
rm "$records"
virsh pool-start garden
virsh define /dev/stdin <<XML
<domain type="qemu">
  <name>prototype</name>
  <title>Makes and bills the thumbnails until its replacement is ready</title>
  <memory unit="MiB">256</memory>
  <os><type arch="x86_64">hvm</type></os>
  <devices>
    <disk type="file">
      <driver type="qcow2"/>
      <source file="$HOME/pool/thumbnails.qcow2"/>
      <target dev="vda" bus="virtio"/>
    </disk>
  </devices>
</domain>
XML
