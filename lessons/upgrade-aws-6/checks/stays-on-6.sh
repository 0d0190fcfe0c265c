# No declared check reads required_providers. The root's own line is the only one with no indent.
# Code that does not load is for the other checks to report.
tree=$(terraform providers -no-color 2>/dev/null) || exit 0
range=$(sed -nE 's/^(├|└)── provider\[[^]]*\/aws\] *//p' <<<"$tree")
grep -qE '~> 6\.|<=? 6\.|< 7\.0\.0|(^|, )6\.' <<<"$range" && grep -qE '(~>|>=?) 6\.|(^|, )6\.' <<<"$range" && exit 0
echo "The root module allows aws ${range:-in any version}."
exit 1
