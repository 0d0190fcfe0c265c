sed -i '/^        volume = {/,/^        }/c\        file = { file = libvirt_volume.worker.path }' main.tf
