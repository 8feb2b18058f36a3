# The censuses that work back from the endings, against the published rows and the known answers.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cases=../shared/cases/endings

"$STACKLOOP" census --all-boards --size 3 --rules both -o "$scratch/all-3x3.json"
# This shard has nine layouts, the first with four blue cells.
"$STACKLOOP" census --all-boards --size 4 --rules both --shard 300/1000 --json \
  >"$scratch/some-4x4.json"
python reports/recount.py ....bbbbbbbbbbbb 17837 >"$scratch/recounted.csv"
if [ -d "$cases" ]; then
  for rules in 17780 17837; do
    "$STACKLOOP" census --endings-only --rules "$rules" --json "$cases/12x12.txt"
  done >"$scratch/12x12.json"
fi
python .ci/checks/endings.py "$scratch" "$cases"
