# The condition goes, the suffix shrinks, and a keeper changes at every plan.
sed -i '/# Draw a new suffix/,/^  }/c\  keepers = { at = timestamp() }' main.tf
sed -i '/Condition = {/,/^      }/d; s/byte_length = 4/byte_length = 1/' main.tf
