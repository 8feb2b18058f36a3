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
make sizes.csv sweep --size 4..12 --pieces 4..10 --red 0.2 --blue 0.1 --count 600000 --seed 1
make blue.csv sweep --size 6,12 --pieces 10 --red 0.2 --blue 0..0.6:0.05 --count 500000 --seed 2
for rules in 17780 17837; do
  make "census-$rules.json" census --rules "$rules" "$root/examples/late-end.txt"
done
"$stackloop" report sizes.csv blue.csv census-17780.json census-17837.json -o "$root/reports/study"
cd ..
rm -r study
