# libvirt counts in KiB, whatever unit it was given. It takes 512 MB for 500,000 KiB, and rounds that up to whole MiB.
virsh uri >/dev/null || exit 2
amounts=$(virsh dominfo thumbnails-worker | grep ' memory:') || exit 1
echo "$amounts"
! grep -qvE ' (524288|500000|500736) KiB$' <<<"$amounts"
