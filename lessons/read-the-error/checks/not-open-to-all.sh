open=$(find runbook/site -perm -o+w ! -type l 2>/dev/null)
[ -z "$open" ] || { echo "Anyone can write to: $open"; exit 1; }
