#!/bin/sh
# Rebuilds reports/study. An interrupted rebuild goes on where it stopped.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
cargo build --release --locked
stackloop="$root/target/release/stackloop"
mkdir -p target/study
cd target/study

make() {
  result=$1
  shift
  [ -f "$result" ] || "$stackloop" "$@" --resume -o "$result"
}

# Each sweep has its own seed, so that the points that they share are different games.
make sizes.csv sweep --size 4..12 --pieces 4..10 --red 0.2 --blue 0.1 --count 250000 --seed 1
for blue in 0 1 2 3 4 5 6; do
  # Red takes each tenth that the blue cells leave room for.
  make "colours-$blue.csv" sweep --size 12 --pieces 10 --red "0..$((100 - 10 * blue))%:10%" \
    --blue "0.$blue" --count 250000 --seed 2
done
cat colours-?.csv >colours.csv
for rules in 17780 17837; do
  make "census-$rules.json" census --rules "$rules" "$root/examples/late-end.txt"
done
"$stackloop" report sizes.csv colours.csv census-17780.json census-17837.json \
  --name 'all games' --name 'all games' --overwrite -o "$root/reports/study"
cd ..
rm -r study

# The study's extremes are those of a sample, so both pages point to the records.
cd "$root/reports/study"
sed -i.old 's|longer games may exist\.|longer games exist: see the [records](../records/README.md).|' report.md
sed -i.old 's|longer games may exist\.|longer games exist: see the <a href="../records/README.md">records</a>.|' index.html
rm ./*.old
grep -q records/README.md report.md
grep -q records/README.md index.html
